"""Foundry's enchantments and modifiers. Most are qualities of ours; any other can be a good of its own."""

from collections.abc import Iterable

from rules.effects import Span
from rules.frozen import replace
from rules.ryuutama import qualities
from rules.ryuutama.effect_kinds import EffectKind, RollKind
from rules.ryuutama.effects import Effect
from rules.ryuutama.foundry.documents import Node, labelled, named
from rules.ryuutama.foundry.mechanics import MAX_BONUS, while_worn
from rules.ryuutama.goods import GOODS, Category, Item, ItemKind, Quality
from rules.ryuutama.inventory import MAX_GOLD
from rules.texts import excerpt, key
from rules.words import Text, say

RENAMED = {"highquality": Quality.HIGH, "uncool": Quality.UGLY}
ADDS_TO_PRICE = 1  # Reaver01's `modType`. The other multiplies it.


def quality_named(name: str) -> Quality | None:
    return RENAMED.get(key(name)) or named(name, Quality)


def _sorted_out(item: Item, names: Iterable[str]) -> tuple[list[Quality], list[str]]:
    """The qualities that the item can have together, and the other names."""
    chosen, others = list[Quality](), []
    for name in dict.fromkeys(names):
        quality = quality_named(name)
        clashes = any(pair <= {*chosen, quality} for pair in qualities.CLASHES)
        if quality and quality in qualities.possible(item) and not clashes:
            chosen += [quality] * (quality not in chosen)
        else:
            others.append(excerpt(name))
    return chosen, others


def _plus_one(item: Item) -> Item | None:
    if item.category is Category.WEAPON:
        was = sum(effect.value for effect in item.effects if effect.subject is RollKind.DAMAGE)
        others = (effect for effect in item.effects if effect.subject is not RollKind.DAMAGE)
        return replace(item, effects=(*others, *while_worn(RollKind.DAMAGE, was + 1)))
    if item.category in (Category.ARMOUR, Category.SHIELD):
        return replace(item, defence=item.defence + 1, dodge=item.dodge + bool(item.dodge))
    return replace(item, bonus=item.bonus + 1) if item.gives_bonus else None


def modified(item: Item, node: Node) -> tuple[Item, list[str]]:
    """With krbz999's modifiers, which its figures do not include, and the names of those that we do not have."""
    chosen, others = _sorted_out(item, (modifier.text for modifier in node.system["modifiers"]))
    if "plusOne" in others and (better := _plus_one(item)):
        item, others = better, [name for name in others if name != "plusOne"]
    item = qualities.with_qualities(item, chosen)
    return replace(item, price=min(item.price, MAX_GOLD)), others


def enchanted(item: Item, node: Node) -> tuple[Item, list[str]]:
    """The same for Reaver01's enchantments, which its figures already include."""
    chosen, others = _sorted_out(item, (enchantment.name for enchantment in node.system["enchantments"]))
    durability = 0 if Quality.BROKEN in chosen else item.durability
    return replace(item, qualities=(*item.qualities, *chosen), durability=durability), others


def as_good(node: Node) -> tuple[Item, list[Text]]:
    """A secret good that a GM hands out beside the thing that it enchants, with what was not carried over."""
    system = node.system
    adds = system["modType"].number(0, 1, 0) == ADDS_TO_PRICE
    price = system["costMod"].number(0, MAX_GOLD, 0) if adds else 0
    health = system["conditionPenalty"].number(-MAX_BONUS, MAX_BONUS, 0)
    effects = (Effect(EffectKind.ROLL, health, subject=RollKind.HEALTH, span=Span.CARRIED),) * bool(health)
    factor = excerpt(f"×{system['costMod'].value}") if system["costMod"] and not adds else ""
    item = replace(GOODS[ItemKind.OTHER], name=node.name, price=price, effects=effects, unlisted=True)
    return item, [say("foundry.enchantment"), *labelled(say("foundry.price_factor"), factor)]
