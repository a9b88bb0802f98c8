"""Shares and quantiles of a forecast's runs, with how far to trust them."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import ceil, floor, sqrt

from campaign.core.percentages import percent, with_sign

Z = 1.96  # for an interval that holds the truth 19 times in 20


@dataclass(frozen=True)
class Share:
    count: int
    of: int

    def __str__(self) -> str:
        return percent(Fraction(self.count, self.of))

    @property
    def value(self) -> float:
        return self.count / self.of

    @property
    def bounds(self) -> tuple[float, float]:
        """Wilson's interval, which is honest about what never happened in the runs."""
        middle = (self.count + Z**2 / 2) / (self.of + Z**2)
        half = Z * sqrt(self.count * (self.of - self.count) / self.of + Z**2 / 4) / (self.of + Z**2)
        return max(middle - half, 0), min(middle + half, 1)

    @property
    def interval(self) -> str:
        low, high = (round(100 * bound, 6) for bound in self.bounds)
        return with_sign(f"{floor(low)}–{ceil(high)}")


def share(flags: Sequence[object]) -> Share:
    return Share(sum(map(bool, flags)), len(flags))


def margin(runs: int) -> int:
    """In percentage points, at its widest."""
    return ceil(50 * Z / sqrt(runs + Z**2))


def enough(values: Sequence[int], times: int, out_of: int) -> int:
    """The least value that is not exceeded so many times out of so many."""
    return sorted(values)[-(-len(values) * times // out_of) - 1]


@dataclass(frozen=True)
class Bin:
    """How many runs had a value from `low` to `high`, and how many one of at most `high`."""

    low: int
    high: int
    here: Share
    so_far: Share

    @property
    def label(self) -> str:
        return str(self.low) if self.low == self.high else f"{self.low}–{self.high}"


def bins(values: Sequence[int | None], low: int, high: int, most: int) -> list[Bin]:
    """At most `most` of one width, from `low` to `high`. None is a run in which it never happened."""
    counts = Counter(value for value in values if value is not None)
    width, found = ceil((high - low + 1) / most), []
    for start in range(low, high + 1, width):
        end = min(start + width - 1, high)
        here = sum(count for value, count in counts.items() if start <= value <= end)
        so_far = sum(count for value, count in counts.items() if value <= end)
        found.append(Bin(start, end, Share(here, len(values)), Share(so_far, len(values))))
    return found
