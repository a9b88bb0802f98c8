"""Applying effects, whatever they come from: a spell, a herb, a blessing or a monster's ability."""

from collections.abc import Sequence

from rules.dice import Dice, Roll, at_least_zero, modifiers
from rules.frozen import replace
from rules.notes import Result, note
from rules.ryuutama import harm, health, lasting
from rules.ryuutama.combatants import hide_figures, monster_die, monster_of, name_of, true_name
from rules.ryuutama.effects import LASTING, Effect, EffectKind
from rules.ryuutama.state import Combatant, Table
from rules.ryuutama.tables import Condition, Stat
from rules.ryuutama.traveller import die, penalties
from rules.ryuutama.vitals import set_points
from rules.words import Text, say, term

NOBODYS_DIE = 6  # for a stat in a blessing, or in anything else that has no user


def apply(
    table: Table,
    source: Text,
    effects: Sequence[Effect],
    targets: Sequence[str],
    dice: Dice,
    *,
    user: str = "",
    pitiless: bool = False,
) -> Result[Table]:
    """Apply effects to targets. Harm spares the unconscious, unless it is `pitiless` or comes from their own spell.

    Each amount is rolled once for all the targets. It is rolled even when there are none, or being asked for a die
    would tell a player whether a target had resisted.
    """
    result = Result.of(table)
    by = (monster,) if (monster := monster_of(table, user)) else ()
    for effect in effects:
        amount = effect.value
        if effect.dice:
            name = true_name(table, monster) if monster else name_of(table, user) if user else source
            roll = at_least_zero(_roll(table, user, name, source, effect, dice))
            amount = roll.total
            if targets:
                result = result.noting(
                    hide_figures(table, note("check.rolled", roll, who=name, check=effect.kind), *by)
                )
        for who in targets:
            if _can_take(result.state, who, spared=effect.harms and not pitiless and who != user):
                result = result.then(_apply_one, who, source, effect, amount, by)
    return result


def _can_take(table: Table, who: str, *, spared: bool) -> bool:
    if monster := monster_of(table, who):
        return monster.hp > 0
    traveller = table.traveller(who)
    return traveller.standing or not (traveller.dead or spared)


def _roll(table: Table, user: str, name: Text, source: Text, effect: Effect, dice: Dice) -> Roll:
    monster = monster_of(table, user)
    traveller = table.traveller(user) if user and not monster else None

    def sides(stat: Stat) -> int:
        return monster_die(monster, stat) if monster else die(traveller, stat) if traveller else NOBODYS_DIE

    asked = [sides(one) if isinstance(one, Stat) else one for one in effect.dice]
    thrown = dice.roll(asked, say("check.rolled", who=name, check=effect.kind))
    labelled = (
        replace(d, label=term(one)) if isinstance(one, Stat) else d for d, one in zip(thrown, effect.dice, strict=True)
    )
    return Roll(tuple(labelled), (*modifiers((effect.value, source)), *(penalties(traveller) if traveller else ())))


def _apply_one(
    table: Table, who: str, source: Text, effect: Effect, amount: int, by: tuple[Combatant, ...]
) -> Result[Table]:
    if effect.kind in LASTING:
        return lasting.add(table, who, source, effect)
    struck = Result.of(table, note("effect.strikes", who=name_of(table, who)))
    if effect.kind is EffectKind.DAMAGE:
        return struck.then(harm.strike, who, amount, *by)
    if effect.kind is EffectKind.PIERCING:
        return struck.then(harm.hurt, who, amount)
    if monster := monster_of(table, who):
        return _on_monster(table, monster, effect, amount)
    traveller = table.traveller(who)
    match effect.kind:
        case EffectKind.HEAL:
            return set_points(table, who, hp=min(traveller.hp + amount, traveller.max_hp))
        case EffectKind.RESTORE:
            return set_points(table, who, mp=min(traveller.mp + amount, traveller.max_mp))
        case EffectKind.AFFLICT:
            return health.afflict(table, who, Condition(effect.subject or ""), amount)
    result = Result.of(table)
    for condition in traveller.conditions:
        if effect.subject in (None, condition):
            result = result.then(health.cure, who, condition)
    return result


def _on_monster(table: Table, target: Combatant, effect: Effect, amount: int) -> Result[Table]:
    """Heal, restore, afflict or cure a monster. Players see a condition come or go, but not whether it is in force."""
    assert target.monster is not None
    name = name_of(table, target.id)
    match effect.kind:
        case EffectKind.HEAL:
            return harm.set_monster_hp(table, target, target.hp + amount)
        case EffectKind.RESTORE:
            return set_monster_mp(table, target, min(target.mp + amount, target.monster.max_mp))
        case EffectKind.AFFLICT:
            condition = Condition(effect.subject or "")
            if condition in target.monster.immunities:
                return Result.of(
                    table, hide_figures(table, note("condition.immune", who=name, condition=condition), target)
                )
            conditions, notes = health.with_condition(table, name, target.conditions, condition, amount)
            return Result.of(table.with_combatant(replace(target, conditions=conditions)), *notes)
    kept = {old: severity for old, severity in target.conditions.items() if effect.subject not in (None, old)}
    return Result.of(
        table.with_combatant(replace(target, conditions=kept)),
        *(note("condition.cured", who=name, condition=old) for old in target.conditions if old not in kept),
    )


def set_monster_mp(table: Table, combatant: Combatant, mp: int) -> Result[Table]:
    if mp == combatant.mp:
        return Result.of(table)
    change = note("change.mp", who=true_name(table, combatant), before=combatant.mp, after=mp)
    return Result.of(table.with_combatant(replace(combatant, mp=mp)), hide_figures(table, change, combatant))


def impose(table: Table, source: Text, effects: Sequence[Effect], targets: Sequence[str], dice: Dice) -> Result[Table]:
    """Apply effects that the GM rules to have happened, such as a trap's. They reach the unconscious too."""
    said = note("effect.imposed", source=source, who=tuple(name_of(table, who) for who in targets))
    return Result.of(table, said).then(apply, source, effects, targets, dice, pitiless=True)
