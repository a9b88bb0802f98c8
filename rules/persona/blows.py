"""One attack on one target: hitting, damage, criticals, affinities and instant kills (P21–P26, P34)."""

from decimal import Decimal
from fractions import Fraction
from math import floor, prod

from rules.dice import Dice, Die, Outcome, Roll, modifiers
from rules.frozen import replace
from rules.notes import Result, note
from rules.odds import NEVER, Odds, chance, foresee
from rules.persona import ailments, knowledge
from rules.persona.fighters import Fighter, Foe, Skill, Weapon
from rules.persona.knowledge import hide_figures
from rules.persona.state import Table
from rules.persona.tables import PHYSICAL, STOPPING, Affinity, Ailment, Element, Stat
from rules.persona.vitals import knock_down, set_hp
from rules.words import Param, Text, say, term

HUNDRED = 100
DUEL = (20, 10)  # the dice of a skill, and of the dodge
DOUBLE, HALF = Fraction(2), Fraction(1, 2)
FACTORS = {Affinity.WEAK: DOUBLE, Affinity.RESISTANT: HALF}
KILL_BONUS = {Affinity.WEAK: 30, Affinity.RESISTANT: -20}
AFFINITY_NOTES = {
    Affinity.WEAK: "blow.weak",
    Affinity.NORMAL: "blow.normal",
    Affinity.RESISTANT: "blow.resistant",
    Affinity.NULL: "blow.null",
    Affinity.ABSORB: "blow.absorb",
    Affinity.REPEL: "blow.repel",
}


def plain(number: Decimal | Fraction) -> Text:
    """A number with at most two decimal places, as text with the decimal mark of the reader's language."""
    whole, _point, part = f"{float(number):.2f}".rstrip("0").replace("-", "−").partition(".")
    return say("value.decimal", whole=whole, part=part) if part else whole


def _throw(dice: Dice, sides: int, who: Fighter, purpose: Text) -> tuple[Die, ...]:
    return dice.roll([sides], say("check.rolled", who=who.name, check=purpose))


def _own(fighter: Fighter, stat: Stat) -> tuple[int, Text]:
    return fighter.stat(stat), term(stat)


def _against(fighter: Fighter, stat: Stat) -> tuple[int, Text]:
    return -fighter.stat(stat), say("value.owned", item=stat, who=fighter.name)


def _reaching_100(roll: Roll) -> Roll:
    return replace(roll, target=HUNDRED, outcome=Outcome.SUCCESS if roll.total >= HUNDRED else Outcome.FAILURE)


def _aim(attacker: Fighter, victim: Fighter, thrown: tuple[Die, ...]) -> tuple[Roll, int]:
    """The roll to hit with a weapon, and its total less the victim's agility, which must reach 100."""
    roll = Roll(thrown, modifiers((attacker.weapon.accuracy, say("blow.accuracy")), _own(attacker, Stat.AGILITY)))
    return roll, roll.total - victim.stat(Stat.AGILITY)


def _quickness(fighter: Fighter, thrown: tuple[Die, ...]) -> Roll:
    return Roll(thrown, modifiers(_own(fighter, Stat.AGILITY)))


def _dodges(attack: Roll, dodge: Roll) -> bool:
    return dodge.total > attack.total


def _luck(attacker: Fighter, victim: Fighter, thrown: tuple[Die, ...]) -> Roll:
    return _reaching_100(Roll(thrown, modifiers(_own(attacker, Stat.LUCK), _against(victim, Stat.LUCK))))


def _physical(means: Weapon | Skill) -> bool:
    return isinstance(means, Weapon) or means.element in PHYSICAL


def _stopped(victim: Fighter, means: Weapon | Skill) -> bool:
    return means.element is not None and victim.affinity(means.element) in STOPPING


def _odds(attacker: Fighter, victim: Fighter, means: Weapon | Skill) -> Odds:
    """The odds of hitting, and of hitting critically."""
    if isinstance(means, Weapon):
        hits = chance([HUNDRED], lambda thrown: _aim(attacker, victim, thrown)[1] >= HUNDRED)
    else:
        hits = 1 - chance(DUEL, lambda pair: _dodges(_quickness(attacker, pair[:1]), _quickness(victim, pair[1:])))
    lucky = NEVER if _stopped(victim, means) else chance([HUNDRED], lambda d: _luck(attacker, victim, d).succeeded)
    return Odds(hits, hits * lucky if _physical(means) else None, secret=knowledge.any_foe(attacker, victim))


def with_weapon(table: Table, who: str, target: str, dice: Dice, *, sure: bool = False) -> Result[Table]:
    """Attack with the weapon. A `sure` blow hits without a roll, and its hit is not announced.

    Of the roll to hit, players see only a hero's own part, without the enemy's agility.
    """
    attacker, victim = table.fighter(who), table.fighter(target)
    weapon, result = attacker.weapon, Result.of(table)
    if not sure:
        foresee(dice, lambda: _odds(attacker, victim, weapon))
        check, agility = say("check.hit"), victim.stat(Stat.AGILITY)
        roll, total = _aim(attacker, victim, _throw(dice, HUNDRED, attacker, check))
        result = result.noting(
            hide_figures(note("check.rolled", roll, who=attacker.name, check=check), attacker),
            hide_figures(
                note("blow.aim", own=roll.total, who=victim.name, agility=agility, total=total), attacker, victim
            ),
        )
        if total < HUNDRED:
            return result.noting(note("blow.missed", who=victim.name))
    return result.then(_deal_damage, who, target, weapon, dice, quietly=sure)


def with_skill(table: Table, who: str, target: str, skill: Skill, dice: Dice) -> Result[Table]:
    if skill.kills:
        return _kill(table, who, target, skill, dice)
    attacker, victim = table.fighter(who), table.fighter(target)
    foresee(dice, lambda: _odds(attacker, victim, skill))
    notes, rolls = [], []
    for fighter, sides, check in zip((attacker, victim), DUEL, (say("check.hit"), say("check.dodge")), strict=True):
        rolls.append(_quickness(fighter, _throw(dice, sides, fighter, check)))
        notes.append(hide_figures(note("check.rolled", rolls[-1], who=fighter.name, check=check), fighter))
    if _dodges(*rolls):
        return Result.of(table, *notes, note("blow.dodged", who=victim.name))
    result = Result.of(table, *notes).then(_deal_damage, who, target, skill, dice)
    return result if _stopped(victim, skill) else result.then(ailments.inflict, who, target, skill, dice)


def _apply_affinity(
    table: Table, who: str, target: str, element: Element, *, quietly: bool
) -> tuple[Result[Table], Fighter, Affinity]:
    """Apply the target's affinity, and return who takes the attack in the end and with what affinity.

    A repelled attack goes back to the attacker, and does nothing if repelled again. `quietly` logs no normal affinity.
    """
    result = Result.of(table)
    for victim in (table.fighter(target), table.fighter(who)):
        affinity = victim.affinity(element)
        result = result.becoming(knowledge.learn(result.state, victim, [element]))
        if affinity is not Affinity.NORMAL or not quietly:
            result = result.noting(note(AFFINITY_NOTES[affinity], who=victim.name, element=element))
        if affinity is not Affinity.REPEL:
            return result, victim, affinity
    return result.noting(note("blow.harmless")), victim, Affinity.NULL


def _deal_damage(
    table: Table, who: str, target: str, means: Weapon | Skill, dice: Dice, *, quietly: bool = False
) -> Result[Table]:
    """Deal the damage of an attack that has hit. It is rounded down once, after every doubling and halving."""
    assert means.element is not None
    attacker, aimed_at = table.fighter(who), table.fighter(target)
    result, victim, affinity = _apply_affinity(table, who, target, means.element, quietly=quietly)
    if affinity is Affinity.NULL:
        return result
    physical = _physical(means)
    stat, [die] = Stat.STRENGTH if physical else Stat.MAGIC, _throw(dice, 10, attacker, say("check.damage"))
    power, endurance = attacker.stat(stat), aimed_at.stat(Stat.ENDURANCE)
    raw = (power - endurance) * Fraction(means.multiplier) + die.face
    base = max(raw, Fraction(0))
    wounding, critical = victim is aimed_at and affinity is not Affinity.ABSORB, False
    if physical and wounding:
        roll = _luck(attacker, victim, _throw(dice, HUNDRED, attacker, term(Outcome.CRITICAL)))
        critical = roll.succeeded
        # Without a verdict of its own, it would read "critical failure".
        roll = replace(roll, verdict=say("value.yes" if critical else "value.no"))
        rolled = note("check.rolled", roll, who=attacker.name, check=Outcome.CRITICAL)
        result = result.noting(hide_figures(rolled, attacker, victim), *[note("blow.critical")] * critical)
    weary = wounding and Ailment.FATIGUE in victim.ailments and type(victim) is not type(attacker)
    factors = [
        (factor, reason)
        for applies, factor, reason in (
            (affinity in FACTORS, FACTORS.get(affinity, DOUBLE), term(affinity)),
            (critical, DOUBLE, term(Outcome.CRITICAL)),
            (Ailment.POISON in attacker.ailments, HALF, term(Ailment.POISON)),
            (weary, DOUBLE, term(Ailment.FATIGUE)),
        )
        if applies
    ]
    damage = floor(base * prod(factor for factor, _reason in factors))
    figures: dict[str, Param] = {
        "power": power,
        "endurance": endurance,
        "multiplier": plain(means.multiplier),
        "die": die.face,
    }
    summed = [note("blow.base", Roll((die,)) if die.by_hand else None, stat=stat, base=plain(raw), **figures)]
    if raw < 0:
        summed.append(note("blow.floor"))
    elif factors or damage != base:
        scaled = tuple(say("blow.factor", factor=plain(factor), reason=reason) for factor, reason in factors)
        summed.append(note("blow.scaled", factors=scaled or say("blow.rounded"), damage=damage))
    result = result.noting(*(hide_figures(line, attacker, aimed_at) for line in summed))
    if affinity is Affinity.ABSORB:
        return result.then(set_hp, victim.id, victim.hp + damage)
    if table.house.show_damage and isinstance(victim, Foe):
        result = result.noting(note("blow.dealt", who=victim.name, damage=damage))
    elif not damage and not isinstance(victim, Foe):
        result = result.noting(note("attack.unharmed", who=victim.name))
    result = result.then(set_hp, victim.id, victim.hp - damage)
    return result.then(knock_down, victim.id) if critical or affinity is Affinity.WEAK else result


def _kill(table: Table, who: str, target: str, skill: Skill, dice: Dice) -> Result[Table]:
    """Make a light or dark attack, which kills or does nothing.

    If it is repelled, it is rolled against the attacker, with the two fighters' luck swapped.
    """
    assert skill.element is not None
    attacker, aimed_at = table.fighter(who), table.fighter(target)
    result, victim, affinity = _apply_affinity(table, who, target, skill.element, quietly=True)  # it may yet do nothing
    secret = knowledge.any_foe(attacker, aimed_at)
    if _stopped(aimed_at, skill):
        foresee(dice, lambda: Odds(NEVER, secret=secret))
    if affinity in (Affinity.NULL, Affinity.ABSORB):
        return result
    luck, theirs = (f.stat(Stat.LUCK) for f in (attacker if victim is aimed_at else aimed_at, victim))
    bonus = KILL_BONUS.get(affinity, 0)
    likely, printed = luck - theirs + skill.probability + bonus, table.house.kills_as_printed

    def kills(thrown: tuple[Die, ...]) -> bool:
        return (thrown[0].face <= HUNDRED - likely) == printed

    foresee(dice, lambda: Odds(chance([HUNDRED], kills), secret=secret))
    roll = Roll(_throw(dice, HUNDRED, attacker, term(skill.element)))
    figures = {"luck": luck, "theirs": theirs, "probability": skill.probability, "bonus": bonus, "chance": likely}
    summed = note("blow.odds_printed" if printed else "blow.odds", threshold=HUNDRED - likely, **figures)
    result = result.noting(
        hide_figures(note("check.rolled", roll, who=attacker.name, check=skill.element), attacker),
        hide_figures(summed, attacker, aimed_at),
    )
    return (
        result.then(set_hp, victim.id, 0) if kills(roll.dice) else result.noting(note("blow.survived", who=victim.name))
    )
