"""Casting a spell (R70–R73)."""

from collections.abc import Collection, Mapping, Sequence

from rules.dice import Dice, Outcome, Roll
from rules.frozen import replace
from rules.markup import read_out
from rules.notes import Note, Result, note
from rules.odds import NEVER, Odds, foresee
from rules.ryuutama import aims, clock, packing, powers
from rules.ryuutama.aims import Aim
from rules.ryuutama.checks import NO_EFFORT, Check, Effort, odds, require_able, resolve
from rules.ryuutama.combatants import bearer_of, figures_open, health_of, monster_of, name_of
from rules.ryuutama.effect_kinds import DamageKind, EffectKind, RollKind
from rules.ryuutama.effects import Effect
from rules.ryuutama.effects_in_force import in_effect, silenced
from rules.ryuutama.fight_state import Side
from rules.ryuutama.goods import ItemKind
from rules.ryuutama.held_rolls import paid_up
from rules.ryuutama.spells import Spell, Spells, is_caster, known
from rules.ryuutama.state import Table
from rules.ryuutama.tables import Stat
from rules.ryuutama.traveller import Traveller
from rules.ryuutama.vitals import set_points
from rules.words import Refused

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
    touched = powers.touched(table, who, spell.effects, aim.who)
    healths = {target: _resistance(table, target, spell.effects) for target in touched} or {"": npc_health}

    result = Result.of(table, note("spell.cast", who=caster.name, spell=spell.name, target=aim.name))
    if spell.ritual:
        result = result.noting(note("spell.ritual")).then(clock.spend_hours, RITUAL_HOURS)
    result = result.then(set_points, who, mp=caster.mp - spell.cost)
    check = spell_check(spell, _easiest(table, healths.values()))
    foresee(dice, lambda: _cast_odds(result.state, who, check, healths, effort))
    rolled, roll = resolve(result.state, who, check, dice, effort)
    result = result.becoming(rolled.state, *rolled.notes)
    struck = [target for target, health in healths.items() if overcomes(roll, _needed(table, health))]
    struck = [target for target in struck if not target or not warded(table, target)]
    spared = [target for target in healths if target not in struck]
    result = result.noting(*verdicts(table, list(healths), spared))
    if roll.outcome is not Outcome.FUMBLE:
        magic = DamageKind.MAGIC
        result = result.then(
            powers.apply, spell.name, spell.effects, aim.who, dice, user=who, spared=spared, element=magic
        )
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
    secret = bool(resisting) and not figures_open(table, *resisting)

    def shut_out(target: str) -> bool:
        """Odds that players read must not give a monster's ward away."""
        monster = monster_of(table, target)
        return bool(target) and warded(table, target) and (secret or not monster or figures_open(table, monster))

    reached = [health for target, health in healths.items() if not shut_out(target)]
    target = _easiest(table, reached)
    found = odds(table, who, replace(check, target=target, secret_target=secret), effort)
    if not reached:
        return replace(found, success=NEVER)
    return replace(found, success=1 - (found.fumble or NEVER)) if target is None else found


def _resistance(table: Table, who: str, effects: Sequence[Effect]) -> int | None:
    """The health that a spell must overcome, or None if this target does not resist.

    Enemies resist every spell, allied creatures only harmful ones, and travellers none.
    """
    target = None if any(effect.unresisted for effect in effects) else monster_of(table, who)
    if target and (target.side is Side.ENEMIES or any(effect.harms for effect in effects)):
        return health_of(table, target)
    return None


def _needed(table: Table, health: int | None) -> int | None:
    return None if health is None else health + table.house.spells_must_exceed


def _easiest(table: Table, healths: Collection[int | None]) -> int | None:
    """The total that works on at least one of them."""
    return None if None in healths else _needed(table, min((h for h in healths if h is not None), default=None))


def overcomes(roll: Roll, needed: int | None) -> bool:
    if roll.outcome in (Outcome.FUMBLE, Outcome.CRITICAL):
        return roll.outcome is Outcome.CRITICAL
    return needed is None or roll.total >= needed


def warded(table: Table, who: str) -> bool:
    """Whether no magic can touch them, for good or ill."""
    return bool(in_effect(bearer_of(table, who).standing_effects, EffectKind.WARD))


def verdicts(table: Table, aimed: Sequence[str], spared: Sequence[str]) -> list[Note]:
    """An empty id stands for a target that has no sheet."""
    if len(spared) == len(aimed):
        return [note("spell.failed")]
    touched = tuple(name_of(table, who) for who in aimed if who and who not in spared)
    resisting = tuple(name_of(table, who) for who in aimed if who in spared)
    works = note("spell.works_on", who=touched) if touched else note("spell.works")
    return [works, note("spell.resisted", who=resisting, count=len(resisting))] if resisting else [works]
