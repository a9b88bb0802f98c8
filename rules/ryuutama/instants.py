"""What an effect that is over at once does to one traveller or monster."""

from collections.abc import Sequence

from rules.dice import Dice, unasked
from rules.frozen import replace
from rules.notes import Result, note
from rules.ryuutama import fight, harm, health, inventory, lasting, sheet
from rules.ryuutama.checks import resolve
from rules.ryuutama.combatants import hide_figures, monster_of, name_of, true_name
from rules.ryuutama.effect_kinds import DamageKind, EffectKind, RollKind
from rules.ryuutama.effects import Effect
from rules.ryuutama.effects_in_force import immune_to
from rules.ryuutama.fight_state import Combatant, Knowledge
from rules.ryuutama.goods import Category
from rules.ryuutama.growth import MAX_XP
from rules.ryuutama.state import Table
from rules.ryuutama.tables import Condition
from rules.ryuutama.traveller import Traveller
from rules.ryuutama.vitals import put, set_points
from rules.words import term

MAX_TURNS = 10


def at_once(
    table: Table,
    who: str,
    effect: Effect,
    amount: int,
    kinds: Sequence[DamageKind],
    by: Sequence[Combatant],
    dice: Dice,
) -> Result[Table]:
    struck = Result.of(table, note("effect.strikes", who=name_of(table, who)))
    match effect.kind:
        case EffectKind.DAMAGE:
            return struck.then(harm.strike, who, amount, *by, kinds=kinds)
        case EffectKind.PIERCING:
            return struck.then(harm.hurt, who, amount, kinds=kinds)
        case EffectKind.WAKE:
            return lasting.wake(table, who)
        case EffectKind.TURNS if table.fighting and table.battle.has(who) and table.battle.round and amount:
            turns = (*table.battle.extra_turns, *[who] * amount)[:MAX_TURNS]
            return Result.of(
                table.with_fight(extra_turns=turns), note("turn.extra", who=name_of(table, who), count=amount)
            )
    if monster := monster_of(table, who):
        return _on_monster(table, monster, effect, amount)
    return _on_traveller(table, table.traveller(who), effect, amount, dice)


def _on_traveller(table: Table, traveller: Traveller, effect: Effect, amount: int, dice: Dice) -> Result[Table]:
    who, result = traveller.id, Result.of(table)
    match effect.kind:
        case EffectKind.HEAL:
            return set_points(table, who, hp=min(traveller.hp + amount, traveller.max_hp))
        case EffectKind.RESTORE:
            return set_points(table, who, mp=min(traveller.mp + amount, traveller.max_mp))
        case EffectKind.DRAIN:
            return set_points(table, who, mp=max(traveller.mp - amount, 0))
        case EffectKind.DROP if traveller.hp > amount:
            return harm.hurt(table, who, traveller.hp - amount)
        case EffectKind.REVIVE:
            alive = put(table, replace(traveller, dead=False, mp=max(traveller.mp, 1)))
            revived = alive.then(set_points, who, hp=min(max(amount, 1), traveller.max_hp))
            return Result.of(revived.state, *revived.notes[len(alive.notes) :])
        case EffectKind.AFFLICT if amount:
            return health.afflict(table, who, Condition(effect.subject or ""), amount)
        case EffectKind.CURE:
            for condition in [one for one in traveller.conditions if effect.subject in (None, one)]:
                result = result.then(health.cure, who, condition)
        case EffectKind.REROLL:
            return _reroll(table, who, effect, unasked(dice))
        case EffectKind.CORRODE:
            item = traveller.equipped(next((one for one in Category if term(one) == effect.name), Category.ARMOUR))
            for _ in range(min(amount, item.durability)) if item else ():
                result = result.then(inventory.wear, who, item.id if item else 0)
        case EffectKind.XP:
            return sheet.set_figure(table, who, sheet.Figure.XP, min(traveller.xp + amount, MAX_XP))
    return result


def _reroll(table: Table, who: str, effect: Effect, dice: Dice) -> Result[Table]:
    """Health or initiative, keeping the better. A better health cures what it would have cured at dawn."""
    if effect.subject is RollKind.INITIATIVE:
        return (
            fight.reroll_initiative(table, who, dice) if table.fighting and table.battle.has(who) else Result.of(table)
        )
    result, roll = resolve(table, who, health.HEALTH, dice)
    traveller = result.state.traveller(who)
    if roll.total <= traveller.health:
        return result
    better = replace(traveller, health=roll.total, morning_health=roll.total)
    result = result.becoming(
        result.state.with_traveller(better), note("health.today", who=better.name, health=roll.total)
    )
    return result.then(health.cure_by_health, who)


def _on_monster(table: Table, target: Combatant, effect: Effect, amount: int) -> Result[Table]:
    """Players see a condition come or go, but not whether it is in force."""
    assert target.monster is not None
    name = name_of(table, target.id)
    match effect.kind:
        case EffectKind.HEAL | EffectKind.REVIVE:
            return harm.set_monster_hp(table, target, target.hp + amount)
        case EffectKind.RESTORE:
            return set_monster_mp(table, target, min(target.mp + amount, target.monster.max_mp))
        case EffectKind.DRAIN:
            return set_monster_mp(table, target, max(target.mp - amount, 0))
        case EffectKind.DROP if target.hp > amount:
            return harm.hurt(table, target.id, target.hp - amount)
        case EffectKind.REVEAL:
            return fight.reveal(table, target.id, Knowledge.FIGURES)
        case EffectKind.AFFLICT if amount:
            condition = Condition(effect.subject or "")
            if condition in target.monster.immunities or immune_to(target.standing_effects, condition):
                said = note("condition.immune", who=name, condition=condition)
                return Result.of(table, hide_figures(table, said, target))
            conditions, notes = health.with_condition(table, name, target.conditions, condition, amount)
            return Result.of(table.with_combatant(replace(target, conditions=conditions)), *notes)
        case EffectKind.CURE:
            kept = {old: severity for old, severity in target.conditions.items() if effect.subject not in (None, old)}
            return Result.of(
                table.with_combatant(replace(target, conditions=kept)),
                *(note("condition.cured", who=name, condition=old) for old in target.conditions if old not in kept),
            )
    return Result.of(table)


def set_monster_mp(table: Table, combatant: Combatant, mp: int) -> Result[Table]:
    if mp == combatant.mp:
        return Result.of(table)
    change = note("change.mp", who=true_name(table, combatant), before=combatant.mp, after=mp)
    return Result.of(table.with_combatant(replace(combatant, mp=mp)), hide_figures(table, change, combatant))
