"""Dice that belong to no game's rules: `2d6+1`, `d100`, `3d8+d4-2`."""

import re
from dataclasses import dataclass

from rules.dice import Dice, Roll, modifiers
from rules.notes import Note, note
from rules.words import Refused, Text, say

MAX_DICE = 50
MAX_SIDES = 1_000
MAX_MODIFIER = 9_999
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


def roll(who: Text, handful: Handful, purpose: str, dice: Dice) -> Note:
    thrown = dice.roll(handful.sides, say("check.bare", who=who))
    rolled = Roll(thrown, modifiers((handful.modifier, say("reason.situation"))))
    return note("check.rolled" if purpose else "check.bare", rolled, who=who, check=purpose)
