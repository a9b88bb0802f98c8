"""A monster's ability that has its own rolls to hit and for damage, as an attack that it can use."""

import re

from rules.ryuutama.effect_kinds import EffectKind
from rules.ryuutama.effects import Spread
from rules.ryuutama.foundry import mechanics
from rules.ryuutama.foundry.documents import Node, description
from rules.ryuutama.foundry.mechanics import Stats
from rules.ryuutama.monsters import Ability, Contest
from rules.ryuutama.tables import MONSTER_DICE
from rules.words import Text, fold, say

INLINE_ROLL = r'\[\[/(?:check )?{} (?:formula=)?"?([^"\]]{{1,100}})"?]]'
# Foundry has the rest only as prose, in English or Spanish.
PIERCES = re.compile(r"\bignor\w+ (?:\w+ ){0,3}?(?:def|arm)")
AN_AREA = re.compile(r"\b(?:an|entire|whole|one|1|single|un|una|toda el|todo el) area\b")
ALL_AREAS = re.compile(r"\b(?:all|every|todas las) areas?\b")
DENIED = re.compile(r"(?:\b(?:not|never|cannot|without|no|nunca|sin)|n['’]t)\b[^.,;]{0,30}$")
NO_PLAIN_ATTACK = re.compile(r"\b(?:contested|opposed|enfrentad[ao]|times|veces)\b")


def _says(pattern: re.Pattern[str], text: str) -> bool:
    return any(not DENIED.search(text[max(found.start() - 40, 0) : found.start()]) for found in pattern.finditer(text))


def attack(name: str, prose: str, accuracy: str, damage: str, stats: Stats) -> list[Ability]:
    """One, or none if its rolls are not ours or its prose makes them a contest or a volley."""
    text, hit = fold(prose), mechanics.dice_in(accuracy, stats, 2)
    harm = mechanics.rolled(EffectKind.PIERCING if _says(PIERCES, text) else EffectKind.DAMAGE, damage)
    if not hit or hit.modifier or not harm or not set(hit.sides) <= set(MONSTER_DICE) or NO_PLAIN_ATTACK.search(text):
        return []
    spread = Spread.ALL_AREAS if _says(ALL_AREAS, text) else Spread.AREA if _says(AN_AREA, text) else Spread.ONE
    return [Ability(name, (harm,), spread=spread, contest=Contest.ATTACK, dice=hit.sides)]


def inline_attack(skill: Node, stats: Stats) -> list[Ability]:
    """krbz999's system has the rolls inside the prose."""
    text = description(skill).replace("&quot;", '"')
    accuracy, damage = (re.search(INLINE_ROLL.format(roll), text) for roll in ("accuracy", "damage"))
    return attack(skill.name, text, accuracy[1], damage[1], stats) if accuracy and damage else []


def to_check(ability: Ability) -> Text:
    """Prose can be misread, so the GM is always told what was made of it."""
    return say("foundry.guessed", name=ability.name, spread=ability.spread, effect=ability.effects[0].label)
