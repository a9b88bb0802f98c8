"""Foundry's classes and skills. The standard ones are ours, which keep their rules and may take the descriptions."""

from collections.abc import Iterable

from rules.effects import Span
from rules.ryuutama.classes import SkillEntry
from rules.ryuutama.effect_kinds import EffectKind, RollKind
from rules.ryuutama.effects import Effect
from rules.ryuutama.foundry import mechanics
from rules.ryuutama.foundry.documents import Node, named
from rules.ryuutama.tables import Skill
from rules.texts import key
from rules.words import Text

SKILL_TYPES = ("skill", "feature")
RENAMED = {
    "animalowner": Skill.ANIMAL_KEEPER,
    "animaltracking": Skill.TRACK,
    "crafting": Skill.CRAFT,
    "healing": Skill.HEAL,
    "herbgathering": Skill.GATHER,
    "hunting": Skill.HUNT,
    "knowledgeoftradition": Skill.LORE,
    "refinededucation": Skill.LEARNING,
    "trader": Skill.TRADE,
    "trapping": Skill.BUTCHER,
    "weapongrace": Skill.WEAPON_TRAINING,
    "welltraveled": Skill.WELL_TRAVELLED,
}


def standard_skill(item: Node) -> Skill | None:
    """krbz999's identifier holds even where the name was translated."""
    names = (item.system["identifier"].text, item.name)
    return next(filter(None, (RENAMED.get(key(name)) or named(name, Skill) for name in names)), None)


def own_skill(item: Node) -> tuple[SkillEntry, list[Text]]:
    """A skill that is not standard, with what was not carried over."""
    passive, left = mechanics.passives(item, Span.ALWAYS)
    for name, kind, roll in (
        ("capacity", EffectKind.CAPACITY, None),
        ("journey", EffectKind.ROLL, RollKind.JOURNEY),
        ("condition", EffectKind.ROLL, RollKind.HEALTH),
    ):
        if bonus := item.system[name].number(-mechanics.MAX_BONUS, mechanics.MAX_BONUS, 0):
            passive += (Effect(kind, bonus, subject=roll, span=Span.ALWAYS),)
    return SkillEntry(name=item.name, stats=mechanics.stats_in(item.system["stat"].text)[:2], passive=passive), left


def skills_of(calling: Node, documents: Iterable[Node]) -> list[Node]:
    """Reaver01's class holds its skills. krbz999's links to them, and one that is not in the file has only its id."""
    by_id = {one["_id"].text: one for one in documents if one["type"].text in SKILL_TYPES}
    linked = ((link["uuid"] or link).text.rpartition(".")[2] for link in calling.system["skills"])
    return [*calling.system["features"], *(by_id.get(one) or Node({"name": one.rstrip("0")}) for one in linked)]
