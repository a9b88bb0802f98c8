"""Damage arriving at a traveller or a monster, from a weapon or from anything else (R54, R56, R61, R62)."""

from collections.abc import Sequence
from fractions import Fraction

from rules.effects import When
from rules.frozen import replace
from rules.notes import Result, note
from rules.ryuutama import happenings, lasting
from rules.ryuutama.combatants import defence_of, hide_figures, monster_of, name_of, public_name, true_name
from rules.ryuutama.effect_kinds import DamageKind, EffectKind
from rules.ryuutama.effects import Only
from rules.ryuutama.effects_in_force import in_effect
from rules.ryuutama.fight_state import Combatant
from rules.ryuutama.figures import defence, fatal
from rules.ryuutama.state import Table
from rules.ryuutama.vitals import set_points

NON_LETHAL_FLOOR = -2
SCALES = {EffectKind.IMMUNE: Fraction(0), EffectKind.WEAK: Fraction(2), EffectKind.RESIST: Fraction(1, 2)}


def strike(
    table: Table, who: str, total: int, *by: Combatant, non_lethal: bool = False, kinds: Sequence[DamageKind] = ()
) -> Result[Table]:
    """Deal damage less defence. The sum is GM-only if the attacker `by`, or the target, has secret figures."""
    target = table.battle.combatant(who) if table.fighting and table.battle.has(who) else None
    shielded = defence_of(table, target) if target else defence(table.traveller(who))
    defending = bool(target and target.defending)
    damage = max(total - shielded - defending, table.house.least_damage)
    summed = note("attack.sum_defending" if defending else "attack.sum", total=total, defence=shielded, damage=damage)
    about = (*by, target) if target else by
    return Result.of(table, hide_figures(table, summed, *about)).then(
        hurt, who, damage, non_lethal=non_lethal, kinds=kinds
    )


def hurt(
    table: Table, who: str, damage: int, *, non_lethal: bool = False, kinds: Sequence[DamageKind] = ()
) -> Result[Table]:
    """Deal damage that has got past defence. Immunity stops it, resistance halves it and weakness doubles it."""
    monster = monster_of(table, who)
    bearer = monster or table.traveller(who)
    if not bearer.standing_effects and not bearer.triggers:
        return _lose(table, who, damage, non_lethal)
    result = Result.of(table)
    for kind, scale in SCALES.items():
        if damage and (met := [one for one in in_effect(bearer.standing_effects, kind) if one.effect.element in kinds]):
            before, damage = damage, int(damage * scale)
            said = note("damage.scaled", who=name_of(table, who), why=met[0].effect.does, before=before, after=damage)
            result = result.noting(hide_figures(table, said, monster) if monster else said)
    if damage and (shields := in_effect(bearer.effects, EffectKind.PARRY)):
        damage, result = 0, result.then(lasting.end_those, who, shields[:1].__contains__)
    if 0 < bearer.hp <= damage and (charms := in_effect(bearer.effects, EffectKind.ENDURE)):
        damage = bearer.hp - 1
        result = result.then(lasting.end_those, who, charms[:1].__contains__)
    result = result.then(_lose, who, damage, non_lethal)
    if 0 < bearer.hp <= damage:
        exact = Only.EXACT if damage == bearer.hp else None
        result = result.becoming(happenings.expect(result.state, When.DEFEATED, who, only=exact))
    if damage and damage >= bearer.hp:  # whoever falls does not come round still asleep
        return result.becoming(lasting.wake(result.state, who).state)
    return result.then(lasting.wake, who) if damage else result


def _lose(table: Table, who: str, damage: int, non_lethal: bool) -> Result[Table]:
    if monster := monster_of(table, who):
        result = set_monster_hp(table, monster, monster.hp - damage)
        if result.state.battle.combatant(who).hp:
            return result
        return result.noting(note("foe.subdued" if non_lethal else "foe.defeated", who=public_name(table, monster)))
    victim = table.traveller(who)
    if not damage:
        return Result.of(table, note("attack.unharmed", who=victim.name))
    hp = max(victim.hp - damage, NON_LETHAL_FLOOR) if non_lethal else victim.hp - damage
    return set_points(table, who, hp=hp, dies=not non_lethal and fatal(victim, hp))


def set_monster_hp(table: Table, combatant: Combatant, hp: int) -> Result[Table]:
    assert combatant.monster is not None
    hp = min(max(hp, 0), combatant.monster.max_hp)
    if hp == combatant.hp:
        return Result.of(table)
    change = note("change.hp", who=true_name(table, combatant), before=combatant.hp, after=hp)
    return Result.of(table.with_combatant(replace(combatant, hp=hp)), hide_figures(table, change, combatant))
