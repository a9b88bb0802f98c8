"""Foundry's formulas and active effects, as dice and effects of ours."""

import re
from collections.abc import Mapping

from rules.effects import Span
from rules.ryuutama import notation
from rules.ryuutama.checks import BareDice
from rules.ryuutama.effect_kinds import EffectKind, RollKind
from rules.ryuutama.effects import Effect
from rules.ryuutama.foundry.documents import Node, listing
from rules.ryuutama.tables import MONSTER_DICE, Stat
from rules.words import Refused, Text, fold, say

Stats = Mapping[Stat, int]
STAT_NAME = re.compile(rf"(?:1?d)?@?(?:[a-z]+\.)?\b({'|'.join(notation.NAMES)})\b(?:\.[a-z]+)?")
MAX_FORMULA = 100
MAX_BONUS = 20
RECOVERY = re.compile(r"(?:(?:recover|restore|heal|recupera)s?|cura) ([0-9d+ ]{1,12}) (hp|pg|pv|mp|pm)")
ADDED_TO = {
    "system.capacity.bonus": EffectKind.CAPACITY,
    "system.defense.armor": EffectKind.DEFENCE,
    "system.condition.value": EffectKind.VIGOUR,
}
ADD_MODE = 2  # before Foundry 14, which calls it "add"


def stats_in(formula: str) -> tuple[Stat, ...]:
    return tuple(notation.NAMES[name] for name in STAT_NAME.findall(fold(formula[:MAX_FORMULA])))


def _parsed(text: str) -> BareDice | None:
    try:
        dice = notation.parse(text)
    except Refused:
        return None
    return dice if isinstance(dice, BareDice) and dice.target is None else None


def _bare(formula: str) -> str:
    return re.sub(r"[\[\]()]", "", fold(formula)) if len(formula) <= MAX_FORMULA else ""


def dice_in(formula: str, stats: Stats, count: int) -> BareDice | None:
    """Parse a formula of exactly `count` dice and a bonus, such as `2d6+1` or `STR + DEX`.

    None if it is anything else.
    """
    dice = _parsed(STAT_NAME.sub(lambda stat: f"d{stats[notation.NAMES[stat[1]]]}", _bare(formula)))
    return dice if dice and len(dice.sides) == count else None


def rolled(kind: EffectKind, formula: str) -> Effect | None:
    """An effect of that amount, in which a stat stands for its user's die."""
    if re.fullmatch("[0-9]{1,3}", formula):
        return Effect(kind, int(formula))
    stats = stats_in(formula)
    dice = _parsed("+".join((*["d2"] * len(stats), STAT_NAME.sub("0", _bare(formula)))))
    if dice is None or len(dice.sides) > 4 or not set(dice.sides) <= set(MONSTER_DICE):
        return None
    return Effect(kind, dice.modifier, (*stats, *dice.sides[len(stats) :]))


def while_worn(roll: RollKind, bonus: int) -> tuple[Effect, ...]:
    return (Effect(EffectKind.ROLL, bonus, subject=roll, span=Span.WORN),) * bool(bonus)


def recovery(html: str) -> tuple[Effect, ...]:
    """What a herb does, if its whole text is as plain as "Recover 2 HP". Anything else is for the GM to rule on."""
    found = RECOVERY.fullmatch(fold(re.sub("<[^<>]*>", "", html[: 4 * MAX_FORMULA])).strip(" .\n"))
    effect = found and rolled(EffectKind.RESTORE if found[2] in ("mp", "pm") else EffectKind.HEAL, found[1])
    return (effect,) if effect and (effect.value > 0 or effect.dice) else ()


def changes(document: Node) -> list[tuple[Node, Node]]:
    """Each change of each of its active effects that is switched on, after the effect."""
    active = (effect for effect in document["effects"] if not effect["disabled"])
    return [(effect, change) for effect in active for change in effect.system["changes"] or effect["changes"]]


def passives(document: Node, span: Span) -> tuple[tuple[Effect, ...], list[Text]]:
    """The active effects that add to a figure that we have, and a remark that names the others."""
    found, carried, lost = list[Effect](), set[str](), set[str]()
    for effect, change in changes(document):
        kind, amount = ADDED_TO.get(change["key"].text), str(change["value"].value)
        adds = change["type"].text == "add" or change["mode"].value == ADD_MODE
        if kind and adds and re.fullmatch("[-+]?[0-9]{1,2}", amount) and 0 < abs(int(amount)) <= MAX_BONUS:
            found.append(Effect(kind, int(amount), span=span))
            carried.add(effect.path)
        else:
            lost.add(effect.path)
    left = (one.name for one in document["effects"] if one.path not in carried - lost and one["type"].text != "status")
    return tuple(found), listing(say("foundry.effects"), left)
