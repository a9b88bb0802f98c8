"""A monster's sheet, and the creatures that every new bestiary starts with."""

from dataclasses import dataclass
from enum import StrEnum

from rules.ryuutama.tables import Condition, Stat, Terrain
from rules.words import Phrase, Text


class Season(StrEnum):
    SPRING = "spring"
    SUMMER = "summer"
    AUTUMN = "autumn"
    WINTER = "winter"


@dataclass(frozen=True)
class Monster:
    """The starters' texts are phrases, so each reader gets them in their language until a GM rewrites them."""

    name: Text
    level: int
    stats: dict[Stat, int]
    max_hp: int
    max_mp: int
    health: int
    initiative: int
    hit_dice: tuple[int, int]
    damage_die: int
    hit_bonus: int = 0
    damage_bonus: int = 0
    defence: int = 0
    ranged: bool = False
    description: Text = ""
    ability: Text = ""
    category: Text = ""
    habitat: Terrain | None = None
    season: Season | None = None
    material: Text = ""
    material_price: int = 0
    immunities: tuple[Condition, ...] = ()


# fmt: off
_STARTERS = (
    # code           level  STR DEX INT SPI  HP health init  hit  damage defence  habitat         category
    ("crumb_thief",     1, (2, 6, 4, 2),      5,  4,  6,   (4, 6),   4,  0,  Terrain.GRASSLAND,   "beast"),
    ("thistle_runner",  1, (4, 6, 2, 4),      7,  5,  5,   (4, 6),   4,  0,  Terrain.WASTELAND,   "plant"),
    ("wolf",            2, (6, 6, 4, 4),     10,  6,  6,   (6, 6),   6,  0,  Terrain.WOODS,       "beast"),
    ("slinger",         2, (4, 8, 6, 4),      9,  6,  7,   (6, 6),   4,  0,  Terrain.HILLS,       "folk"),
    ("kettle_toad",     3, (6, 4, 2, 6),     16,  7,  5,   (6, 6),   6,  1,  Terrain.SWAMP,       "beast"),
    ("lantern_moth",    3, (2, 8, 6, 8),     11,  6,  8,   (6, 8),   6,  0,  Terrain.DEEP_FOREST, "spirit"),
    ("moss_boar",       4, (10, 6, 2, 4),    22,  8,  6,   (6, 8),   8,  1,  Terrain.WOODS,       "beast"),
    ("milestone",       5, (10, 2, 4, 8),    26, 10,  4,   (6, 10),  8,  3,  Terrain.ROCKY,       "spirit"),
    ("glass_skate",     6, (8, 10, 4, 6),    24,  9,  9,   (8, 10),  8,  1,  Terrain.DESERT,      "beast"),
    ("bell_vine",       7, (12, 8, 2, 8),    36, 11,  7,   (8, 10), 10,  2,  Terrain.JUNGLE,      "plant"),
    ("thunder_ram",     8, (12, 10, 4, 8),   40, 12,  9,  (10, 10), 12,  2,  Terrain.MOUNTAIN,    "beast"),
    ("frost_shepherd", 10, (20, 8, 10, 12),  60, 14, 10,  (10, 12), 20,  3,  Terrain.ALPINE,      "spirit"),
)
# fmt: on
_RANGED = ("slinger", "lantern_moth")

STARTERS = {
    code: Monster(
        name=Phrase(f"monster.{code}"),
        description=Phrase(f"monster.{code}.description"),
        ability=Phrase(f"monster.{code}.ability"),
        category=Phrase(f"monster_category.{category}"),
        level=level,
        stats=dict(zip(Stat, stats, strict=True)),
        max_hp=hp,
        max_mp=stats[-1] * 2,
        health=health,
        initiative=initiative,
        hit_dice=hit,
        damage_die=damage,
        defence=defence,
        habitat=habitat,
        ranged=code in _RANGED,
    )
    for code, level, stats, hp, health, initiative, hit, damage, defence, habitat, category in _STARTERS
}
