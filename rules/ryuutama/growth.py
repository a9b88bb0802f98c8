"""Experience and levels (R82)."""

from bisect import bisect_right
from collections.abc import Sequence

from rules.ryuutama.tables import HouseRules

LEVEL_XP = (0, 100, 600, 1_200, 2_000, 3_000, 4_200, 5_800, 7_500, 10_000)
MAX_XP = 999_999
XP_A_BLESSING = 50
XP_A_MONSTER_LEVEL = 10


def level_for(xp: int) -> int:
    return bisect_right(LEVEL_XP, xp)


def xp_for(level: int) -> int:
    return LEVEL_XP[level - 1]


def next_xp(xp: int) -> int | None:
    """The total at which the next level comes, if there is one."""
    return next((needed for needed in LEVEL_XP if needed > xp), None)


def awards(
    house: HouseRules, topographies: Sequence[int], blessings: int, monster_levels: Sequence[int]
) -> tuple[int, int, int]:
    """An adventure's XP for its hardest topography, for its blessings, and for its highest monster."""
    band = bisect_right(house.topography_bands, max(topographies, default=-1))
    travel = house.topography_xp[band - 1] if band else 0
    return travel, XP_A_BLESSING * blessings, XP_A_MONSTER_LEVEL * max(monster_levels, default=0)
