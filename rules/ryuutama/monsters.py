"""A monster's sheet."""

from dataclasses import dataclass
from enum import StrEnum

from rules.ryuutama.effects import Effect, Reach, Spread
from rules.ryuutama.tables import Condition, Season, Stat, Terrain
from rules.words import Text


class Trigger(StrEnum):
    """When a monster's ability has its effects."""

    ACTION = "action"
    HIT = "hit"
    CRITICAL = "critical"


class PictureShown(StrEnum):
    """When the players see a monster's picture."""

    RECOGNISED = "recognised"
    AT_ONCE = "at_once"
    NEVER = "never"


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
    effects: tuple[Effect, ...] = ()
    trigger: Trigger = Trigger.ACTION
    ability_cost: int = 0
    reach: Reach = Reach.NEAR_AREA
    spread: Spread = Spread.ONE
    picture: str = ""
    picture_shown: PictureShown = PictureShown.RECOGNISED
    more_habitats: tuple[Terrain, ...] = ()
    everywhere: bool = False  # every terrain is its habitat, even one that is added later

    @property
    def habitats(self) -> tuple[Terrain, ...]:
        return (self.habitat, *self.more_habitats) if self.habitat else ()
