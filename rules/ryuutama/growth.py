"""Experience and levels (R82)."""

from bisect import bisect_right
from collections.abc import Sequence

LEVEL_XP = (0, 100, 600, 1_200, 2_000, 3_000, 4_200, 5_800, 7_500, 10_000)
TOPOGRAPHY_XP = ((15, 500), (11, 300), (8, 200), (0, 100))
XP_A_BLESSING = 50
XP_A_MONSTER_LEVEL = 10


def level_for(xp: int) -> int:
    return bisect_right(LEVEL_XP, xp)


def xp_for(level: int) -> int:
    return LEVEL_XP[level - 1]


def experience(xp: int, topographies: Sequence[int], blessings: int, monster_levels: Sequence[int]) -> int:
    """The total after an adventure: its hardest topography, its blessings and its highest monster."""
    travel = next(award for least, award in TOPOGRAPHY_XP if max(topographies) >= least) if topographies else 0
    return xp + travel + XP_A_BLESSING * blessings + XP_A_MONSTER_LEVEL * max(monster_levels, default=0)
