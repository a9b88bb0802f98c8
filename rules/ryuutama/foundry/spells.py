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
PLAIN_TARGETS = ("", "1person", "1area", "allareas")
EVERY_AREA = re.compile(r"(?i)^(all|tod[oa]s)\b")
AN_AREA = re.compile(r"(?i)[aá]rea|sqm|\b(people|animals|personas)\b")
COUNTED = {"rounds": "time.rounds", "hours": "time.hours", "days": "time.days", "minutes": "foundry.minutes"}
HEALS = re.compile(r"(?i)\b(heals?|cura|sana)\b")
HURTS = re.compile(r"(?i)damage|daño")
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


def _effects(actions: Node, text: str) -> tuple[tuple[Effect, ...], list[Text]]:
    """With what was not carried over. A healing spell's dice are sometimes filed under damage."""
    properties = [one.text for one in actions["damage/properties"]]
    harm = next((HARMS[one] for one in properties if one in HARMS), EffectKind.DAMAGE)
    misfiled = bool(actions["damage/formula"] and not actions["healing/formula"] and HEALS.search(text))
    if misfiled := misfiled and not HURTS.search(text):
        harm = EffectKind.HEAL
    formulas = [(harm, actions["damage/formula"].text), (EffectKind.HEAL, actions["healing/formula"].text)]
    read = [(mechanics.rolled(kind, formula), formula) for kind, formula in formulas if formula]
    unused = [formula for effect, formula in read if not effect] + [one for one in properties if HARMS.get(one) != harm]
    left = [*[say("foundry.heals")] * misfiled, *listing(say("foundry.formulas"), map(excerpt, unused))]
    return tuple(effect for effect, _ in read if effect), left


def read(item: Node, plain: Plain) -> tuple[Spell, list[Text], list[Text]]:
    """The spell, the lines to add to its description, and what was not carried over."""
    system = item.system
    spell = system["spell"] or system
    level, season = spell["level"].text, (system["category/value"] or system["season"]).text
    ranged, target = (spell["range/value"] or spell["range"]).text, (spell["target/custom"] or spell["target"]).text
    tier = TIERS.get(level) or named(level, Tier)
    reach = REACHES.get(key(ranged)) or named(ranged, Reach)
    text = plain(description(item))
    effects, unused = _effects(system["actions"], text)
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
    odd_target = key(target) not in PLAIN_TARGETS
    lines = [
        *labelled(say("foundry.duration"), _duration(spell["duration"])),
        *labelled(say("foundry.target"), excerpt(target, 100) * odd_target),
    ]
    unknown = [level * (not tier), season * (not found.season and season not in ("none", "incantation"))]
    left = [
        *labelled(say("foundry.range"), "" if reach else excerpt(ranged)),
        *listing(say("foundry.effects"), (effect.name for effect in item["effects"])),
        *listing(say("foundry.others"), map(excerpt, unknown)),
        *unused,
        *[say("foundry.aimed", target=excerpt(target), spread=found.spread)] * bool(effects and odd_target),
        *portrait(item),
    ]
    return found, lines, left
