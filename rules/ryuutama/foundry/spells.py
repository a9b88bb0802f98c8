"""A Foundry spell as one of ours."""

import re

from rules.ryuutama.effect_kinds import EffectKind
from rules.ryuutama.effects import Effect, Reach, Spread
from rules.ryuutama.foundry import mechanics
from rules.ryuutama.foundry.documents import Node, Plain, description, labelled, listing, named, portrait
from rules.ryuutama.spells import Spell, Tier
from rules.ryuutama.tables import Season
from rules.texts import excerpt, key
from rules.words import Text, say

TIERS = {"mid": Tier.MIDDLE}
USUAL_COST = {Tier.LOW: 2, Tier.MIDDLE: 4, Tier.HIGH: 10}
REACHES = {"closearea": Reach.NEAR_AREA, "allareas": Reach.ANY_AREA, "all": Reach.ANY_AREA, "any": Reach.SIGHT}
SPREADS = {"": Spread.ONE, "1person": Spread.ONE, "1area": Spread.AREA, "allareas": Spread.ALL_AREAS}
EVERY_AREA = re.compile(r"(?i)^(all|tod[oa]s)\b")
AN_AREA = re.compile(r"(?i)[aá]rea|sqm|\b(people|animals|personas)\b")
COUNTED = {"rounds": "time.rounds", "hours": "time.hours", "days": "time.days", "minutes": "foundry.minutes"}
HARMS = {"ignoreArmor": EffectKind.PIERCING, "damageMental": EffectKind.DRAIN}


def _duration(given: Node) -> Text:
    """Reaver01's system has it as text, and krbz999's as a number of some unit."""
    unit = given["type"].text
    if unit in COUNTED:
        return say(COUNTED[unit], count=given["value"].number(1, 9_999, 1))
    if unit in ("instant", "ritual", "permanent"):
        return say(f"foundry.{unit}")
    return excerpt(given.text or given["custom"].text, 100)


def _spread(target: str) -> Spread:
    """The nearest of ours to what the file has as free text."""
    return Spread.ALL_AREAS if EVERY_AREA.search(target) else Spread.AREA if AN_AREA.search(target) else Spread.ONE


def _effects(actions: Node, text: str) -> tuple[tuple[Effect, ...], list[str]]:
    """With the formulas that could not be used. A healing spell's dice are sometimes filed under damage."""
    harm = next((HARMS[one.text] for one in actions["damage/properties"] if one.text in HARMS), EffectKind.DAMAGE)
    if re.search(r"(?i)\bheals?\b", text) and not re.search("(?i)damage", text) and not actions["healing/formula"]:
        harm = EffectKind.HEAL
    formulas = [(harm, actions["damage/formula"].text), (EffectKind.HEAL, actions["healing/formula"].text)]
    read = [(mechanics.rolled(kind, formula), formula) for kind, formula in formulas if formula]
    return tuple(effect for effect, _ in read if effect), [excerpt(formula) for effect, formula in read if not effect]


def read(item: Node, plain: Plain) -> tuple[Spell, list[Text], list[Text]]:
    """The spell, the lines to add to its description, and what was not carried over."""
    system = item.system
    spell = system["spell"] or system
    level, season = spell["level"].text, (system["category/value"] or system["season"]).text
    ranged, target = (spell["range/value"] or spell["range"]).text, (spell["target/custom"] or spell["target"]).text
    tier = TIERS.get(level) or named(level, Tier)
    reach = REACHES.get(key(ranged)) or named(ranged, Reach)
    text = plain(description(item))
    effects, formulas = _effects(system["actions"], text)
    found = Spell(
        name=item.name,
        tier=tier or Tier.LOW,
        cost=(spell["activation/mental"] if spell["activation"] else spell["cost"]).number(
            0, 999, USUAL_COST[tier or Tier.LOW]
        ),
        season=named(season, Season),
        ritual=spell["activation/cast"].text == "ritual" or spell["ritual"].value is True,
        reach=reach or Reach.TOUCH,
        spread=_spread(target),
        effects=effects,
        text=text,
    )
    lines = [
        *labelled(say("foundry.duration"), _duration(spell["duration"])),
        *labelled(say("foundry.target"), "" if key(target) in SPREADS else excerpt(target, 100)),
    ]
    unknown = [level * (not tier), season * (not found.season and season not in ("none", "incantation"))]
    left = [
        *labelled(say("foundry.range"), "" if reach else excerpt(ranged)),
        *listing(say("foundry.effects"), (effect.name for effect in item["effects"])),
        *listing(say("foundry.others"), [*map(excerpt, unknown), *formulas]),
        *portrait(item),
    ]
    return found, lines, left
