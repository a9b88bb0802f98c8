"""The abilities that a monster uses on its turn. Those that are passive or triggered need nobody to use them."""

from collections.abc import Sequence

from rules.dice import Dice, Modifier, Outcome, Roll, unasked
from rules.effects import When
from rules.forecasts import any_of
from rules.frozen import replace
from rules.notes import Audience, Note, Result, note
from rules.odds import NEVER, Odds, foresee
from rules.ryuutama import actions, aims, happenings, lasting, magic, powers, triggers
from rules.ryuutama.aims import Aim
from rules.ryuutama.attacks import monster_hit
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
from rules.ryuutama.fight_state import Combatant
from rules.ryuutama.judging import best_roll, dice_odds, judge, with_luck
from rules.ryuutama.monsters import Ability, Contest
from rules.ryuutama.state import Table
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
    if ability.at_random:
        aim = _drawn(table, user, ability, aim, dice)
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
        foresee(dice, lambda: _odds(result.state, user, ability, touched))
        rolled, roll = _roll(result.state, user, ability, needed, dice)
        spared = [target for target in touched if not magic.overcomes(roll, needed.get(target))]
        if ability.contest is Contest.MAGIC:
            spared += [target for target in touched if target not in spared and magic.warded(table, target)]
        result = result.becoming(rolled.state, *rolled.notes, *magic.verdicts(table, touched, spared))
        if roll.outcome is Outcome.FUMBLE:
            return result.becoming(happenings.expect(result.state, When.FUMBLE, who))
    before, element = result.state, ELEMENTS.get(ability.contest)
    result = result.then(powers.apply, source, effects, aimed, dice, user=who, spared=spared, element=element)
    if ability.contest is Contest.ATTACK and aim_to_harm(effects):
        for target in map(before.battle.combatant, aimed):
            if target.id not in spared:
                result = triggers.after_hit(
                    result, before, user, target, dice, critical=roll.outcome is Outcome.CRITICAL
                )
            result = triggers.after_attack(result, user, target, dice)
    return result


def _drawn(table: Table, user: Combatant, ability: Ability, aim: Aim, dice: Dice) -> Aim:
    """One of those in the aim, never from the wrong side if there is anyone else. Its odds are the mean of theirs."""
    others = [who for who in aim.who if who != user.id]
    meant = [who for who in others if who not in aim.unintended] or others or [user.id]

    def odds() -> Odds:
        each = [_odds(table, user, ability, [who]) for who in meant]
        return replace(each[0], success=sum((one.success or NEVER for one in each), NEVER) / len(each))

    if ability.contest is not Contest.NONE:
        foresee(dice, odds)
    who = any_of(meant, unasked(dice))
    return replace(aim, name=name_of(table, who), who=(who,))


def _needed(table: Table, user: Combatant, ability: Ability, touched: Sequence[str]) -> dict[str, int]:
    effects = ability.used
    if not any(effect.harms for effect in effects) or any(effect.unresisted for effect in effects):
        return {}
    targets = [table.battle.combatant(who) for who in touched if who != user.id]
    targets = [c for c in targets if aim_to_harm(effects) or c.side is not user.side]
    if ability.contest is Contest.ATTACK:
        return {c.id: hit_target(table, c) for c in targets}
    return {c.id: health_of(table, c) + table.house.spells_must_exceed for c in targets}


def _throw(user: Combatant, ability: Ability) -> tuple[list[int], tuple[Modifier, ...]]:
    if ability.contest is Contest.ATTACK:
        return monster_hit(user, ability.dice)
    sizes = zip(magic.STATS, ability.dice or (None, None), strict=True)
    return [monster_die(user, stat, size) for stat, size in sizes], roll_bonuses(user.standing_effects, RollKind.MAGIC)


def _odds(table: Table, user: Combatant, ability: Ability, touched: Sequence[str]) -> Odds:
    """The odds of working on at least one target."""
    reached = [who for who in touched if ability.contest is not Contest.MAGIC or not magic.warded(table, who)]
    needed = _needed(table, user, ability, reached)
    sides, bonuses = _throw(user, ability)
    found = dice_odds(sides, sum(bonus.value for bonus in bonuses), min(needed.values(), default=None))
    found = found if needed else replace(found, success=1 - (found.fumble or NEVER))
    found = with_luck(user.standing_effects, ROLLS[ability.contest], found)
    found = replace(found, success=NEVER) if touched and not reached else found
    return replace(found, secret=not figures_open(table, user))


def _roll(
    table: Table, user: Combatant, ability: Ability, needed: dict[str, int], dice: Dice
) -> tuple[Result[Table], Roll]:
    (sides, bonuses), kind = _throw(user, ability), ROLLS[ability.contest]
    purpose = say("check.rolled", who=true_name(table, user), check=say("check.ability"))
    roll, twice = best_roll(user.standing_effects, kind, lambda: judge(dice.roll(sides, purpose), bonuses, None))
    needs = (note("attack.needed", who=name_of(table, who), target=target) for who, target in needed.items())
    return Result.of(
        lasting.spend(table, user.id, kind),
        *(hide_figures(table, said, user) for said in (*twice, Note(purpose, roll))),
        *(said.only_for(Audience.GMS) for said in needs),
    ), roll
