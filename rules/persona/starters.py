"""The skills, weapons, items and enemies that a new campaign starts with. All are our own invention."""

from decimal import Decimal
from typing import Any

from rules.persona.fighters import Enemy, Skill, Use, Weapon
from rules.persona.tables import Affinity, Ailment, Arcana, Element, Stat
from rules.words import Phrase


def _named(code: str) -> Phrase:
    return Phrase(f"shadow.{code}")


def _attack(code: str, element: str, multiplier: str, cost: int, level: int, **more: Any) -> Skill:
    return Skill(_named(code), Use.ATTACK, Element(element), Decimal(multiplier), level=level, **more).costing(cost)


# fmt: off
_AILMENTS = {
    "bad_dream": ("fear", 3), "bitter_pill": ("poison", 1), "taunt": ("rage", 2), "hall_of_mirrors": ("confusion", 4),
    "monday_morning": ("enervation", 4), "all_nighter": ("fatigue", 2), "hush": ("silence", 2),
}
SKILLS = (
    _attack("paper_cut",     "slash",       "1.5",  4, 1),
    _attack("door_slam",     "strike",      "1.5",  4, 1),
    _attack("drawing_pin",   "pierce",      "1.5",  4, 1),
    _attack("match_flare",   "fire",        "1.5",  4, 1),
    _attack("cold_shoulder", "ice",         "1.5",  4, 1),
    _attack("static",        "electricity", "1.5",  4, 1),
    _attack("draught",       "wind",        "1.5",  4, 1),
    _attack("flashbulb",     "light",       "0",    8, 2, probability=30),
    _attack("last_train",    "dark",        "0",    8, 2, probability=30),
    _attack("bonfire_night", "fire",        "1.5", 10, 3, all_targets=True),
    _attack("snow_day",      "ice",         "1.5", 10, 3, all_targets=True),
    _attack("power_surge",   "electricity", "1.5", 10, 3, all_targets=True),
    _attack("gale_warning",  "wind",        "1.5", 10, 3, all_targets=True),
    _attack("rusty_nail",    "pierce",      "2",    8, 4, ailment=Ailment.POISON, probability=40),
    _attack("rush_hour",     "strike",      "2",   12, 5, all_targets=True),
    _attack("final_notice",  "slash",       "3",   16, 7),
    _attack("white_noise",   "almighty",    "2.5", 24, 9, all_targets=True),
    Skill(_named("kind_word"),    Use.HEAL, multiplier=Decimal(2), sp_cost=4),
    Skill(_named("group_hug"),    Use.HEAL, multiplier=Decimal(2), sp_cost=12, level=4, all_targets=True),
    Skill(_named("deep_breath"),  Use.CURE, sp_cost=5),
    Skill(_named("wake_up_call"), Use.REVIVE, sp_cost=20, level=5),
    *(Skill(_named(code), Use.AFFLICT, ailment=Ailment(a), sp_cost=5, level=n) for code, (a, n) in _AILMENTS.items()),
)
WEAPONS = tuple(
    Weapon(_named(code), Element(element), accuracy, Decimal(multiplier))
    for code, element, accuracy, multiplier in (
        ("practice_sword", "slash",  85, "1.2"),
        ("garden_shears",  "slash",  75, "1.6"),
        ("boxing_gloves",  "strike", 95, "1"),
        ("baseball_bat",   "strike", 75, "1.6"),
        ("umbrella",       "pierce", 90, "1.1"),
        ("club_bow",       "pierce", 70, "1.8"),
    )
)
ITEMS = (
    Skill(_named("rice_ball"),      Use.HEAL, amount=30),
    Skill(_named("picnic"),         Use.HEAL, amount=25, all_targets=True),
    Skill(_named("canned_coffee"),  Use.RESTORE, amount=20),
    Skill(_named("cough_drop"),     Use.CURE),
    Skill(_named("smelling_salts"), Use.REVIVE),
    Skill(_named("firecracker"),    Use.ATTACK, Element.FIRE, Decimal(2)),
)
_ENEMIES = (
    # code, arcana, level, the five stats, what its blows do, its affinities, its skills
    ("lost_umbrella", "fool", 1, (5, 2, 2, 3, 2), "pierce", "electricity:weak ice:resistant", ""),
    ("late_homework", "magician", 1, (3, 6, 2, 4, 3), "slash", "fire:weak wind:resistant", "paper_cut hush"),
    ("rumour", "lovers", 2, (4, 7, 3, 7, 5), "pierce", "ice:weak wind:absorb", "draught taunt"),
    ("ticket_gate", "emperor", 3, (10, 3, 6, 3, 4), "strike", "wind:weak strike:null dark:weak", "door_slam"),
    ("night_nurse", "priestess", 4, (5, 10, 5, 7, 6), "pierce", "slash:weak light:null", "bitter_pill kind_word"),
    ("shop_dummy", "moon", 5, (10, 10, 7, 6, 6), "strike", "fire:weak ice:repel", "snow_day hall_of_mirrors"),
    ("deadline", "death", 7, (13, 12, 9, 9, 8), "slash", "light:weak dark:repel", "last_train all_nighter"),
    ("faceless_crowd", "judgement", 10, (16, 15, 14, 10, 10), "strike", "electricity:weak light:null dark:null",
     "rush_hour bad_dream monday_morning white_noise"),
)
# fmt: on
ENEMIES = tuple(
    Enemy(
        _named(code),
        Arcana(arcana),
        level,
        dict(zip(Stat, stats, strict=True)),
        Weapon("", Element(element)),
        {Element(e): Affinity(a) for e, a in (pair.split(":") for pair in affinities.split())},
        tuple(map(_named, skills.split())),
    )
    for code, arcana, level, stats, element, affinities, skills in _ENEMIES
)
