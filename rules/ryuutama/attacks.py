"""Hitting and hurting: the hit roll, damage and feints (R51, R54–R56, R58, R61, R62)."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import cycle, islice

from rules.dice import Dice, Modifier, Outcome, Roll, at_least_zero, modifiers, unasked
from rules.effects import When
from rules.frozen import replace
from rules.notes import Note, Result, note
from rules.odds import foresee
from rules.ryuutama import happenings, harm, lasting, triggers
from rules.ryuutama.arms import arm_of, damage_bonuses, held, hit_bonuses, targets
from rules.ryuutama.checks import NO_EFFORT, Check, Effort, roll_check, throw_stats
from rules.ryuutama.combatants import (
    effects_on,
    figures_open,
    friends_at_risk,
    health_of,
    helpless,
    hide_figures,
    hit_target,
    monster_die,
    public_name,
    standing,
    true_name,
)
from rules.ryuutama.effect_kinds import DamageKind, EffectKind, RollKind
from rules.ryuutama.effects_in_force import in_effect, roll_bonuses
from rules.ryuutama.fight_state import Combatant
from rules.ryuutama.figures import circumstances, masters
from rules.ryuutama.judging import best_roll, dice_odds, judge, with_luck
from rules.ryuutama.state import Table
from rules.ryuutama.tables import WEAPONS, Skill, Stat
from rules.ryuutama.vitals import set_points
from rules.words import Refused, say, term

NON_LETHAL_PENALTY = -2
MAX_EXTRA_ATTACKS = 9
MONSTER_HIT = (Stat.DEX, Stat.STR)  # the stats that its hit dice follow; its damage die follows STR


@dataclass(frozen=True)
class Blow:
    """How an attack or a feint is made. `prop` is the index of a battlefield object.

    Extra attacks go round those in `then`, or with none to the same `target`.
    """

    target: str
    unarmed: bool = False
    prop: int | None = None
    non_lethal: bool = False
    effort: Effort = NO_EFFORT
    then: tuple[str, ...] = ()


def extra_attacks(table: Table, attacker: Combatant) -> int:
    """Someone who is confused strikes a friend only once."""
    if not (had := effects_on(table, attacker)) or friends_at_risk(table, attacker):
        return 0
    return min(max(sum([one.effect.value for one in in_effect(had, EffectKind.ATTACKS)]), 0), MAX_EXTRA_ATTACKS)


def attack(table: Table, attacker: Combatant, blow: Blow, dice: Dice) -> Result[Table]:
    """Any extra attacks follow at once. One whose target has fallen goes to the next in reach."""
    result = _attack_once(table, attacker, blow, dice)
    if friends_at_risk(table, attacker):
        confusion = in_effect(lasting.on(table, attacker.id), EffectKind.CONFUSE)
        return result.then(lasting.end_those, attacker.id, confusion.__contains__)
    for wanted in islice(cycle(blow.then or (blow.target,)), extra_attacks(table, attacker)):
        now, attacker = result.state, result.state.battle.combatant(attacker.id)
        left = [target.id for target in targets(now, attacker, unarmed=blow.unarmed)]
        if not left or not standing(now, attacker) or helpless(now, attacker):
            break
        again = Blow(wanted if wanted in left else left[0], blow.unarmed, non_lethal=blow.non_lethal)
        # A player who was asked for these dice would know how the last blow went, and could still cancel.
        result = result.then(_attack_once, attacker, again, dice if attacker.monster else unasked(dice))
    return result


def monster_hit(attacker: Combatant, dice: Sequence[int] = ()) -> tuple[list[int], tuple[Modifier, ...]]:
    """The dice and modifiers of a monster's roll to hit. An ability with `dice` of its own has none of its bonus."""
    monster = attacker.monster
    assert monster is not None
    sides = [
        monster_die(attacker, stat, size) for stat, size in zip(MONSTER_HIT, dice or monster.hit_dice, strict=True)
    ]
    own = () if dice else modifiers((monster.hit_bonus, monster.name))
    return sides, (*own, *roll_bonuses(attacker.standing_effects, RollKind.HIT))


def _attack_once(table: Table, attacker: Combatant, blow: Blow, dice: Dice) -> Result[Table]:
    target = _target_in_reach(table, attacker, blow)
    opening = note("attack.made", who=public_name(table, attacker), target=public_name(table, target))
    result, roll = _roll_to_hit(table, attacker, target, blow, hit_target(table, target), dice)
    result = Result.of(result.state, opening, *result.notes)
    if roll.outcome is Outcome.CRITICAL:
        result = result.noting(note("attack.critical"))
    elif attacker.monster:  # its roll, with the verdict, may be secret
        result = result.noting(note("attack.hit" if roll.succeeded else "attack.missed"))
    if roll.succeeded:
        result = result.then(_damage, attacker, target, blow, roll.outcome is Outcome.CRITICAL, dice)
    elif roll.by_hand and roll.outcome is Outcome.FAILURE and _target_is_secret(table, attacker, target):
        best_roll(
            effects_on(table, attacker), RollKind.DAMAGE, lambda: _roll_damage(table, attacker, target, blow, 1, dice)
        )
    if attacker.monster is None:
        traveller, arm = result.state.traveller(attacker.id), arm_of(table, attacker, unarmed=blow.unarmed)
        if not masters(traveller, arm.weapon):
            result = result.noting(note("attack.unmastered", weapon=arm.weapon))
            result = result.then(set_points, attacker.id, hp=traveller.hp - 1)
    return triggers.after_attack(result, attacker, target, dice)


def feint(table: Table, attacker: Combatant, blow: Blow, dice: Dice) -> Result[Table]:
    """A hit roll against the target's health, which lowers its initiative by 1 (R58)."""
    target = _target_in_reach(table, attacker, blow)
    name = public_name(table, target)
    result, roll = _roll_to_hit(
        table, attacker, target, replace(blow, non_lethal=False), health_of(table, target), dice
    )
    result = Result.of(result.state, note("feint.made", who=public_name(table, attacker), target=name), *result.notes)
    if not roll.succeeded:
        return result.noting(note("feint.failed"))
    feinted = result.state.with_combatant(replace(target, feints=target.feints + 1))
    return result.becoming(feinted, note("feint.worked", target=name))


def _target_in_reach(table: Table, attacker: Combatant, blow: Blow) -> Combatant:
    target = table.battle.combatant(blow.target)
    if target not in targets(table, attacker, unarmed=blow.unarmed):
        raise Refused("refused.out_of_reach", target=public_name(table, target))
    return target


def _use_prop(table: Table, index: int | None) -> tuple[Result[Table], tuple[Modifier, ...]]:
    if index is None:
        return Result.of(table), ()
    props = list(table.battle.props)
    if not 0 <= index < len(props) or props[index].used:
        raise Refused("refused.prop_used", about="prop")
    props[index] = prop = replace(props[index], used=True)
    return Result.of(table.with_fight(props=tuple(props)), note("attack.prop", prop=prop.name)), (
        Modifier(1, prop.name),
    )


def _roll_to_hit(
    table: Table, attacker: Combatant, target: Combatant, blow: Blow, needed: int, dice: Dice
) -> tuple[Result[Table], Roll]:
    result, situation = _use_prop(table, blow.prop)
    situation += modifiers((NON_LETHAL_PENALTY * blow.non_lethal, say("reason.non_lethal")))
    if attacker.monster:
        name, check_name = true_name(table, attacker), say("check.hit")
        sides, own = monster_hit(attacker)
        bonus, secret = sum(m.value for m in (*own, *situation)), not figures_open(table, attacker, target)
        had, purpose = attacker.standing_effects, say("check.rolled", who=name, check=check_name)
        foresee(dice, lambda: replace(with_luck(had, RollKind.HIT, dice_odds(sides, bonus, needed)), secret=secret))
        roll, twice = best_roll(had, RollKind.HIT, lambda: judge(dice.roll(sides, purpose), (*own, *situation), needed))
        if roll.outcome is Outcome.FUMBLE:
            result = result.becoming(happenings.expect(result.state, When.FUMBLE, attacker.id))
        shown = [hide_figures(table, said, attacker, target) for said in (*twice, Note(purpose, roll))]
        return result.becoming(lasting.spend(result.state, attacker.id, RollKind.HIT), *shown), roll
    arm, secret = arm_of(table, attacker, unarmed=blow.unarmed), not figures_open(table, target)
    check = Check(
        say("check.hit_with", weapon=arm.label),
        WEAPONS[arm.weapon].hit,
        needed,
        bonuses=lambda traveller: (*hit_bonuses(traveller, arm, table.house), *situation),
        tool=arm.item.id if arm.item else None,
        secret_target=secret,
        kind=RollKind.HIT,
    )
    # Helping would be a second action in the helper's round.
    rolled, roll = roll_check(result.state, attacker.id, check, dice, replace(blow.effort, helper=""))
    result = result.becoming(rolled.state, *rolled.notes)
    if secret:
        result = result.noting(
            hide_figures(table, note("attack.needed", who=true_name(table, target), target=needed), target)
        )
    return result, roll


def _target_is_secret(table: Table, attacker: Combatant, target: Combatant) -> bool:
    """Whether a traveller is attacking a target whose figures are secret.

    A player who throws by hand then gives the damage die, hit or miss. If it were asked for only on a hit, they could
    find the target number and cancel before anything is logged.
    """
    return attacker.monster is None and not figures_open(table, target)


def _roll_damage(table: Table, attacker: Combatant, target: Combatant, blow: Blow, count: int, dice: Dice) -> Roll:
    name = say("check.damage_if_hit" if _target_is_secret(table, attacker, target) else "check.damage")
    if monster := attacker.monster:
        thrown = dice.roll(
            [monster_die(attacker, Stat.STR, monster.damage_die)] * count,
            say("check.rolled", who=true_name(table, attacker), check=name),
        )
        own = modifiers((monster.damage_bonus, monster.name))
        return Roll(thrown, (*own, *roll_bonuses(attacker.standing_effects, RollKind.DAMAGE)))
    traveller, arm = table.traveller(attacker.id), arm_of(table, attacker, unarmed=blow.unarmed)
    thrown = throw_stats(traveller, [WEAPONS[arm.weapon].damage] * count, name, dice)
    track = (
        (traveller.working_as(Skill.TRACK) or table.lists.skills[Skill.TRACK])
        if traveller.id in target.tracked_by
        else None
    )
    tracked = modifiers((track.figure, term(track.id))) if track else ()
    return Roll(thrown, (*damage_bonuses(traveller, arm), *tracked, *circumstances(traveller, RollKind.DAMAGE)))


def _damage(
    table: Table, attacker: Combatant, target: Combatant, blow: Blow, critical: bool, dice: Dice
) -> Result[Table]:
    """A critical rolls the damage die twice and adds the modifiers once. Defence comes off the total (R54, R56)."""
    roll, twice = best_roll(
        effects_on(table, attacker),
        RollKind.DAMAGE,
        lambda: at_least_zero(_roll_damage(table, attacker, target, blow, 2 if critical else 1, dice)),
    )
    rolled = note("check.rolled", roll, who=true_name(table, attacker), check=say("check.damage"))
    shown = [hide_figures(table, said, attacker) for said in (*twice, rolled)]
    result = Result.of(lasting.spend(table, attacker.id, RollKind.DAMAGE), *shown)
    weapon = held(table.traveller(attacker.id)).item if blow.unarmed and not attacker.monster else None
    idle = weapon.label if weapon else ""
    tinged = in_effect(effects_on(table, attacker), EffectKind.ELEMENT)
    kinds = [one.effect.element for one in tinged if one.effect.element and one.source != idle] or [DamageKind.PHYSICAL]
    result = result.then(harm.strike, target.id, roll.total, attacker, non_lethal=blow.non_lethal, kinds=kinds)
    return triggers.after_hit(result, table, attacker, target, dice, critical=critical, idle=idle)
