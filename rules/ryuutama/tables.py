"""The game's closed sets and their figures."""

from dataclasses import dataclass
from enum import StrEnum

from rules.lists import OpenEnum


class Stat(StrEnum):
    STR = "str"
    DEX = "dex"
    INT = "int"
    SPI = "spi"


STEPS = (4, 6, 8, 10, 12)
MONSTER_DICE = (2, 4, 6, 8, 10, 12, 20)


class TravellerClass(OpenEnum):
    MINSTREL = "minstrel"
    MERCHANT = "merchant"
    HUNTER = "hunter"
    HEALER = "healer"
    FARMER = "farmer"
    ARTISAN = "artisan"
    NOBLE = "noble"


class Archetype(StrEnum):
    ATTACK = "attack"
    TECHNICAL = "technical"
    MAGIC = "magic"


class Skill(OpenEnum):
    WELL_TRAVELLED = "well_travelled"
    LORE = "lore"
    MUSIC = "music"
    WELL_SPOKEN = "well_spoken"
    ANIMAL_KEEPER = "animal_keeper"
    TRADE = "trade"
    TRACK = "track"
    BUTCHER = "butcher"
    HUNT = "hunt"
    HEAL = "heal"
    FIRST_AID = "first_aid"
    GATHER = "gather"
    ROBUST = "robust"
    SIDE_JOB = "side_job"
    CRAFT = "craft"
    REPAIR = "repair"
    ETIQUETTE = "etiquette"
    LEARNING = "learning"
    WEAPON_TRAINING = "weapon_training"


class Season(StrEnum):
    SPRING = "spring"
    SUMMER = "summer"
    AUTUMN = "autumn"
    WINTER = "winter"


class Role(StrEnum):
    LEADER = "leader"
    GUIDE = "guide"
    CHRONICLER = "chronicler"
    QUARTERMASTER = "quartermaster"


class Condition(OpenEnum):
    INJURED = "injured"
    POISONED = "poisoned"
    SICK = "sick"
    TIRED = "tired"
    DAZED = "dazed"
    SHOCKED = "shocked"


class Terrain(OpenEnum):
    GRASSLAND = "grassland"
    WASTELAND = "wasteland"
    WOODS = "woods"
    HILLS = "hills"
    ROCKY = "rocky"
    DEEP_FOREST = "deep_forest"
    SWAMP = "swamp"
    MOUNTAIN = "mountain"
    DESERT = "desert"
    JUNGLE = "jungle"
    ALPINE = "alpine"


class Weather(OpenEnum):
    CLEAR = "clear"
    CLOUDY = "cloudy"
    RAIN = "rain"
    WIND = "wind"
    MIST = "mist"
    HOT = "hot"
    COLD = "cold"
    HARD_RAIN = "hard_rain"
    SNOW = "snow"
    FOG = "fog"
    DARK = "dark"
    STORM = "storm"
    BLIZZARD = "blizzard"


SUGGESTED_TARGETS = (4, 7, 9, 12, 16, 20)


class Weapon(StrEnum):
    LIGHT_BLADE = "light_blade"
    BLADE = "blade"
    POLEARM = "polearm"
    AXE = "axe"
    BOW = "bow"
    UNARMED = "unarmed"


@dataclass(frozen=True)
class WeaponFigures:
    hit: tuple[Stat, Stat]
    hit_bonus: int
    damage: Stat
    damage_bonus: int
    hands: int


WEAPONS = {
    Weapon.LIGHT_BLADE: WeaponFigures((Stat.DEX, Stat.INT), 1, Stat.INT, -1, hands=1),
    Weapon.BLADE: WeaponFigures((Stat.DEX, Stat.STR), 0, Stat.STR, 0, hands=1),
    Weapon.POLEARM: WeaponFigures((Stat.DEX, Stat.STR), 0, Stat.STR, 1, hands=2),
    Weapon.AXE: WeaponFigures((Stat.STR, Stat.STR), -1, Stat.STR, 0, hands=2),
    Weapon.BOW: WeaponFigures((Stat.INT, Stat.DEX), -2, Stat.DEX, 0, hands=2),
    Weapon.UNARMED: WeaponFigures((Stat.DEX, Stat.STR), 0, Stat.STR, -2, hands=0),
}
NOBLE_WEAPONS = (Weapon.BLADE, Weapon.POLEARM, Weapon.BOW)


@dataclass(frozen=True)
class HouseRules:
    """The settings that the rules name, and each figure that is uncertain or our own. Goods have their catalogue."""

    day_km: int = 30
    conditions_by_name: bool = False
    least_damage: int = 0
    spells_must_exceed: bool = False
    open_figures: bool = False
    suggested_targets: tuple[int, ...] = SUGGESTED_TARGETS
    starting_gold: int = 1_000
    free_grimoire: bool = True
    training_bonus: int = 1
    heal_needs_herb: bool = True
    heal_needs_water: bool = True
    riding_bonus: int = 1
    hardest_ride: int = 8
    favour_total: int = 10
    topography_bands: tuple[int, ...] = (0, 8, 11, 15)
    topography_xp: tuple[int, ...] = (100, 200, 300, 500)
    sale_percent: int = 50
    repair_percent: int = 20
    treatment_price: int = 20
    meal_prices: tuple[int, ...] = (1, 5, 15, 60, 200)
    meal_modifiers: tuple[int, ...] = (-2, -1, 0, 1, 2)
    inn_prices: tuple[int, ...] = (0, 15, 50, 150, 500)
    inn_modifiers: tuple[int, ...] = (-2, -1, 0, 1, 2)
    ryuujin_told: tuple[int, ...] = (0, 1, 3, 7, 12)
    ryuujin_life: tuple[int, ...] = (3, 3, 5, 5, 10)
    ryuujin_blessings: tuple[int, ...] = (1, 1, 2, 3, 4)
    ryuujin_awakenings: tuple[int, ...] = (0, 1, 2, 3, 4)
    ryuujin_artefacts: tuple[int, ...] = (1, 1, 1, 2, 2)


DEFAULT_RULES = HouseRules()
