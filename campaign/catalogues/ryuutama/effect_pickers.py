"""What Ryuutama's effects can do, and the options that qualify them, as the pickers offer them."""

from collections.abc import Iterable
from enum import StrEnum
from itertools import product
from typing import Any

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from campaign.core import lists
from campaign.core.effects.language import What, plain
from campaign.core.wording import wordings
from rules.ryuutama.checks import PAIRS
from rules.ryuutama.effect_kinds import SUPPLY_NAMES, DamageKind, EffectKind, RollKind
from rules.ryuutama.effects import Only, Saved
from rules.ryuutama.goods import Category, ItemKind
from rules.ryuutama.notation import NAMES
from rules.ryuutama.tables import Condition, Stat, Terrain, Weather
from rules.words import Phrase, say, term

SUPPLY = "supply"  # the key of making food or water, which is `MAKE` with a name that can be picked
K = EffectKind


def _keyed(members: Iterable[StrEnum]) -> dict[str, StrEnum]:
    return {member.value: member for member in members}


def _named(members: Iterable[StrEnum]) -> dict[str, Phrase]:
    return {member.value: term(member) for member in members}


def _removed() -> set[str]:
    enums = (Condition, Terrain, Weather)
    return {key.value for key in set(lists.known(*enums)) - set(lists.offered(*enums))}


def whats() -> list[What]:
    conditions, kinds = _keyed(lists.known(Condition)), _keyed(DamageKind)
    stats: dict[str, Any] = {"subjects": _keyed(Stat), "also": {name: stat.value for name, stat in NAMES.items()}}
    supplies = {name.code.partition(".")[2]: name for name in SUPPLY_NAMES}
    food = dict.fromkeys(("ration", "rations", "racion", "raciones"), ItemKind.RATION.value)
    groups: dict[Any, dict[Any, dict[str, Any]]] = {
        pgettext_lazy("effects", "Harm"): {
            K.DAMAGE: {"amount": "d6"},
            K.PIERCING: {"amount": "d6"},
            K.DRAIN: {"amount": "d4"},
            K.DROP: {"amount": "1"},
            K.AFFLICT: {"subjects": conditions, "amount": "6"},
            K.SLEEP: {},
            K.STUN: {},
            K.CONFUSE: {},
            K.SILENCE: {},
            K.TRAP: {},
            K.CORRODE: {"subjects": _named((Category.ARMOUR, Category.SHIELD, Category.WEAPON)), "amount": "1"},
        },
        pgettext_lazy("effects", "Help"): {
            K.HEAL: {"amount": "d6"},
            K.RESTORE: {"amount": "d4"},
            K.CURE: {"subjects": {"": "", **conditions}},
            K.SUSPEND: {"subjects": conditions},
            K.WAKE: {},
            K.REVIVE: {"amount": "50%"},
            K.REROLL: {"subjects": _keyed((RollKind.HEALTH, RollKind.INITIATIVE))},
            K.XP: {"amount": "100"},
        },
        _("Bonuses and penalties"): {
            K.ROLL: {"subjects": _keyed(RollKind), "amount": "+1"},
            K.STAT: stats | {"amount": "+1"},
            K.SURGE: stats,
            K.VIGOUR: {"amount": "+1"},
            K.MAX_HP: {"amount": "+5"},
            K.MAX_MP: {"amount": "+5"},
            K.CAPACITY: {"amount": "+3"},
            K.LUCK: {},
            K.BEST: {"subjects": _keyed((RollKind.HIT, RollKind.DAMAGE, RollKind.HEALTH, RollKind.INITIATIVE))},
        },
        _("Protection"): {
            K.DEFENCE: {"amount": "+1"},
            K.DODGE: {"amount": "9"},
            K.IMMUNE: {"subjects": kinds | conditions},
            K.RESIST: {"subjects": kinds},
            K.WEAK: {"subjects": kinds},
            K.WARD: {},
            K.ENDURE: {},
            K.PARRY: {},
        },
        _("In a fight"): {
            K.ATTACKS: {"amount": "+1"},
            K.TURNS: {"amount": "1"},
            K.ELEMENT: {"subjects": kinds},
            K.SUMMON: {"named": True, "amount": "1"},
            K.REVEAL: {},
            K.ESCAPE: {},
            K.OBJECTS: {"named": True, "amount": "1"},
            K.SMASH: {"amount": "1"},
        },
        _("On the road"): {
            SUPPLY: {"subjects": supplies, "amount": "d6", "also": food},
            K.MAKE: {"named": True, "amount": "1"},
            K.SPOIL: {"subjects": _named((ItemKind.RATION, ItemKind.WATER)), "amount": "d4", "also": food},
            K.WEATHER: {"subjects": _keyed(lists.known(Weather))},
            K.DISTANCE: {"amount": "+50%"},
        },
    }
    return [
        What(
            str(key),
            say("picker.supply") if key == SUPPLY else term(key),
            f"does.{K.MAKE if key == SUPPLY else key}",
            group=group,
            removed=_removed(),
            **blanks,
        )
        for group, listed in groups.items()
        for key, blanks in listed.items()
    ]


def pair_key(stats: Iterable[Stat]) -> str:
    return "+".join(sorted(stats, key=list(Stat).index))


def options() -> list[What]:
    pairs = {pair_key(pair): say("check.pair", first=pair[0], second=pair[1]) for pair in PAIRS}
    typed = {plain(name): stat for stat in Stat for name in wordings(stat)} | NAMES
    either_way = {f"{a}+{b}": pair_key((typed[a], typed[b])) for a, b in product(typed, repeat=2)}

    def option(key: str, **blanks: Any) -> What:
        return What(str(key), say(f"picker.{key}"), f"option.{key}", removed=_removed(), **blanks)

    return [
        option("element", subjects=_keyed(DamageKind)),
        *(option(result, subjects=pairs, amount="8", also=either_way) for result in Saved),
        option("only", subjects=_keyed(Only)),
        option("only_in", subjects=_keyed([*lists.known(Terrain), *lists.known(Weather)])),
        option("only_with", subjects=_keyed(lists.known(Condition))),
        option("below_health", amount="7"),
        option("unresisted"),
        option("stacks"),
    ]
