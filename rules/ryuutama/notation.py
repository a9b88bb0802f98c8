"""What players type: `FUE+DES:8`, `str + dex +1 : 8`, or bare dice such as `d8+d6`, `2d6` and `INT:8+ESP:6` (R7)."""

import re
from dataclasses import dataclass
from functools import lru_cache

from rules.expressions import Pool, parsing
from rules.expressions.tree import bonus_of, plain_sum
from rules.ryuutama.checks import BareDice
from rules.ryuutama.tables import MONSTER_DICE, Stat
from rules.words import Refused, fold

NAMES = {
    **dict.fromkeys(("str", "strength", "fue", "fuerza"), Stat.STR),
    **dict.fromkeys(("dex", "dexterity", "des", "destreza"), Stat.DEX),
    **dict.fromkeys(("int", "intelligence", "inteligencia"), Stat.INT),
    **dict.fromkeys(("spi", "spirit", "esp", "espiritu"), Stat.SPI),
}
LIMIT = 99
NUMBER = "[0-9]{1,6}"
STAT_VALUE = re.compile(rf"\b({'|'.join(NAMES)}):({NUMBER})")
STAT_DICE = dict.fromkeys(NAMES, Pool(1, 0))  # the size is not known until someone rolls


@dataclass(frozen=True)
class StatCheck:
    stats: tuple[Stat, ...]
    modifier: int = 0
    target: int | None = None


def dice_and_bonus(typed: str) -> tuple[list[int | Stat], int]:
    """A sum of dice, stats and numbers. It is all of the language of dice that checks and effects can hold."""
    unreadable = Refused("notation.unreadable", part=typed[:20])
    try:
        expression = parsing.read(typed, STAT_DICE)
    except Refused as refusal:
        if refusal.reason.code == "expression.name":
            raise Refused("notation.unreadable", part=refusal.reason.params["name"]) from None
        raise Refused("notation.count") if refusal.reason.code == "expression.dice_limits" else unreadable from None
    if (terms := plain_sum(expression.root)) is None or expression.label or expression.target is not None:
        raise unreadable
    dice: list[int | Stat] = []
    for pool in expression.pools:
        if pool.count < 1:
            raise Refused("notation.count")
        dice += [NAMES[fold(pool.name)] if pool.name else pool.sides] * pool.count
    return dice, bonus_of(terms)


def require_usual(dice: list[int | Stat]) -> None:
    for size in dice:
        if isinstance(size, int) and size not in MONSTER_DICE:
            raise Refused("notation.die", sides=size)


def parse(typed: str, *, about: str = "notation") -> StatCheck | BareDice:
    try:
        return _parse(typed)
    except Refused as refusal:
        refusal.about = about
        raise


@lru_cache(maxsize=256)
def _parse(typed: str) -> StatCheck | BareDice:
    text = re.sub(r"\s*([-+:])\s*", r"\1", re.sub("[−–]", "-", fold(typed))).strip()
    if lone := STAT_VALUE.fullmatch(text):
        raise Refused("notation.stat", stat=NAMES[lone[1]], value=int(lone[2]))
    target = None
    # In `INT:8+ESP:6` the last number is a die, as the first is; in `FUE+DES:8` it is the target.
    if ":" in (STAT_VALUE.sub("", text) if STAT_VALUE.match(text) else text):
        text, _, number = text.rpartition(":")
        if not re.fullmatch(NUMBER, number) or not 1 <= int(number) <= LIMIT:
            raise Refused("notation.target", high=LIMIT)
        target = int(number)

    dice, modifier = dice_and_bonus(STAT_VALUE.sub(r"d\2", text)) if text else ([], 0)
    if abs(modifier) > LIMIT:
        raise Refused("refused.range", low=-LIMIT, high=LIMIT)
    require_usual(dice)
    stats, sides = [die for die in dice if isinstance(die, Stat)], [die for die in dice if isinstance(die, int)]
    if len(stats) == 2 and not sides:
        return StatCheck(tuple(stats), modifier, target)
    if len(sides) in (1, 2) and not stats:
        return BareDice(tuple(sides), modifier, target)
    raise Refused("notation.count")
