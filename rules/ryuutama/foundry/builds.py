"""How each system records a traveller's choices and figures. An export holds no totals."""

from collections.abc import Mapping
from dataclasses import dataclass

from rules.ryuutama.foundry import mechanics
from rules.ryuutama.foundry.documents import PLACES, REAVER_PLACES, Node, each_of, named
from rules.ryuutama.foundry.enchantments import quality_named
from rules.ryuutama.goods import Quality
from rules.ryuutama.growth import LEVEL_XP, MAX_XP, level_for
from rules.ryuutama.health import MAX_SEVERITY
from rules.ryuutama.inventory import MAX_GOLD
from rules.ryuutama.tables import Archetype, Condition, Season, Stat, Terrain, TravellerClass, Weapon, Weather
from rules.texts import key
from rules.words import Text, say

MAX_POINTS = 999
BOOSTED_FROM = 10
ADVANCEMENTS = ("class", "stats", "weapon", "type", "resource", "statIncrease", "habitat", "statusImmunity")
Classes = Mapping[str, TravellerClass]  # by the `key` of each of their names


@dataclass(frozen=True)
class Points:
    """HP or MP. `most` is the maximum without what archetypes and orichalcum add.

    Reaver01's system records what is `left`, and krbz999's what is `spent`.
    """

    most: int
    left: int | None = None
    spent: int = 0


@dataclass(frozen=True)
class Build:
    """A traveller's choices and figures, as either system records them. `others` names those that our sheet lacks."""

    level: int
    xp: int
    classes: tuple[TravellerClass, ...]
    archetypes: tuple[Archetype, ...]
    raises: tuple[Stat, ...]
    hp: Points
    mp: Points
    health: int
    conditions: dict[Condition, int]
    immunities: tuple[Condition, ...]
    mastered: tuple[Weapon, ...]
    gold: int
    fumble_points: int
    others: tuple[str, ...]
    seasons: tuple[Season, ...] = ()
    specialties: tuple[Terrain | Weather, ...] = ()
    boost: Stat | None = None
    trained: Weapon | None = None
    hunger: int = 0
    armour: int = 0  # their own, besides what they wear


def class_of(item: Node, classes: Classes) -> TravellerClass | None:
    return item.system["identifier"].one_of(TravellerClass) or classes.get(key(item.name))


def _classes(actor: Node, classes: Classes) -> tuple[TravellerClass, ...]:
    return tuple(found for item in actor.items("class") if (found := class_of(item, classes)))


def _strange_classes(actor: Node, classes: Classes) -> list[str]:
    return [item.name for item in actor.items("class") if not class_of(item, classes)]


def _strange_step(step: Node) -> str:
    return f"{step['type'].text[:30]} {step['choice/chosen'].text[:30]}".strip()


def _bonus(node: Node) -> int:
    return node.number(-MAX_POINTS, MAX_POINTS, 0)


def krbz_points(actor: Node, name: str, level: int) -> int:
    pool = actor.system[f"resources/{name}"]
    return pool["max"].number(0, 9_999) + _bonus(pool["bonuses/flat"]) + _bonus(pool["bonuses/level"]) * level


def resistances(actor: Node) -> list[Text]:
    """A remark on krbz999's numbers against magical and physical damage. Ours halve it, and take no number."""
    return [say("foundry.resistances")] * any(list(actor.system["defense/modifiers"]))


def krbz(actor: Node, classes: Classes) -> Build:
    system = actor.system
    level = system["details/level"].number(0, len(LEVEL_XP))
    by_level = sorted(system["advancements"], key=lambda step: step["level"].number(0, 99, 0))
    steps = [step for step in by_level if step["level"].number(0, 99, 0) <= level]

    def choices(kind: str, path: str = "chosen") -> list[Node]:
        return [step[f"choice/{path}"] for step in steps if step["type"].text == kind]

    def points(name: str) -> Points:
        gained = sum(_bonus(choice[name]) for choice in choices("resource"))
        return Points(krbz_points(actor, name, level) + gained, spent=_bonus(system[f"resources/{name}/spent"]))

    places = [step["choice/chosen"][step["choice/type"].text] for step in steps if step["type"].text == "habitat"]
    magic = [step["choice/magic"] for step in steps if step["choice/chosen"].text == "magic"]
    statuses = [
        (named(e["_id"].text.rstrip("0"), Condition), e) for e in actor["effects"] if e["type"].text == "status"
    ]
    health = system["condition/value"].number(0, 98, 0) + bool(system["condition/travel"])
    changes = [change for skill in actor.items("skill") for _effect, change in mechanics.changes(skill)]
    graces = each_of((change["value"] for change in changes if change["key"].text.endswith("weaponGrace")), Weapon)
    return Build(
        boost=system["condition/shape/high"].one_of(Stat) if health >= BOOSTED_FROM else None,
        trained=next(iter(graces), None),
        hunger=system["condition/rationing"].number(0, 99, 0),
        armour=system["defense/armor"].number(0, 99, 0),
        level=level,
        xp=system["details/exp/value"].number(0, MAX_XP, 0),
        classes=_classes(actor, classes),
        archetypes=each_of(choices("type"), Archetype),
        raises=each_of(choices("statIncrease"), Stat),
        hp=points("stamina"),
        mp=points("mental"),
        health=health,
        conditions={c: status.system["strength/value"].number(0, MAX_SEVERITY, 0) for c, status in statuses if c},
        immunities=each_of([*choices("statusImmunity"), *system["condition/immunities"]], Condition),
        mastered=each_of(choices("weapon"), Weapon),
        gold=system["gold/value"].number(0, MAX_GOLD, 0),
        fumble_points=system["fumbles/value"].number(0, 99, 0),
        seasons=each_of(magic, Season),
        specialties=each_of(places, PLACES),
        others=(
            *_strange_classes(actor, classes),
            *(place.text[:30] for place in places if not place.one_of(PLACES)),
            *(_strange_step(step) for step in steps if step["type"].text not in ADVANCEMENTS),
        ),
    )


def reaver(actor: Node, classes: Classes, stats: Mapping[Stat, int]) -> Build:
    """Read a traveller of Reaver01's system.

    Its saved maxima may be stale, so they are recomputed, as it does itself.
    """
    system = actor.system
    xp = system["attributes/experience"].number(0, MAX_XP, 0)
    levels = [system[f"levels/{n + 1}"] for n in range(level_for(xp))]
    worn = [item.system for item in actor["items"] if item.system["equipped"]]
    # Orichalcum comes as a quality of its item, and lends its points by itself.
    enchantments = (one for item in worn for one in item["enchantments"])
    charms = [*worn, *(one.system for one in enchantments if quality_named(one.name) is not Quality.ORICHALCUM)]

    def points(name: str, stat: Stat) -> Points:
        gained = sum(_bonus(level[f"points/{name}"]) for level in levels)
        lent = sum(_bonus(charm[f"{name}Mod"]) for charm in charms)
        left = system[f"{name}/value"].number(-MAX_POINTS, MAX_POINTS, MAX_POINTS)
        return Points(2 * stats[stat] + gained + lent, left=left)

    archetypes = each_of((item.system["type"] for item in actor.items("class")), Archetype)
    later = [level["type"] for level in levels if level["type"].one_of(Archetype)]
    weapons = [levels[0]["mastered"], *(level["attackMastered"] for level in levels if Archetype.ATTACK in archetypes)]
    features = [feature.system for calling in actor.items("class") for feature in calling.system["features"]]
    places = [level["specialty"].text for level in levels if level["specialty"].text != "none"]
    effects = system["effects"].value if isinstance(system["effects"].value, dict) else {}
    conditions = {named(name, Condition): system["effects"][name] for name in effects}
    return Build(
        level=len(levels),
        xp=xp,
        classes=_classes(actor, classes),
        archetypes=archetypes,
        raises=each_of((level["stat"] for level in levels), Stat),
        hp=points("hp", Stat.STR),
        mp=points("mp", Stat.SPI),
        health=system["attributes/condition/value"].number(0, 99, 0),
        conditions={c: severity.number(0, MAX_SEVERITY, 0) for c, severity in conditions.items() if c},
        immunities=each_of((level["immunity"] for level in levels), Condition),
        mastered=each_of(weapons, Weapon),
        gold=system["attributes/gold"].number(0, MAX_GOLD, 0),
        fumble_points=system["attributes/fumble"].number(0, 99, 0),
        seasons=each_of((spell.system["season"] for spell in actor.items("spell")), Season),
        specialties=tuple(REAVER_PLACES[place] for place in places if place in REAVER_PLACES),
        boost=next((stat for stat in Stat if system[f"attributes/{stat}/bonus"]), None),
        trained=next(iter(each_of((feature["mastered"] for feature in features), Weapon)), None),
        others=(
            *_strange_classes(actor, classes),
            *(place[:30] for place in places if place not in REAVER_PLACES),
            *(archetype.text for archetype in later if archetype.one_of(Archetype) not in archetypes),
            *(level["season"].text[:30] for level in levels if level["season"].text != "none"),
        ),
    )
