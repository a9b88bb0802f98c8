"""Casting a spell, and a monster's ability that works like one (R70–R73)."""

from collections.abc import Mapping, Sequence

from rules.dice import Dice, Outcome, Roll
from rules.frozen import replace
from rules.markup import read_out
from rules.notes import Audience, Note, Result, note
from rules.odds import NEVER, Odds, foresee
from rules.ryuutama import aims, clock, lasting, packing, powers
from rules.ryuutama.aims import Aim
from rules.ryuutama.checks import NO_EFFORT, Check, Effort, judge, odds, require_able, resolve
from rules.ryuutama.combatants import figures_open, health_of, hide_figures, monster_die, monster_of, name_of, true_name
from rules.ryuutama.effects import Effect, RollKind, roll_bonuses, silenced
from rules.ryuutama.goods import ItemKind
from rules.ryuutama.held_rolls import paid_up
from rules.ryuutama.monsters import Trigger
from rules.ryuutama.spells import Spell, Spells, is_caster, known
from rules.ryuutama.state import Combatant, Side, Table
from rules.ryuutama.tables import Stat
from rules.ryuutama.traveller import Traveller
from rules.ryuutama.vitals import set_points
from rules.words import Refused, say

STATS = (Stat.INT, Stat.SPI)
RITUAL_HOURS = 1


def require_castable(table: Table, caster: Traveller, spell: Spell) -> None:
    require_able(caster)
    if silenced(caster.standing_effects):
        raise Refused("refused.silenced", who=caster.name)
    if spell.ritual and table.fighting:
        raise Refused("refused.ritual_in_combat")
    grimoires = (item for item in caster.items if item.kind is ItemKind.GRIMOIRE and not item.broken)
    if spell.season is None and not any(packing.at_hand(caster, item) for item in grimoires):
        raise Refused("refused.no_grimoire")
    if spell.cost > paid_up(caster, table.held_rolls).mp:
        raise Refused("refused.no_mp", who=caster.name)


def spell_aims(table: Table, who: str, spell: Spell) -> tuple[Aim, ...]:
    return aims.aims(table, who, spell.reach, spell.spread, spell.effects)


def spell_check(spell: Spell, target: int | None = None) -> Check:
    return Check(spell.name, STATS, target, secret_target=True, kind=RollKind.MAGIC)


def cast(
    table: Table,
    who: str,
    spells: Spells,
    key: str,
    dice: Dice,
    *,
    at: str = "",
    npc_health: int | None = None,
    effort: Effort = NO_EFFORT,
) -> Result[Table]:
    """Pay for a spell, roll it and apply it.

    Only a fumble fails, but an unwilling NPC resists a total below its health.

    `npc_health` is for a target that has no sheet. In a fight, a spell with no effects waits for the GM's ruling.
    """
    caster = table.traveller(who)
    if not is_caster(caster):
        raise Refused("refused.not_a_caster", who=caster.name)
    if (spell := known(caster, spells).get(key)) is None:
        raise Refused("refused.spell_unknown", who=caster.name)
    require_castable(table, caster, spell)
    aim = aims.pick(spell_aims(table, who, spell), at)
    healths = {target: _resistance(table, target, spell.effects) for target in aim.who} or {"": npc_health}
    easiest = None if None in healths.values() else min(h for h in healths.values() if h is not None)

    result = Result.of(table, note("spell.cast", who=caster.name, spell=spell.name, target=aim.name))
    if spell.ritual:
        result = result.noting(note("spell.ritual")).then(clock.spend_hours, RITUAL_HOURS)
    result = result.then(set_points, who, mp=caster.mp - spell.cost)
    check = spell_check(spell, _needed(table, easiest))
    foresee(dice, lambda: _cast_odds(result.state, who, check, healths, effort))
    rolled, roll = resolve(result.state, who, check, dice, effort)
    result = result.becoming(rolled.state, *rolled.notes)
    struck = [target for target, health in healths.items() if _overcomes(table, roll, health)]
    result = result.noting(*_verdicts(table, aim.who, struck))
    if roll.outcome is not Outcome.FUMBLE:
        targets = [target for target in aim.who if target in struck]
        result = result.then(powers.apply, spell.name, spell.effects, targets, dice, user=who)
    if struck and not spell.effects:
        result = result.noting(note("spell.for_the_gm", text=read_out(spell.text) or spell.name))
        if table.fighting:
            result = result.becoming(result.state.with_fight(declared=spell.name))
    fainting = note("status.fainted", who=caster.name)  # at 0 MP it comes after the spell
    notes = (said for said in result.notes if said != fainting or not result.state.traveller(who).dead)
    return Result.of(result.state, *sorted(notes, key=lambda said: said == fainting))


def _cast_odds(table: Table, who: str, check: Check, healths: Mapping[str, int | None], effort: Effort) -> Odds:
    """The odds that the spell works on at least one target. With nobody to resist, only a fumble fails."""
    resisting = [
        monster for target, health in healths.items() if health is not None and (monster := monster_of(table, target))
    ]
    found = odds(
        table, who, replace(check, secret_target=bool(resisting) and not figures_open(table, *resisting)), effort
    )
    return replace(found, success=1 - (found.fumble or NEVER)) if check.target is None else found


def _resistance(table: Table, who: str, effects: Sequence[Effect]) -> int | None:
    """The health that a spell must overcome, or None if this target does not resist.

    Enemies resist every spell, allied creatures only harmful ones, and travellers none.
    """
    target = monster_of(table, who)
    if target and (target.side is Side.ENEMIES or any(effect.harms for effect in effects)):
        return health_of(table, target)
    return None


def _needed(table: Table, health: int | None) -> int | None:
    return None if health is None else health + table.house.spells_must_exceed


def _overcomes(table: Table, roll: Roll, health: int | None) -> bool:
    if roll.outcome in (Outcome.FUMBLE, Outcome.CRITICAL):
        return roll.outcome is Outcome.CRITICAL
    needed = _needed(table, health)
    return needed is None or roll.total >= needed


def _verdicts(table: Table, aimed: Sequence[str], struck: Sequence[str]) -> list[Note]:
    if not struck:
        return [note("spell.failed")]
    touched = tuple(name_of(table, who) for who in aimed if who in struck)
    spared = tuple(name_of(table, who) for who in aimed if who not in struck)
    works = note("spell.works_on", who=touched) if touched else note("spell.works")
    return [works, note("spell.resisted", who=spared, count=len(spared))] if spared else [works]


def ability_aims(table: Table, user: Combatant) -> tuple[Aim, ...]:
    """The targets of a monster's ability. Empty unless the ability is an action, and can be used now."""
    monster = user.monster
    if monster is None or not monster.effects or monster.trigger is not Trigger.ACTION:
        return ()
    if monster.ability_cost > user.mp or silenced(user.standing_effects):
        return ()
    return aims.aims(table, user.id, monster.reach, monster.spread, monster.effects)


def use_ability(table: Table, who: str, at: str, dice: Dice) -> Result[Table]:
    """Use a monster's ability: INT+SPI against the health of each target that it would harm.

    It never harms its user.
    """
    user = table.battle.combatant(who)
    if user.monster is None or not (options := ability_aims(table, user)):
        raise Refused("refused.illegal")
    aim, effects, name = aims.pick(options, at), user.monster.effects, true_name(table, user)
    harms = any(effect.harms for effect in effects)
    aimed = [target for target in aim.who if not harms or target != who]
    sides, check = [monster_die(user, stat) for stat in STATS], say("check.ability")
    thrown = dice.roll(sides, say("check.rolled", who=name, check=check))
    roll = judge(thrown, roll_bonuses(user.standing_effects, RollKind.MAGIC), None)
    healths = {t: health_of(table, table.battle.combatant(t)) for t in aimed if harms}
    struck = [t for t in aimed if _overcomes(table, roll, healths.get(t))]
    needs = (note("attack.needed", who=name_of(table, t), target=_needed(table, h) or 0) for t, h in healths.items())
    result = Result.of(table, note("ability.used", who=name_of(table, who), target=aim.name))
    result = result.then(powers.set_monster_mp, user, user.mp - user.monster.ability_cost)
    result = result.becoming(
        lasting.spend(result.state, who, RollKind.MAGIC),
        hide_figures(table, note("check.rolled", roll, who=name, check=check), user),
        *(said.only_for(Audience.GMS) for said in needs),
        *_verdicts(table, aimed, struck),
    )
    return result.then(powers.apply, say("ability.of", who=name_of(table, who)), effects, struck, dice, user=who)
