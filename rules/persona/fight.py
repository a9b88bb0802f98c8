"""Beginning and ending a fight, who is in it, and leaving the demon world (P27, P39)."""

from collections.abc import Sequence
from dataclasses import dataclass

from rules.fights import ENDING_NOTES, Ending, counted, letter
from rules.frozen import replace
from rules.notes import Result, note
from rules.persona import maxima, sheet
from rules.persona.fighters import Enemy, Foe
from rules.persona.knowledge import hide_figures
from rules.persona.state import Fight, Table
from rules.persona.tables import Stance
from rules.persona.vitals import set_hp, set_sp
from rules.words import Refused, Text, say

MAX_FOES = 50
UNREWARDED = (Ending.DEFEAT, Ending.CALLED_OFF)


@dataclass(frozen=True)
class Band:
    """`count` enemies of one kind.

    `kind` is the enemy's id in the catalogue, and `skills` are the ids of its skills.
    """

    kind: str
    enemy: Enemy
    count: int
    skills: tuple[str, ...] = ()


def head_count(foes: Sequence[Foe]) -> tuple[Text, ...]:
    return counted([foe.species for foe in foes])


def _add_enemies(table: Table, bands: Sequence[Band]) -> tuple[Table, list[Foe]]:
    battle, each = table.battle, [band for band in bands for _ in range(band.count)]
    if not each:
        raise Refused("refused.no_monsters", about="typed")
    if len(battle.foes) + len(each) > MAX_FOES:
        raise Refused("refused.crowded", about="typed", most=MAX_FOES)
    foes = [_foe(table, band, letter(index)) for index, band in enumerate(each, battle.letters_used)]
    return table.with_fight(foes=(*battle.foes, *foes), letters_used=battle.letters_used + len(foes)), foes


def _foe(table: Table, band: Band, mark: str) -> Foe:
    enemy = band.enemy
    foe = Foe(
        id=mark,
        name=say("foe.named", name=enemy.name, letter=mark),
        kind=band.kind,
        species=enemy.name,
        arcana=enemy.arcana,
        level=enemy.level,
        stats=enemy.stats,
        hp=0,
        sp=0,
        weapon=enemy.weapon,
        affinities=enemy.affinities,
        skills=band.skills,
        xp=table.house.enemy_xp * enemy.level if enemy.xp is None else enemy.xp,
        picture=enemy.picture,
        picture_secret=enemy.picture_secret,
    )
    return maxima.fresh(table.house, foe)


def begin(table: Table, fight_id: str, bands: Sequence[Band]) -> Result[Table]:
    if table.fighting:
        raise Refused("refused.fight_first")
    if not any(hero.hp for hero in table.party):
        raise Refused("refused.nobody_able")
    table, foes = _add_enemies(replace(table, fight=Fight(fight_id, tuple(hero.id for hero in table.party))), bands)
    return Result.of(table, note("fight.began", foes=head_count(foes)))


def reinforce(table: Table, bands: Sequence[Band]) -> Result[Table]:
    """Newcomers act last in this round, and in their place from the next."""
    table, foes = _add_enemies(table, bands)
    queued = table.with_fight(queue=(*table.battle.queue, *(foe.id for foe in foes)))
    return Result.of(queued, note("fight.enemies_joined", foes=head_count(foes)))


def correct(table: Table, who: str, band: Band) -> Result[Table]:
    """Give one enemy the sheet of this band. It keeps its wounds, its stance and its ailments.

    All its kind get its picture.
    """
    old = table.fighter(who)
    new = replace(_foe(table, band, who), hp=old.hp, sp=old.sp, stance=old.stance, ailments=old.ailments)
    if new == old:
        return Result.of(table)
    for foe in (foe for foe in table.battle.foes if foe.kind == new.kind):
        table = table.with_fighter(replace(foe, picture=new.picture, picture_secret=new.picture_secret))
    result = Result.of(table.with_fighter(new), hide_figures(note("foe.corrected", who=old.name), old))
    if new.name != old.name:
        result = result.noting(note("foe.renamed", before=old.name, after=new.name))
    return result.noting(*sheet.differences(old, new)).then(set_hp, who, old.hp).then(set_sp, who, old.sp)


def bring_in(table: Table, who: str) -> Result[Table]:
    hero, battle = table.character(who), table.battle
    if hero.away or who in battle.heroes:
        raise Refused("refused.illegal")
    queue = battle.queue if who in battle.acted else (*battle.queue, who)
    return Result.of(table.with_fight(heroes=(*battle.heroes, who), queue=queue), note("fight.joined", who=hero.name))


def _without_fight_states(table: Table, who: Sequence[str]) -> Table:
    """Clear these heroes' stances and ailments. Both wear off by turns, so neither can last outside a fight."""
    calm = (replace(h, stance=Stance.UP, ailments={}) if h.id in who else h for h in table.characters)
    return replace(table, characters=tuple(calm))


def take_out(table: Table, who: str) -> Result[Table]:
    battle = table.battle
    begun = battle.begun and battle.queue[:1] != (who,)
    acted = (*battle.acted, who) if battle.queue[:1] == (who,) else battle.acted
    heroes, queue, spent = (tuple(o for o in ids if o != who) for ids in (battle.heroes, battle.queue, battle.spent))
    foes = tuple(foe for foe in battle.foes if foe.id != who)
    table = table.with_fight(heroes=heroes, foes=foes, queue=queue, acted=acted, spent=spent, begun=begun)
    return Result.of(_without_fight_states(table, [who]))


def dismiss(table: Table, who: str) -> Result[Table]:
    return Result.of(table, note("fight.left", who=table.combatant(who).name)).then(take_out, who)


def end(table: Table, ending: Ending) -> Result[Table]:
    """Every hero still in it, conscious or not, earns the XP of the defeated. In a victory that is all of them."""
    battle, earners = table.battle, table.heroes
    beaten = (foe for foe in battle.foes if ending is Ending.VICTORY or not foe.hp)
    xp = 0 if ending in UNREWARDED else sum(foe.xp for foe in beaten)
    over = note(ENDING_NOTES[ending], foes=head_count(battle.foes) or (say("foe.gone"),))
    result = Result.of(_without_fight_states(table, battle.heroes).with_fight(ending=ending, begun=False), over)
    return result.then(sheet.award, [hero.id for hero in earners], xp) if xp and earners else result


def lost_by_ending(table: Table, ending: Ending) -> list[Text]:
    """A warning, if enemies have been defeated and this ending gives no XP for them."""
    xp = sum(foe.xp for foe in table.battle.foes if not foe.hp)
    return [say("ask.xp_lost", xp=xp)] if xp and ending in UNREWARDED else []


def leave_demon_world(table: Table) -> Result[Table]:
    """Everyone wakes, and gets back a share of their HP and SP."""
    result = end(table, Ending.PARTY_RETREATED) if table.fighting else Result.of(table)
    result, percent = result.noting(note("world.left")), table.house.leaving_percent
    for hero in result.state.characters:
        result = result.then(set_hp, hero.id, max(hero.hp + hero.max_hp * percent // 100, 1))
        result = result.then(set_sp, hero.id, hero.sp + hero.max_sp * percent // 100)
    return result
