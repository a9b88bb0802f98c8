"""What players type: `FUE+DES:8`, `str + dex +1 : 8`, or bare dice such as `d8+d6`, `2d6` and `INT:8+ESP:6` (R7)."""

import re
from dataclasses import dataclass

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
STAT_VALUE = re.compile(rf"({'|'.join(NAMES)}):({NUMBER})")
DIE = re.compile(rf"({NUMBER})?d({NUMBER})")


@dataclass(frozen=True)
class StatCheck:
    stats: tuple[Stat, ...]
    modifier: int = 0
    target: int | None = None


def parse(typed: str, *, about: str = "notation") -> StatCheck | BareDice:
    try:
        return _parse(typed)
    except Refused as refusal:
        refusal.about = about
        raise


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

    stats: list[Stat] = []
    sides: list[int] = []
    modifier = 0
    for signed in re.findall(r"[-+]?[^-+]*", text)[:-1]:
        part = signed.removeprefix("+")
        if re.fullmatch(f"-?{NUMBER}", part):
            modifier += int(part)
        elif part in NAMES:
            stats.append(NAMES[part])
        elif value := STAT_VALUE.fullmatch(part):
            sides.append(int(value[2]))
        elif (dice := DIE.fullmatch(part)) and dice[1] in (None, "1", "2"):
            sides += [int(dice[2])] * int(dice[1] or 1)
        elif dice:
            raise Refused("notation.count")
        else:
            raise Refused("notation.unreadable", part=(part or typed)[:20])
    if abs(modifier) > LIMIT:
        raise Refused("refused.range", low=-LIMIT, high=LIMIT)
    for size in sides:
        if size not in MONSTER_DICE:
            raise Refused("notation.die", sides=size)
    if len(stats) == 2 and not sides:
        return StatCheck(tuple(stats), modifier, target)
    if len(sides) in (1, 2) and not stats:
        return BareDice(tuple(sides), modifier, target)
    raise Refused("notation.count")
