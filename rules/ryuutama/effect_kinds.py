"""What an effect can do, and the kinds of damage and of roll that it can name."""

from enum import StrEnum

from rules.effects import Span
from rules.words import say


class EffectKind(StrEnum):
    DAMAGE = "damage"
    PIERCING = "piercing"
    DRAIN = "drain"
    DROP = "drop"
    HEAL = "heal"
    RESTORE = "restore"
    REVIVE = "revive"
    AFFLICT = "afflict"
    CURE = "cure"
    WAKE = "wake"
    REROLL = "reroll"
    TURNS = "turns"
    REVEAL = "reveal"
    CORRODE = "corrode"
    XP = "xp"
    SUSPEND = "suspend"
    STAT = "stat"
    SURGE = "surge"
    ROLL = "roll"
    LUCK = "luck"
    BEST = "best"
    MAX_HP = "max_hp"
    MAX_MP = "max_mp"
    VIGOUR = "vigour"
    CAPACITY = "capacity"
    DEFENCE = "defence"
    DODGE = "dodge"
    IMMUNE = "immune"
    RESIST = "resist"
    WEAK = "weak"
    WARD = "ward"
    ENDURE = "endure"
    PARRY = "parry"
    ELEMENT = "element"
    ATTACKS = "attacks"
    SILENCE = "silence"
    SLEEP = "sleep"
    STUN = "stun"
    CONFUSE = "confuse"
    ESCAPE = "escape"
    TRAP = "trap"
    SUMMON = "summon"
    MAKE = "make"
    SPOIL = "spoil"
    OBJECTS = "objects"
    SMASH = "smash"
    WEATHER = "weather"
    DISTANCE = "distance"


def _kinds(names: str) -> frozenset[EffectKind]:
    return frozenset(map(EffectKind, names.split()))


OF_POINTS = _kinds("damage piercing drain heal restore revive")  # their amount may be a share of a maximum
MEASURED = OF_POINTS | _kinds("turns summon make spoil objects smash")  # their amount may be rolled
MODIFYING = _kinds("stat roll max_hp max_mp vigour capacity defence attacks distance")
LASTING = MODIFYING | _kinds(
    "suspend surge luck best dodge immune resist weak ward endure parry element silence sleep stun confuse escape trap"
)
HARMFUL = _kinds("damage piercing drain drop afflict corrode weak silence sleep stun confuse trap")
HELPLESS = _kinds("sleep stun")  # whoever is under one takes no turns, and makes no checks
WORLDLY = _kinds("summon make spoil objects smash weather distance")  # they happen once, however many the targets are
NAMING = _kinds("summon make objects")
SUPPLY_NAMES = tuple(say(f"item_kind.{kind}") for kind in ("ration", "water", "delicious_ration", "animal_feed"))
HELD = (Span.WORN, Span.CARRIED)


class DamageKind(StrEnum):
    """A weapon's damage is physical and a spell's is magic, as well as being of any other kind that it is given."""

    PHYSICAL = "physical"
    MAGIC = "magic"
    FIRE = "fire"
    FROST = "frost"
    LIGHTNING = "lightning"
    WATER = "water"
    EARTH = "earth"
    WIND = "wind"
    ACID = "acid"
    LIGHT = "light"
    SHADOW = "shadow"


class RollKind(StrEnum):
    """`ANY` is every check, which damage is not. `JOURNEY` is march, direction and camp."""

    ANY = "any"
    HIT = "hit"
    DAMAGE = "damage"
    INITIATIVE = "initiative"
    HEALTH = "health"
    JOURNEY = "journey"
    MARCH = "march"
    DIRECTION = "direction"
    CAMP = "camp"
    FORAGE = "forage"
    MAGIC = "magic"
    SKILL = "skill"
    NEGOTIATION = "negotiation"
    SAVE = "save"


JOURNEY_CHECKS = (RollKind.MARCH, RollKind.DIRECTION, RollKind.CAMP)
