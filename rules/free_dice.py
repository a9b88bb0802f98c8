"""Dice that belong to no game's rules: `2d6+1`, `d100`, `3d8+d4-2`, `d66`."""

import re
from collections import Counter
from dataclasses import dataclass

from rules.dice import Dice, Roll, modifiers
from rules.frozen import replace
from rules.notes import Note, note
from rules.words import Phrase, Refused, Text, say, signed

MAX_DICE = 50
MAX_SIDES = 1_000
MAX_MODIFIER = 9_999
D66 = 66  # not one die of 66 sides, but two d6 read as tens and units
D66_RESULTS = tuple(10 * tens + units for tens in range(1, 7) for units in range(1, 7))
TERM = re.compile(r"(?:\+?([0-9]{1,6})?d([0-9]{1,6}|%))|([-+]?[0-9]{1,6})")


@dataclass(frozen=True)
class Handful:
    sides: tuple[int, ...]
    modifier: int = 0


def parse(typed: str) -> Handful:
    text = re.sub(r"\s*([-+])\s*", r"\1", re.sub("[−–]", "-", typed.lower())).strip()
    terms = [TERM.fullmatch(part) for part in re.findall(r"[-+]?[^-+]*", text)[:-1]]
    found = [term for term in terms if term]
    dice = [(int(term[1] or 1), 100 if term[2] == "%" else int(term[2])) for term in found if term[2]]
    if not dice or len(found) < len(terms):
        raise Refused("refused.not_dice", about="dice")
    modifier, counts = sum(int(term[3] or 0) for term in found), [count for count, _sides in dice]
    fair = all(2 <= sides <= MAX_SIDES for _count, sides in dice)
    if not fair or not all(counts) or sum(counts) > MAX_DICE or abs(modifier) > MAX_MODIFIER:
        raise Refused("refused.dice_limits", about="dice", dice=MAX_DICE, sides=MAX_SIDES, modifier=MAX_MODIFIER)
    return Handful(tuple(sides for count, sides in dice for _ in range(count)), modifier)


def ways(handful: Handful) -> Counter[int]:
    """In how many ways the dice can make each total."""
    totals = Counter({handful.modifier: 1})
    for sides in handful.sides:
        earlier, totals = totals, Counter()
        for face in D66_RESULTS if sides == D66 else range(1, sides + 1):
            for total, count in earlier.items():
                totals[total + face] += count
    return totals


def notation(handful: Handful) -> str:
    dice = "+".join(f"{count if count > 1 else ''}d{sides}" for sides, count in Counter(handful.sides).items())
    return dice + (signed(handful.modifier) if handful.modifier else "")


def throw(handful: Handful, dice: Dice, purpose: Phrase) -> Roll:
    thrown = iter(
        dice.roll([one for sides in handful.sides for one in ((6, 6) if sides == D66 else (sides,))], purpose)
    )
    read = []
    for sides in handful.sides:
        if sides == D66:
            read.append(replace(next(thrown), label=say("die.tens"), worth=10))
            read.append(replace(next(thrown), label=say("die.units")))
        else:
            read.append(next(thrown))
    return Roll(tuple(read), modifiers((handful.modifier, say("reason.situation"))))


def roll(who: Text, handful: Handful, purpose: str, dice: Dice) -> Note:
    rolled = throw(handful, dice, say("check.bare", who=who))
    return note("check.rolled" if purpose else "check.bare", rolled, who=who, check=purpose)
