"""The game's closed sets, and the defaults of our own that a GM can change."""

from dataclasses import dataclass, field
from enum import StrEnum

from rules.words import Phrase, Text


class Stat(StrEnum):
    STRENGTH = "strength"
    MAGIC = "magic"
    ENDURANCE = "endurance"
    AGILITY = "agility"
    LUCK = "luck"


class Element(StrEnum):
    SLASH = "slash"
    STRIKE = "strike"
    PIERCE = "pierce"
    FIRE = "fire"
    ICE = "ice"
    ELECTRICITY = "electricity"
    WIND = "wind"
    LIGHT = "light"
    DARK = "dark"
    ALMIGHTY = "almighty"


PHYSICAL = (Element.SLASH, Element.STRIKE, Element.PIERCE)
FATAL = (Element.LIGHT, Element.DARK)
VARYING = tuple(element for element in Element if element is not Element.ALMIGHTY)  # P20


class Affinity(StrEnum):
    WEAK = "weak"
    NORMAL = "normal"
    RESISTANT = "resistant"
    NULL = "null"
    ABSORB = "absorb"
    REPEL = "repel"


STOPPING = (Affinity.NULL, Affinity.ABSORB, Affinity.REPEL)


class Stance(StrEnum):
    UP = "up"
    DOWN = "down"
    DIZZY = "dizzy"


class Ailment(StrEnum):
    FEAR = "fear"
    POISON = "poison"
    RAGE = "rage"
    CONFUSION = "confusion"
    ENERVATION = "enervation"
    FATIGUE = "fatigue"
    SILENCE = "silence"


class Arcana(StrEnum):
    FOOL = "fool"
    MAGICIAN = "magician"
    PRIESTESS = "priestess"
    EMPRESS = "empress"
    EMPEROR = "emperor"
    HIEROPHANT = "hierophant"
    LOVERS = "lovers"
    CHARIOT = "chariot"
    STRENGTH = "strength"
    HERMIT = "hermit"
    FORTUNE = "fortune"
    JUSTICE = "justice"
    HANGED_MAN = "hanged_man"
    DEATH = "death"
    TEMPERANCE = "temperance"
    DEVIL = "devil"
    TOWER = "tower"
    STAR = "star"
    MOON = "moon"
    SUN = "sun"
    JUDGEMENT = "judgement"


class Formula(StrEnum):
    SKILL_HIT = "skill_hit"
    DODGE = "dodge"
    WEAPON_HIT = "weapon_hit"
    WEAPON_NEEDS = "weapon_needs"
    PHYSICAL_DAMAGE = "physical_damage"
    MAGIC_DAMAGE = "magic_damage"
    CRITICAL = "critical"
    CRITICAL_NEEDS = "critical_needs"
    CRITICAL_FACTOR = "critical_factor"
    KILL = "kill"
    KILL_WEAK = "kill_weak"
    KILL_RESISTANT = "kill_resistant"
    MAX_HP = "max_hp"
    MAX_SP = "max_sp"
    WEAK = "weak"
    NORMAL = "normal"
    RESISTANT = "resistant"
    NULL = "null"
    ABSORB = "absorb"
    REPEL = "repel"


POINTS_A_LEVEL = 3
MAX_FIGURE = 999
MAX_LEVEL = 99
USUAL_ATTRIBUTES = tuple(Phrase(f"attribute.{name}") for name in ("athletics", "charm", "courage", "knowledge", "wits"))


@dataclass(frozen=True)
class HouseRules:
    attributes: tuple[Text, ...] = USUAL_ATTRIBUTES
    kills_as_printed: bool = False
    show_damage: bool = False
    party_wins_ties: bool = True
    attribute_points: int = 15
    stat_points: int = 25
    starting_skills: int = 2
    skills_a_level: int = 1
    xp_step: int = 50
    enemy_xp: int = 20
    ailment_chance: int = 70
    revival_percent: int = 50
    leaving_percent: int = 100
    formulas: dict[Formula, str] = field(default_factory=dict)  # only those that differ from their defaults
