"""Weapons and spells. Their costs and damage are the table's own: these rules only roll and apply them (D8)."""

from collections.abc import Sequence

from rules import expressions
from rules.dice import Dice, Modifier, at_least_zero
from rules.dodecaedro import checks, fight, meters, names
from rules.dodecaedro.checks import Attempt
from rules.dodecaedro.state import Table, Unit, Weapon
from rules.expressions import Expression
from rules.frozen import replace
from rules.meters import paid
from rules.notes import Audience, Result, note
from rules.words import Refused, Text, name_key, say

MAX_WEAPONS = 30


def find(table: Table, who: str, name: str) -> Weapon:
    weapon = next((one for one in table.owner(who).weapons if one.name == name), None)
    if weapon is None:
        raise Refused("weapon.gone")
    return weapon


def facts(table: Table, weapon: Weapon) -> list[Text]:
    """Its damage and its cost. It costs nothing while its meter is removed."""
    meter = table.meters.get(weapon.meter)
    cost = [say("weapon.cost", cost=weapon.cost, meter=meter.name)] if meter and weapon.cost else []
    return [*([weapon.damage] if weapon.damage else []), *cost]


def save(table: Table, who: str, new: Weapon, replaces: str = "") -> Result[Table]:
    """Add a weapon to a sheet, or put it in place of the one with the name `replaces`."""
    sheet = table.character(who)
    old = find(table, who, replaces) if replaces else None
    if any(name_key(one.name) == name_key(new.name) for one in sheet.weapons if one != old):
        raise Refused("weapon.name_taken", about="name", name=new.name)
    if old is None and len(sheet.weapons) >= MAX_WEAPONS:
        raise Refused("refused.too_many", most=MAX_WEAPONS)
    if new.cost and table.meters.get(new.meter) is None and not (old and old.meter == new.meter):
        raise Refused("weapon.no_meter", about="meter")
    if new.damage:
        expressions.parse(new.damage, names.for_dice(table, sheet.skills, who), about="damage")
    if new == old:
        return Result.of(table)
    weapons = tuple(new if one == old else one for one in sheet.weapons) if old else (*sheet.weapons, new)
    said = note(
        "weapon.saved", who=sheet.name, weapon=new.name, facts=(new.skill or say("check.untrained"), *facts(table, new))
    )
    return Result.of(table.with_character(replace(sheet, weapons=weapons)), said)


def remove(table: Table, who: str, name: str) -> Result[Table]:
    sheet, old = table.character(who), find(table, who, name)
    table = table.with_character(replace(sheet, weapons=tuple(one for one in sheet.weapons if one != old)))
    return Result.of(table, note("weapon.removed", who=sheet.name, weapon=name))


def attempt(table: Table, who: str, name: str, bonuses: Sequence[Modifier] = ()) -> Attempt:
    weapon = find(table, who, name)
    return replace(checks.attempt(table, who, weapon.skill, bonuses), weapon=weapon)


def _members_of(table: Table, who: str) -> list[str]:
    """The ids of a unit's members who are still in the fight, from the front. Any other id stands for itself."""
    owner = table.owner(who)
    if not isinstance(owner, Unit) or who != owner.id:
        return [who]
    if not (left := fight.members_left(table, owner)):
        raise Refused("refused.is_out", who=owner.name)
    return left


def _prepare(table: Table, actor: Attempt) -> tuple[Result[Table], Expression | None]:
    """Pay for the weapon and read its damage, before any die is thrown. In a unit, whoever has most left pays."""
    if (weapon := actor.weapon) is None:
        return Result.of(table), None
    bearers, meter = _members_of(table, actor.who), table.meters.get(weapon.meter)
    who = max(bearers, key=lambda one: meters.gauge(table, one, meter).left) if meter else bearers[0]
    known = names.for_dice(table, table.owner(who).skills, who)
    damage = expressions.parse(weapon.damage, known, about="") if weapon.damage else None
    if meter is None or not weapon.cost:
        return Result.of(table), damage
    return meters.set_values(
        table, meter, {who: paid(actor.name, meters.gauge(table, who, meter), weapon.cost)}
    ), damage


def _roll_damage(table: Table, actor: Attempt, damage: Expression, target: str, dice: Dice) -> Result[Table]:
    """Roll the damage. It is applied if there is a target, and the GM has said which meter takes damage."""
    purpose = say("check.rolled", who=actor.name, check=say("check.damage"))
    roll = expressions.roll(replace(damage, target=None), dice, purpose)
    if actor.weapon:  # the number in "1d6+1" is the weapon's own
        own = (
            Modifier(m.value, actor.weapon.name) if m.reason == say("reason.situation") else m for m in roll.modifiers
        )
        roll = replace(roll, modifiers=tuple(own))
    roll = at_least_zero(roll)
    rolled = note("check.rolled", roll, who=actor.name, check=say("check.damage"))
    result = Result.of(table, rolled.only_for(Audience.GMS) if actor.secret else rolled)
    if not target or (meter := table.meters.for_damage) is None:
        return result
    return result.then(meters.set_values, meter, {target: meters.gauge(table, target, meter).drained(roll.total)})


def check(table: Table, actor: Attempt, difficulty: int | None, dice: Dice) -> Result[Table]:
    """A check that may use a weapon. Its damage is rolled unless it fails, for the GM to apply."""
    result, damage = _prepare(table, actor)
    checked, roll = checks.check(result.state, actor, difficulty, dice)
    result = Result.of(result.state, *checked.notes, *result.notes)
    return (
        result.then(_roll_damage, actor, damage, "", dice)
        if damage and (roll.succeeded or not roll.outcome)
        else result
    )


def opposed(table: Table, actor: Attempt, opponent: Attempt, dice: Dice) -> Result[Table]:
    """An opposed check that may use a weapon. Damage to a whole unit lands on its first member still in the fight."""
    result, damage = _prepare(table, actor)
    target = _members_of(table, opponent.who)[0] if damage and opponent.who else ""
    if target and opponent.who != actor.who:
        opponent = replace(opponent, name=fight.name_of(table, target))
    checked, wins = checks.opposed(result.state, actor, opponent, dice)
    result = Result.of(result.state, *checked.notes, *result.notes)
    return result.then(_roll_damage, actor, damage, target, dice) if damage and wins else result


def attack(table: Table, actor: Attempt, target: str, guard: str, dice: Dice) -> Result[Table]:
    """An opposed check between two who are still in the fight."""
    opponent = checks.attempt(table, target, guard)
    for who, one in ((actor.who, actor), (target, opponent)):
        if fight.is_out(table, who):
            raise Refused("refused.is_out", who=one.name)
    return opposed(table, actor, opponent, dice)
