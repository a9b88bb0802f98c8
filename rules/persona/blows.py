"""One attack on one target: hitting, damage, criticals, affinities and instant kills (P21–P26, P34)."""

from fractions import Fraction
from math import floor, prod

from rules.dice import Dice, Die, Outcome, Roll
from rules.expressions.tree import Value
from rules.frozen import replace
from rules.notes import Note, Result, note
from rules.odds import NEVER, Odds, chance, foresee
from rules.persona import ailments, knowledge
from rules.persona.blow_sums import Blow, by_hand
from rules.persona.fighters import Fighter, Foe, Skill, Weapon
from rules.persona.formula_words import plain, whole_sum
from rules.persona.formulas import Worked
from rules.persona.knowledge import hide_figures
from rules.persona.state import Table
from rules.persona.tables import PHYSICAL, STOPPING, Affinity, Ailment, Element, Formula, Stat
from rules.persona.vitals import knock_down, set_hp
from rules.words import Text, say, term

HUNDRED = 100
DOUBLE, HALF = 2, Fraction(1, 2)
FACTORS = {affinity: Formula(affinity.value) for affinity in Affinity}
KILL_BONUSES = {Affinity.WEAK: Formula.KILL_WEAK, Affinity.RESISTANT: Formula.KILL_RESISTANT}
AFFINITY_NOTES = {
    Affinity.WEAK: "blow.weak",
    Affinity.NORMAL: "blow.normal",
    Affinity.RESISTANT: "blow.resistant",
    Affinity.NULL: "blow.null",
    Affinity.ABSORB: "blow.absorb",
    Affinity.REPEL: "blow.repel",
}


def _physical(means: Weapon | Skill) -> bool:
    return isinstance(means, Weapon) or means.element in PHYSICAL


def _stopped(victim: Fighter, means: Weapon | Skill) -> bool:
    return means.element is not None and victim.affinity(means.element) in STOPPING


def _odds(blow: Blow, rolled: Formula, needed: Formula) -> Odds:
    """The odds of hitting, and of hitting critically."""
    hits = blow.chance(rolled, needed)
    lucky = NEVER if _stopped(blow.target, blow.means) else blow.chance(Formula.CRITICAL, Formula.CRITICAL_NEEDS)
    critical = hits * lucky if _physical(blow.means) and hits is not None and lucky is not None else None
    return Odds(hits, critical, secret=knowledge.any_foe(blow.attacker, blow.target))


def with_weapon(table: Table, who: str, target: str, dice: Dice, *, sure: bool = False) -> Result[Table]:
    """Attack with the weapon. A `sure` blow hits without a roll, and its hit is not announced.

    Of the roll to hit, players see only a hero's own part, without what it must reach.
    """
    attacker, victim = table.fighter(who), table.fighter(target)
    blow, result = Blow(table.house, attacker, victim, attacker.weapon), Result.of(table)
    if not sure:
        foresee(dice, lambda: _odds(blow, Formula.WEAPON_HIT, Formula.WEAPON_NEEDS))
        aim = blow.roll(Formula.WEAPON_HIT, dice, attacker, say("check.hit"))
        needed = blow.roll(Formula.WEAPON_NEEDS, dice, victim, say("check.dodge"))
        if needed.formula.is_usual:
            agility = victim.stat(Stat.AGILITY)
            against = note("blow.aim", own=aim.total, who=victim.name, agility=agility, total=aim.total - agility)
        else:
            against = note("formula.needs", by_hand(needed), sum=whole_sum(needed))
        result = result.noting(blow.rolled(aim, attacker, say("check.hit")), blow.hidden(against))
        if aim.total < needed.total:
            return result.noting(note("blow.missed", who=victim.name))
    return result.then(_deal_damage, blow, dice, quietly=sure)


def with_skill(table: Table, who: str, target: str, skill: Skill, dice: Dice) -> Result[Table]:
    attacker, victim = table.fighter(who), table.fighter(target)
    blow = Blow(table.house, attacker, victim, skill)
    if skill.kills:
        return _kill(table, blow, skill, dice)
    foresee(dice, lambda: _odds(blow, Formula.SKILL_HIT, Formula.DODGE))
    aim = blow.roll(Formula.SKILL_HIT, dice, attacker, say("check.hit"))
    dodge = blow.roll(Formula.DODGE, dice, victim, say("check.dodge"))
    notes = blow.rolled(aim, attacker, say("check.hit")), blow.rolled(dodge, victim, say("check.dodge"))
    if dodge.total > aim.total:
        return Result.of(table, *notes, note("blow.dodged", who=victim.name))
    result = Result.of(table, *notes).then(_deal_damage, blow, dice)
    return result if _stopped(victim, skill) else result.then(ailments.inflict, who, target, skill, dice)


def _apply_affinity(
    table: Table, blow: Blow, element: Element, *, quietly: bool
) -> tuple[Result[Table], Fighter, Affinity]:
    """Apply the target's affinity, and return who takes the attack in the end and with what affinity.

    A repelled attack goes back to the attacker, and does nothing if repelled again. `quietly` logs no normal affinity.
    """
    result = Result.of(table)
    for victim in (blow.target, blow.attacker):
        affinity = victim.affinity(element)
        result = result.becoming(knowledge.learn(result.state, victim, [element]))
        if affinity is not Affinity.NORMAL or not quietly:
            result = result.noting(note(AFFINITY_NOTES[affinity], who=victim.name, element=element))
        if affinity is not Affinity.REPEL:
            return result, victim, affinity
    return result.noting(note("blow.harmless")), victim, Affinity.REPEL


def _roll_critical(blow: Blow, dice: Dice) -> tuple[bool, list[Note]]:
    check = term(Outcome.CRITICAL)
    luck, needed = blow.roll(Formula.CRITICAL, dice, blow.attacker, check), blow.work(Formula.CRITICAL_NEEDS)
    critical, line = luck.total >= needed.total, blow.rolled(luck, blow.attacker, check)
    if line.roll and line.text.code == "check.rolled":
        # Without a verdict of its own, it would read "critical failure".
        outcome, verdict = (Outcome.SUCCESS, "value.yes") if critical else (Outcome.FAILURE, "value.no")
        roll = replace(line.roll, target=needed.total, outcome=outcome, verdict=say(verdict))
        lines = [blow.hidden(replace(line, roll=roll)), *blow.explained(Formula.CRITICAL_NEEDS, needed)]
    else:
        lines = [blow.hidden(line), blow.hidden(note("formula.needs", sum=whole_sum(needed)))]
    return critical, [*lines, note("blow.critical")] if critical else lines


def _base_note(base: Worked, stat: Stat) -> Note:
    if not base.formula.is_usual:
        return note("formula.sum", by_hand(base), what=say("formula.damage"), sum=whole_sum(base))
    power, endurance, multiplier, die = base.parts
    figures = {"power": int(power), "endurance": int(endurance), "die": int(die)}
    return note("blow.base", by_hand(base), stat=stat, base=plain(base.value), multiplier=plain(multiplier), **figures)


def _deal_damage(table: Table, blow: Blow, dice: Dice, *, quietly: bool = False) -> Result[Table]:
    """Deal the damage of an attack that has hit. It is rounded down once, after every doubling and halving."""
    assert blow.means.element is not None
    attacker, physical = blow.attacker, _physical(blow.means)
    result, victim, affinity = _apply_affinity(table, blow, blow.means.element, quietly=quietly)
    if affinity is Affinity.REPEL:
        return result
    met = (affinity,) if victim is blow.target else (Affinity.REPEL, affinity)
    scales = [(FACTORS[one], blow.work(FACTORS[one]), term(one)) for one in met]
    if affinity is Affinity.NULL and not scales[-1][1].value:
        return result.noting(*blow.explained(*scales[-1][:2]))
    base = blow.roll(Formula.PHYSICAL_DAMAGE if physical else Formula.MAGIC_DAMAGE, dice, attacker, say("check.damage"))
    wounding, critical = victim is blow.target and affinity not in STOPPING, False
    if physical and wounding:
        critical, lines = _roll_critical(blow, dice)
        result = result.noting(*lines)
    if critical:
        scales.append((Formula.CRITICAL_FACTOR, blow.work(Formula.CRITICAL_FACTOR), term(Outcome.CRITICAL)))
    factors: list[tuple[Value, Text]] = [(scale.value, reason) for _which, scale, reason in scales if scale.value != 1]
    if Ailment.POISON in attacker.ailments:
        factors.append((HALF, term(Ailment.POISON)))
    if wounding and Ailment.FATIGUE in victim.ailments and type(victim) is not type(attacker):
        factors.append((DOUBLE, term(Ailment.FATIGUE)))
    damage = floor(max(base.value, 0) * prod(factor for factor, _reason in factors))
    summed = [_base_note(base, Stat.STRENGTH if physical else Stat.MAGIC)]
    if base.value < 0:
        summed.append(note("blow.floor"))
    elif factors or damage != base.value:
        scaled = tuple(say("blow.factor", factor=plain(factor), reason=reason) for factor, reason in factors)
        summed.append(note("blow.scaled", factors=scaled or say("blow.rounded"), damage=damage))
    explained = [line for which, scale, _reason in scales for line in blow.explained(which, scale)]
    result = result.noting(*explained, *map(blow.hidden, summed))
    if affinity is Affinity.ABSORB:
        return result.then(set_hp, victim.id, victim.hp + damage)
    if table.house.show_damage and isinstance(victim, Foe):
        result = result.noting(note("blow.dealt", who=victim.name, damage=damage))
    elif not damage and not isinstance(victim, Foe):
        result = result.noting(note("attack.unharmed", who=victim.name))
    result = result.then(set_hp, victim.id, victim.hp - damage)
    return result.then(knock_down, victim.id) if critical or affinity is Affinity.WEAK else result


def _kill(table: Table, blow: Blow, skill: Skill, dice: Dice) -> Result[Table]:
    """Make a light or dark attack, which kills or does nothing.

    If it is repelled, it is rolled against the attacker, with the two fighters' luck swapped.
    """
    assert skill.element is not None
    attacker, aimed_at = blow.attacker, blow.target
    result, victim, affinity = _apply_affinity(table, blow, skill.element, quietly=True)  # it may yet do nothing
    secret = knowledge.any_foe(attacker, aimed_at)
    if _stopped(aimed_at, skill):
        foresee(dice, lambda: Odds(NEVER, secret=secret))
    if affinity in STOPPING:
        return result
    if victim is attacker:
        blow = replace(blow, attacker=aimed_at, target=attacker)
    base, bonus, explained = blow.work(Formula.KILL), 0, []
    if which := KILL_BONUSES.get(affinity):
        shift = blow.work(which)
        bonus, explained = shift.total, blow.explained(which, shift)
    likely, printed = base.total + bonus, table.house.kills_as_printed

    def kills(thrown: tuple[Die, ...]) -> bool:
        return (thrown[0].face <= HUNDRED - likely) == printed

    foresee(dice, lambda: Odds(chance([HUNDRED], kills), secret=secret))
    roll = Roll(dice.roll([HUNDRED], say("check.rolled", who=attacker.name, check=skill.element)))
    figures = {"bonus": bonus, "chance": likely, "threshold": HUNDRED - likely}
    if base.formula.is_usual:
        figures |= dict(zip(("luck", "theirs", "probability"), map(int, base.parts), strict=True))
        summed = note("blow.odds_printed" if printed else "blow.odds", **figures)
    else:
        summed = note("formula.odds_printed" if printed else "formula.odds", sum=whole_sum(base), **figures)
    rolled = hide_figures(note("check.rolled", roll, who=attacker.name, check=skill.element), attacker)
    result = result.noting(rolled, *explained, blow.hidden(summed))
    return (
        result.then(set_hp, victim.id, 0) if kills(roll.dice) else result.noting(note("blow.survived", who=victim.name))
    )
