"""Dice that belong to no game's rules, and the favourite ones that a sheet keeps."""

from fractions import Fraction
from functools import lru_cache
from typing import Any

from rules import expressions
from rules.dice import Dice, Favourite
from rules.expressions import Expression, Names, NoOdds
from rules.frozen import replace
from rules.notes import Note, Result, note
from rules.odds import Odds, foresee
from rules.words import Refused, Text, name_key, say

MAX_FAVOURITES = 12
_parse_without_names = lru_cache(maxsize=256)(expressions.parse)


def parse(typed: str, names: Names | None = None) -> Expression:
    """An expression that has some dice."""
    expression = expressions.parse(typed, names) if names else _parse_without_names(typed)
    if not expression.pools:
        raise Refused("refused.not_dice", about="dice")
    return expression


def odds(expression: Expression) -> Odds:
    try:
        ways = expressions.ways(expression)
    except NoOdds as why:
        return Odds(remark=why.reason)
    target = expression.target
    success = None if target is None else Fraction(sum(n for total, n in ways.items() if total >= target), ways.total())
    return Odds(success, ways=tuple(sorted(ways.items())))


def roll(who: Text, expression: Expression, purpose: str, dice: Dice) -> Note:
    foresee(dice, lambda: odds(expression))
    rolled = expressions.roll(expression, dice, say("check.bare", who=who))
    purpose = " · ".join(filter(None, dict.fromkeys((purpose, expression.label))))
    return note("check.rolled" if purpose else "check.bare", rolled, who=who, check=purpose)


def favourite(sheet: Any, name: str) -> Favourite:
    found: Favourite | None = next((one for one in sheet.favourite_rolls if one.name == name), None)
    if found is None:
        raise Refused("favourite.gone")
    return found


def save_favourite(table: Any, sheet: Any, new: Favourite) -> Result[Any]:
    """It replaces any favourite of the same name."""
    rolls = {name_key(one.name): one for one in (*sheet.favourite_rolls, new)}
    if len(rolls) > MAX_FAVOURITES:
        raise Refused("favourite.too_many", most=MAX_FAVOURITES)
    saved = note("favourite.saved", who=sheet.name, name=new.name, dice=new.dice)
    return Result.of(table.with_character(replace(sheet, favourite_rolls=tuple(rolls.values()))), saved)


def remove_favourite(table: Any, sheet: Any, name: str) -> Result[Any]:
    old = favourite(sheet, name)
    rolls = tuple(one for one in sheet.favourite_rolls if one != old)
    removed = note("favourite.removed", who=sheet.name, name=old.name, dice=old.dice)
    return Result.of(table.with_character(replace(sheet, favourite_rolls=rolls)), removed)
