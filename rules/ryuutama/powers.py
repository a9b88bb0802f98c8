"""Applying effects, whatever they come from: to whom each goes, how much it is, and who saves against it."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from rules.dice import Dice, Roll, at_least_zero, modifiers, unasked
from rules.effects import When, Whom
from rules.frozen import replace
from rules.notes import Result, note
from rules.ryuutama import conjuring, instants, lasting, maxima, saves
from rules.ryuutama.combatants import figures_open, health_of, hide_figures, monster_die, monster_of, name_of, true_name
from rules.ryuutama.day_state import Step
from rules.ryuutama.effect_kinds import LASTING, MEASURED, OF_POINTS, WORLDLY, DamageKind, EffectKind
from rules.ryuutama.effects import Effect, Only, Saved
from rules.ryuutama.effects_in_force import Happening, vigour
from rules.ryuutama.fight_state import Combatant, Side
from rules.ryuutama.figures import die, penalties
from rules.ryuutama.state import Table
from rules.ryuutama.tables import Stat
from rules.words import Text, say, term

NOBODYS_DIE = 6  # for a stat in a blessing, or in anything else that has no user
NIGHTFALL = 12  # hours since dawn


@dataclass(frozen=True)
class _Use:
    source: Text
    user: str
    by: tuple[Combatant, ...]  # the user, if it is a monster, whose figures may be secret
    element: DamageKind | None
    trigger: Happening | None
    harms_the_fallen: bool


def apply(
    table: Table,
    source: Text,
    effects: Sequence[Effect],
    targets: Sequence[str],
    dice: Dice,
    *,
    user: str = "",
    harms_the_fallen: bool = False,
    spared: Collection[str] = (),
    element: DamageKind | None = None,
    trigger: Happening | None = None,
) -> Result[Table]:
    """Apply effects to targets, leaving out the `spared`, who have resisted. All damage is also of this `element`.

    A harmful effect skips an unconscious traveller, unless they are its user or `harms_the_fallen` is set.
    Each amount is rolled once for all the targets. It is rolled even when there are none, or being asked for a die
    would tell a player whether a target had resisted. Effects that share a saving roll are settled by one.
    """
    use = _Use(
        source, user, (monster,) if (monster := monster_of(table, user)) else (), element, trigger, harms_the_fallen
    )
    result, last, saved = Result.of(table), trigger.amount if trigger else 0, dict[object, bool]()
    for effect in effects:
        reached = [who for who in _recipients(result.state, user, effect, targets) if who not in spared]
        if effect.when is not When.USED:  # it is put on them whole, to go off later
            result = result.then(_apply_to_each, reached, use, _to_go_off(table, use, effect), 0, saved, dice)
            continue
        if effect.kind is not EffectKind.DISTANCE and not holds_now(table, effect, trigger.only if trigger else None):
            continue
        amount = last * effect.percent // 100 if effect.echo else effect.value
        if effect.dice:
            name = true_name(table, monster) if monster else name_of(table, user) if user else source
            roll = at_least_zero(_roll(table, use, name, effect, dice))
            amount, said = roll.total, note("check.rolled", roll, who=name, check=effect.kind)
            result = result.noting(hide_figures(table, said, *use.by)) if reached or not spared else result
        last = amount if effect.kind in MEASURED else last
        if effect.kind not in WORLDLY:
            settled = _with_users_dice(table, user, effect) if effect.save else effect
            result = result.then(
                _apply_to_each, reached, use, settled, amount, saved, unasked(dice) if effect.save else dice
            )
        elif reached or not spared:
            before, result = result.state, result.then(conjuring.happen, source, effect, amount, user, reached)
            last = conjuring.lost(before, result.state, effect) if effect.kind is EffectKind.SPOIL else last
    return result


def _apply_to_each(
    table: Table, reached: Sequence[str], use: _Use, effect: Effect, amount: int, saved: dict[object, bool], dice: Dice
) -> Result[Table]:
    """One effect on each of those whom it reaches. `saved` remembers the saving rolls that have been made."""
    result = Result.of(table)
    save = effect.save if effect.save and effect.save.result is not Saved.ENDS and effect.when is When.USED else None
    for who in reached:
        if not _can_take(
            result.state, who, effect, spared=effect.harms and not use.harms_the_fallen and who != use.user
        ):
            continue
        share = _amount_for(result.state, who, effect, amount)
        if save:
            if (key := (who, save.stats, save.target)) not in saved:
                rolled, saved[key] = saves.roll(result.state, who, save, dice, secret=not figures_open(table, *use.by))
                verdict = note("save.made" if saved[key] else "save.failed", who=name_of(table, who))
                result = result.becoming(rolled.state, *rolled.notes, verdict)
            if saved[key] and save.result is Saved.AVOIDS:
                continue
            share //= 1 + saved[key]
        result = result.then(_apply_one, who, use, effect, share, dice)
    return result


def holds_now(table: Table, effect: Effect, circumstance: Only | None = None) -> bool:
    """Whether the place, the hour and the `circumstance` of its trigger are those that it asks for."""
    day = table.day
    if effect.only_in and not (day and effect.only_in in (day.terrain, day.weather)):
        return False
    if effect.only in (Only.DAY, Only.NIGHT):
        return bool(day and (day.hour >= NIGHTFALL or day.step is Step.NIGHT)) == (effect.only is Only.NIGHT)
    return effect.only in (None, Only.ALLIES, Only.ENEMIES, circumstance)


def _side(table: Table, who: str) -> Side:
    return monster.side if (monster := monster_of(table, who)) else Side.PARTY


def _recipients(table: Table, user: str, effect: Effect, targets: Sequence[str]) -> Sequence[str]:
    if not effect.goes_to_its_bearer:
        return targets
    if effect.whom is Whom.USER:
        return (user,) if user else targets
    if effect.whom is not Whom.TARGET:
        everyone = [one.id for one in (table.battle.combatants if table.fighting else table.party)]
        targets = [who for who in everyone if who != user or effect.whom is Whom.ALLIES]
    if effect.whom is Whom.ALLIES or effect.only is Only.ALLIES:
        targets = [who for who in targets if _side(table, who) is _side(table, user)]
    if effect.whom is Whom.ENEMIES or effect.only is Only.ENEMIES:
        targets = [who for who in targets if _side(table, who) is not _side(table, user)]
    return targets


def touched(table: Table, user: str, effects: Sequence[Effect], aimed: Sequence[str]) -> list[str]:
    """Everyone who may resist these effects: those aimed at, and any others whom the effects reach."""
    wide = (effect for effect in effects if effect.whom not in (Whom.TARGET, Whom.USER))
    others = (
        who for e in wide for who in _recipients(table, user, e, aimed) if _can_take(table, who, e, spared=e.harms)
    )
    return list(dict.fromkeys((*aimed, *others)))


def _health(table: Table, who: str) -> int:
    if monster := monster_of(table, who):
        return health_of(table, monster)
    return table.traveller(who).health + vigour(table.traveller(who).standing_effects)


def _can_take(table: Table, who: str, effect: Effect, *, spared: bool) -> bool:
    """An effect with a moment is judged when it goes off, and not as it is put on someone."""
    monster, now = monster_of(table, who), effect.when is When.USED
    if now and effect.below_health and _health(table, who) >= effect.below_health:
        return False
    if now and effect.only_with and effect.only_with not in (monster or table.traveller(who)).conditions:
        return False
    if now and effect.kind is EffectKind.REVIVE:
        return monster.hp <= 0 if monster else table.traveller(who).hp <= 0 or table.traveller(who).dead
    if monster:
        return monster.hp > 0
    traveller = table.traveller(who)
    return traveller.standing or not (traveller.dead or spared)


def _users_die(table: Table, user: str, stat: Stat) -> int:
    if monster := monster_of(table, user):
        return monster_die(monster, stat)
    return die(table.traveller(user), stat) if user else NOBODYS_DIE


def _with_users_dice(table: Table, user: str, effect: Effect) -> Effect:
    """The effect with each stat replaced by the user's present die, since the user may be gone when it is rolled."""
    if (save := effect.save) and not save.target and not save.against:
        save = replace(save, against=tuple(_users_die(table, user, stat) for stat in save.stats))
    sides = tuple(_users_die(table, user, one) if isinstance(one, Stat) else one for one in effect.dice)
    return replace(effect, save=save, dice=sides)


def _to_go_off(table: Table, use: _Use, effect: Effect) -> Effect:
    """A triggered effect as it is put on someone. One that was sent to its bearer will then affect only them."""
    effect = _with_users_dice(table, use.user, effect)
    if not effect.goes_to_its_bearer:
        return effect
    return replace(effect, whom=Whom.TARGET, only=None if effect.only in (Only.ALLIES, Only.ENEMIES) else effect.only)


def _roll(table: Table, use: _Use, name: Text, effect: Effect, dice: Dice) -> Roll:
    asked = [_users_die(table, use.user, one) if isinstance(one, Stat) else one for one in effect.dice]
    thrown = dice.roll(asked, say("check.rolled", who=name, check=effect.kind))
    labelled = (
        replace(d, label=term(one)) if isinstance(one, Stat) else d for d, one in zip(thrown, effect.dice, strict=True)
    )
    burdens = penalties(table.traveller(use.user)) if use.user and not use.by and not use.trigger else ()
    return Roll(tuple(labelled), (*modifiers((effect.value, use.source)), *burdens))


def _amount_for(table: Table, who: str, effect: Effect, amount: int) -> int:
    """The amount for this target, if it is a share of their maximum. That is rounded down, but is at least 1."""
    if not effect.percent or effect.echo or effect.kind not in OF_POINTS:
        return amount
    monster = monster_of(table, who)
    sheet = monster.monster if monster and monster.monster else table.traveller(who)
    most = sheet.max_mp if effect.kind in (EffectKind.DRAIN, EffectKind.RESTORE) else sheet.max_hp
    return max(most * effect.percent // 100, 1)


def _apply_one(table: Table, who: str, use: _Use, effect: Effect, amount: int, dice: Dice) -> Result[Table]:
    if effect.kind in LASTING or effect.when is not When.USED:
        between_rounds = use.trigger is not None and use.trigger.when in (When.EACH_ROUND, When.FIGHT_START)
        added = lasting.add(table, who, use.source, effect, between_rounds=between_rounds)
        return added.becoming(maxima.settle(added.state))  # at once, for any healing that follows
    kinds = [kind for kind in (effect.element, use.element) if kind]
    if effect.element and use.element is DamageKind.PHYSICAL:  # a breath of fire is no weapon
        kinds = [effect.element]
    return instants.at_once(table, who, effect, amount, kinds, use.by, dice)


def pay_for_ability(table: Table, user: Combatant, index: int) -> Result[Table]:
    assert user.monster is not None
    ability = user.monster.all_abilities[index]
    if ability.uses:
        user = replace(user, abilities_used=(*user.abilities_used, index))
    return instants.set_monster_mp(table.with_combatant(user), user, user.mp - ability.cost)


def impose(table: Table, source: Text, effects: Sequence[Effect], targets: Sequence[str], dice: Dice) -> Result[Table]:
    """Apply effects that the GM rules to have happened, such as a trap's. They reach the unconscious too."""
    said = note("effect.imposed", source=source, who=tuple(name_of(table, who) for who in targets))
    return Result.of(table, said).then(apply, source, effects, targets, dice, harms_the_fallen=True)
