"""A fight: its enemies, who is out of it, what the players know, and its end."""

from collections.abc import Sequence

from rules.dice import Dice
from rules.fights import ENDING_NOTES, Ending, Wounds, counted, letter, wounds
from rules.frozen import replace
from rules.homebrew import editing, turns
from rules.homebrew.belongings import enemy_sheet
from rules.homebrew.definition import Enemy, Lasts
from rules.homebrew.figures import Figures
from rules.homebrew.sheets import skill_names
from rules.homebrew.state import Character, Fight, Foe, Table
from rules.notes import Audience, Result, note
from rules.words import Refused, Text, say

MAX_FOES = 50
Group = tuple[Enemy, int]  # a kind of enemy, and how many


def _named(foes: Sequence[Foe]) -> tuple[Text, ...]:
    return counted([foe.species for foe in foes]) or (say("foe.gone"),)


def _bring_in(table: Table, groups: Sequence[Group], code: str, *, secret: bool) -> Result[Table]:
    battle, enemies = table.battle, [enemy for enemy, count in groups for _ in range(count)]
    if not enemies:
        raise Refused("refused.no_monsters")
    if len(battle.foes) + len(enemies) > MAX_FOES:
        raise Refused("refused.crowded", most=MAX_FOES)
    foes = [
        Foe(
            letter(number),
            enemy.label,
            enemy_sheet(table.definition, enemy),
            enemy.text,
            secret,
            enemy.picture,
            enemy.picture_secret,
        )
        for number, enemy in enumerate(enemies, battle.letters_used)
    ]
    table = table.with_fight(foes=(*battle.foes, *foes), letters_used=battle.letters_used + len(foes))
    return Result.of(table, note(code, foes=_named(foes)))


def begin(table: Table, fight_id: str, groups: Sequence[Group], *, secret: bool = True) -> Result[Table]:
    if table.fighting:
        raise Refused("refused.fight_first")
    begun = _bring_in(replace(table, fight=Fight(fight_id)), groups, "fight.began", secret=secret)
    table = turns.mark_expiring(begun.state, [one.id for one in table.party])
    return begun.becoming(table, note("fight.round", number=1))


def reinforce(table: Table, groups: Sequence[Group], *, secret: bool = True) -> Result[Table]:
    return _bring_in(table, groups, "fight.enemies_joined", secret=secret)


def foe_of(table: Table, who: str) -> Foe:
    if (foe := table.foe(who)) is None:
        raise Refused("refused.not_in_fight")
    return foe


def reveal(table: Table, who: str) -> Result[Table]:
    """Show the players the figures of this enemy, and of the others of its kind."""
    species = foe_of(table, who).species
    foes = tuple(replace(foe, secret=False) if foe.species == species else foe for foe in table.foes)
    if foes == table.foes:
        return Result.of(table)
    return Result.of(table.with_fight(foes=foes), note("foe.figures_known", name=species))


def correct(table: Table, new: Foe) -> Result[Table]:
    """Replace an enemy. Its picture also goes to the others of its kind."""
    if new == (old := foe_of(table, new.id)):
        return Result.of(table)
    for foe in (foe for foe in table.foes if foe.species == old.species):
        table = table.with_foe(replace(foe, picture=new.picture, picture_secret=new.picture_secret))
    renamed = [note("foe.renamed", before=old.name, after=new.name)] * (old.name != new.name)
    return Result.of(table.with_foe(new), *renamed, note("foe.corrected", who=new.name).only_for(Audience.GMS))


def dismiss(table: Table, who: str) -> Result[Table]:
    gone = foe_of(table, who)
    foes = tuple(foe for foe in table.foes if foe is not gone)
    return Result.of(table.with_fight(foes=foes), note("fight.left", who=gone.name))


def mark(table: Table, who: str, *, out: bool) -> Result[Table]:
    """Put someone out of the fight whatever their sheet says, or take that back. `settle` writes the note."""
    marked = [other for other in table.battle.marked if other != table.fighter(who).id]
    if not out and table.figures(who).is_out:
        raise Refused("fight.sheet_says_out", who=table.name_of(who))
    return Result.of(table.with_fight(marked=tuple(sorted([*marked, *[who] * out]))))


def end(table: Table, ending: Ending) -> Result[Table]:
    result, ended = Result.of(table), note(ENDING_NOTES[ending], foes=_named(table.battle.foes))
    passing = [one.key for one in table.definition.conditions if one.lasts is not Lasts.UNTIL_LIFTED]
    for character in table.characters:
        for key in passing:
            result = result.then(editing.lift, character.id, key)
    return Result.of(result.state.with_fight(ending=ending), ended, *result.notes)


def settle(table: Table, dice: Dice) -> Result[Table]:
    """Note who has fallen and who is back, and move the turns on. Only the GM ends a fight."""
    if not table.fighting:
        return Result.of(table)
    battle, everyone = table.battle, [one.id for one in table.fighters]
    out = tuple(who for who in everyone if who in battle.marked or table.figures(who).is_out)
    news = [
        note("fight.back" if who not in out else "foe.defeated" if table.foe(who) else "fight.out", who=name)
        for who in everyone
        if (who in out) != (who in battle.out) and (name := table.name_of(who))
    ]
    return Result.of(table.with_fight(out=out), *news).then(turns.settle, dice)


def health(figures: Figures) -> tuple[int, int]:
    """How much harm someone can still take, and could when unhurt. Only meters that take out or overflow count."""
    vital = (field for field in figures.fields if field.is_meter and (field.takes_out or field.overflow))
    gauges = [gauge for field in vital if (gauge := figures.gauge(field.key)).maximum is not None]
    return sum(gauge.left for gauge in gauges), sum(gauge.highest - gauge.minimum for gauge in gauges)


def wounds_of(table: Table, one: Character | Foe, *, out: bool = False) -> Wounds | None:
    """How hurt they look. Only someone who is `out` looks defeated."""
    left, whole = health(Figures(table.definition, one.sheet, table.shared))
    return Wounds.DEFEATED if out else wounds(max(left, 1), whole) if whole else None


def as_known(foe: Foe) -> Foe:
    """All that the players know of an enemy, besides how hurt it looks. They need its skills' names, to oppose them."""
    sheet = replace(skill_names([foe.sheet]), conditions=foe.sheet.conditions, enemy=True) if foe.secret else foe.sheet
    return Foe(foe.id, foe.species, sheet, secret=foe.secret, picture="" if foe.picture_secret else foe.picture)


def in_view(table: Table) -> tuple[Table, list[Wounds | None]]:
    battle = table.fight
    looks = [wounds_of(table, foe) for foe in table.foes]
    known = battle and replace(battle, foes=tuple(map(as_known, battle.foes)))
    return replace(table, fight=known, held_rolls=(), definition=replace(table.definition, enemies=())), looks
