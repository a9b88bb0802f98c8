"""What an outcome or an effect can ask about a throw, as `roll.<fact>`."""

from collections import Counter
from collections.abc import Callable, Iterable
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

from rules.expressions.rolling import Face


class Fact(StrEnum):
    TOTAL = "total"
    TARGET = "target"  # or the total of the opposing roll
    MARGIN = "margin"  # the total less the target
    NATURAL = "natural"  # the dice that are kept, with nothing added
    HIGHEST = "highest"
    LOWEST = "lowest"
    MATCHING = "matching"  # the most kept dice that show one face: 2 for doubles
    ONES = "ones"  # these six also read dropped dice
    TOPS = "tops"
    WATCHED = "watched"
    DICE = "dice"
    FIRST = "first"
    SECOND = "second"
    TENS = "tens"  # the digits of the natural result
    UNITS = "units"
    BEATEN = "beaten"  # how many opposing dice the total is above
    OPPOSING_MATCHING = "opposing_matching"


FACTS = {f"roll.{fact}": fact for fact in Fact}
Numbers = tuple[int, ...]


class Tally(NamedTuple):
    """The least that must be remembered of some dice. Odds are counted over tallies, and not over every throw."""

    kept_only: bool
    read: Callable[[Face], int]
    shorten: Callable[[Numbers], Numbers]


def _added(numbers: Numbers) -> Numbers:
    return (sum(numbers),)


SUM = Tally(True, lambda face: face.value, _added)
FACES = Tally(True, lambda face: face.value, lambda numbers: tuple(sorted(numbers)))
FIRST_TWO = Tally(False, lambda face: face.value, lambda numbers: numbers[:2])
_OWN_TALLIES = {
    Fact.NATURAL: SUM,
    Fact.TENS: SUM,
    Fact.UNITS: SUM,
    Fact.HIGHEST: Tally(True, lambda face: face.value, lambda numbers: (max(numbers),)),
    Fact.LOWEST: Tally(True, lambda face: face.value, lambda numbers: (min(numbers),)),
    Fact.MATCHING: FACES,
    Fact.ONES: Tally(False, lambda face: face.value == 1, _added),
    Fact.TOPS: Tally(False, lambda face: face.value == face.top, _added),
    Fact.DICE: Tally(False, lambda face: 1, _added),
    Fact.FIRST: FIRST_TWO,
    Fact.SECOND: FIRST_TWO,
}
OPPOSING_TALLIES = {Fact.BEATEN: FACES, Fact.OPPOSING_MATCHING: FACES}
NEED_TARGET = (Fact.TARGET, Fact.MARGIN, *OPPOSING_TALLIES)


@lru_cache(maxsize=256)
def own_tallies(watched: int) -> dict[Fact, Tally]:
    return _OWN_TALLIES | {Fact.WATCHED: Tally(False, lambda face: face.value == watched, _added)}


class Throw(NamedTuple):
    total: int
    tallies: dict[Tally, Numbers]


def tallied(tally: Tally, faces: Iterable[Face]) -> Numbers:
    numbers = tuple(tally.read(face) for face in faces if face.kept or not tally.kept_only)
    return tally.shorten(numbers) if numbers else ()


def throw(total: int, faces: list[Face], watched: int) -> Throw:
    return Throw(total, {tally: tallied(tally, faces) for tally in set(own_tallies(watched).values())})


def read(fact: Fact, ours: Throw, theirs: Throw, watched: int) -> int:
    match fact:
        case Fact.TOTAL:
            return ours.total
        case Fact.TARGET:
            return theirs.total
        case Fact.MARGIN:
            return ours.total - theirs.total
    numbers = theirs.tallies[FACES] if fact in OPPOSING_TALLIES else ours.tallies[own_tallies(watched)[fact]]
    if not numbers:
        return 0
    match fact:
        case Fact.BEATEN:
            return sum(ours.total > face for face in numbers)
        case Fact.MATCHING | Fact.OPPOSING_MATCHING:
            return max(Counter(numbers).values())
        case Fact.SECOND:
            return sum(numbers[1:])
        case Fact.TENS:
            return numbers[0] // 10 % 10
        case Fact.UNITS:
            return numbers[0] % 10
    return numbers[0]
