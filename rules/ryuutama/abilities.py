"""The abilities that a monster uses on its turn. Those that are passive or triggered need nobody to use them."""

from collections.abc import Sequence

from rules.dice import Dice, Outcome, Roll
from rules.effects import When
from rules.frozen import replace
from rules.notes import Audience, Result, note
from rules.odds import NEVER, Odds, foresee
from rules.ryuutama import actions, aims, happenings, lasting, magic, powers
from rules.ryuutama.aims import Aim
from rules.ryuutama.attacks import monster_hit
from rules.ryuutama.checks import dice_odds, judge, lucky, with_luck
from rules.ryuutama.combatants import (
    ability_source,
    can_pay,
    figures_open,
    health_of,
    hide_figures,
    hit_target,
    monster_die,
    name_of,
    true_name,
)
from rules.ryuutama.effect_kinds import DamageKind, RollKind
from rules.ryuutama.effects import aim_to_harm
from rules.ryuutama.effects_in_force import roll_bonuses, silenced
from rules.ryuutama.monsters import Ability, Contest
from rules.ryuutama.state import Combatant, Table
from rules.words import Refused, say

ROLLS = {Contest.MAGIC: RollKind.MAGIC, Contest.ATTACK: RollKind.HIT}
ELEMENTS = {Contest.MAGIC: DamageKind.MAGIC, Contest.ATTACK: DamageKind.PHYSICAL}


def aims_of(table: Table, user: Combatant, index: int = 0) -> tuple[Aim, ...]:
    """The targets of one of a monster's abilities. Empty unless it is one to be used, and can be used now."""
    listed = user.monster.all_abilities if user.monster else ()
    if not 0 <= index < len(listed) or not listed[index].used or not can_pay(user, index):
        return ()
    ability = listed[index]
    if index in table.battle.used_freely or (ability.contest is Contest.MAGIC and silenced(user.standing_effects)):
        return ()
    return aims.aims(table, user.id, ability.reach, ability.spread, ability.used)


def usable(table: Table, user: Combatant) -> list[tuple[int, Ability, tuple[Aim, ...]]]:
    listed = enumerate(user.monster.all_abilities if user.monster else ())
    return [(index, ability, found) for index, ability in listed if (found := aims_of(table, user, index))]


def take(table: Table, index: int, at: str, dice: Dice) -> Result[Table]:
    """The monster whose turn it is uses an ability. That ends the turn, unless the ability is `free`: once a turn."""
    user = actions.actor(table)
    if not actions.may_act(table, user.id) or not aims_of(table, user, index):
        raise Refused("refused.illegal")
    assert user.monster is not None
    if not user.monster.all_abilities[index].free:
        return actions.as_action(table, user.id, lambda now: use(now, user.id, at, dice, index))
    result = use(table, user.id, at, dice, index)
    return result.becoming(result.state.with_fight(used_freely=(*table.battle.used_freely, index)))


def use(table: Table, who: str, at: str, dice: Dice, index: int = 0) -> Result[Table]:
    """One roll against each target that it would harm: its health for magic, or what hits it for an attack.

    It never harms its user, unless an effect says so.
    """
    user = table.battle.combatant(who)
    if user.monster is None or not (options := aims_of(table, user, index)):
        raise Refused("refused.illegal")
    ability, aim = user.monster.all_abilities[index], aims.pick(options, at)
    effects, source = ability.used, ability_source(table, user, ability)
    aimed = [target for target in aim.who if target != who or not aim_to_harm(effects)]
    named = ability.name and figures_open(table, user)
    opening = note(
        "ability.named" if named else "ability.used",
        who=name_of(table, who),
        target=aim.name,
        **({"name": ability.name} if named else {}),
    )
    result = Result.of(table, opening)
    if ability.name and not named:
        result = result.noting(note("ability.which", name=ability.name).only_for(Audience.GMS))
    result, spared = result.then(powers.pay_for_ability, user, index), []
    touched = powers.touched(table, who, effects, aimed)
    if ability.contest is not Contest.NONE:
        needed = _needed(table, user, ability, touched)
        rolled, roll = _roll(result.state, user, ability, needed, dice)
        spared = [target for target in touched if not _overcomes(roll, needed.get(target))]
        if ability.contest is Contest.MAGIC:
            spared += [target for target in touched if target not in spared and magic.warded(table, target)]
        result = result.becoming(rolled.state, *rolled.notes, *magic.verdicts(table, touched, spared))
        if roll.outcome is Outcome.FUMBLE:
            return result.becoming(happenings.expect(result.state, When.FUMBLE, who))
    result = result.then(
        powers.apply, source, effects, aimed, dice, user=who, spared=spared, element=ELEMENTS.get(ability.contest)
    )
    for target in [one for one in aimed if one not in spared] if ability.contest is Contest.ATTACK else ():
        result = result.becoming(happenings.expect(result.state, When.BEING_HIT, target, who))
    return result


def _needed(table: Table, user: Combatant, ability: Ability, touched: Sequence[str]) -> dict[str, int]:
    effects = ability.used
    if not any(effect.harms for effect in effects) or any(effect.unresisted for effect in effects):
        return {}
    targets = [table.battle.combatant(who) for who in touched if who != user.id]
    targets = [c for c in targets if aim_to_harm(effects) or c.side is not user.side]
    if ability.contest is Contest.ATTACK:
        return {c.id: hit_target(table, c) for c in targets}
    return {c.id: health_of(table, c) + table.house.spells_must_exceed for c in targets}


def _overcomes(roll: Roll, needed: int | None) -> bool:
    if roll.outcome in (Outcome.FUMBLE, Outcome.CRITICAL):
        return roll.outcome is Outcome.CRITICAL
    return needed is None or roll.total >= needed


def _roll(
    table: Table, user: Combatant, ability: Ability, needed: dict[str, int], dice: Dice
) -> tuple[Result[Table], Roll]:
    """Its odds are those of working on at least one target."""
    if ability.contest is Contest.ATTACK:
        sides, bonuses = monster_hit(user, ability.dice)
    else:
        sides = [
            monster_die(user, stat, size) for stat, size in zip(magic.STATS, ability.dice or (None, None), strict=True)
        ]
        bonuses = roll_bonuses(user.standing_effects, RollKind.MAGIC)

    def odds() -> Odds:
        found = dice_odds(sides, sum(bonus.value for bonus in bonuses), min(needed.values(), default=None))
        found = found if needed else replace(found, success=1 - (found.fumble or NEVER))
        return replace(with_luck(user.standing_effects, found), secret=not figures_open(table, user))

    foresee(dice, odds)
    name, check = true_name(table, user), say("check.ability")
    roll = lucky(
        user.standing_effects, judge(dice.roll(sides, say("check.rolled", who=name, check=check)), bonuses, None)
    )
    needs = (note("attack.needed", who=name_of(table, who), target=target) for who, target in needed.items())
    return Result.of(
        lasting.spend(table, user.id, ROLLS[ability.contest]),
        hide_figures(table, note("check.rolled", roll, who=name, check=check), user),
        *(said.only_for(Audience.GMS) for said in needs),
    ), roll
