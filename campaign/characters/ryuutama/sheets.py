"""What the sheet page shows, worked out by the rules."""

from dataclasses import dataclass
from typing import Any

from campaign.characters import roster
from campaign.characters.ryuutama.checks import NEGOTIATE, TAPS
from campaign.characters.ryuutama.creation import BLURBS
from campaign.characters.ryuutama.edits import Describe
from campaign.core.visibility import Viewer
from rules.dice import Modifier
from rules.ryuutama import attacks, inventory, packing
from rules.ryuutama import traveller as rules
from rules.ryuutama.checks import NEGOTIATION, Check, free_check
from rules.ryuutama.goods import GOODS, SIZES, Item
from rules.ryuutama.inventory import ItemFigure
from rules.ryuutama.sheet import Figure
from rules.ryuutama.state import Table
from rules.ryuutama.tables import SUGGESTED_TARGETS, WEAPONS, Condition, Stat, TravellerClass
from rules.ryuutama.traveller import Traveller


@dataclass(frozen=True)
class Throw:
    """A roll before it is made: the dice as they are now, and the sum of what is already known to apply."""

    stats: tuple[Stat, ...]
    sides: tuple[int, ...]
    bonus: int


def throw(traveller: Traveller, stats: tuple[Stat, ...], bonuses: tuple[Modifier, ...] = ()) -> Throw:
    bonus = sum(modifier.value for modifier in (*bonuses, *rules.penalties(traveller)))
    return Throw(stats, tuple(rules.die(traveller, stat) for stat in stats), bonus)


def throw_of(traveller: Traveller, check: Check) -> Throw:
    return throw(traveller, check.stats, check.bonuses(traveller))


def helpers(table: Table, traveller: Traveller) -> list[Traveller]:
    return [other for other in table.awake if other.id != traveller.id]


@dataclass(frozen=True)
class Packed:
    """An item with what lies in it."""

    item: Item
    contents: list["Packed"]
    filled: int
    limit: int
    figures: list[tuple[ItemFigure, int]]
    destinations: tuple[Item, ...]


def _packed(traveller: Traveller, holder_id: int | None) -> list[Packed]:
    return [
        Packed(
            item,
            _packed(traveller, item.id),
            packing.filled(traveller, item),
            packing.limit(traveller, item),
            [(figure, getattr(item, figure)) for figure in inventory.figures(item)],
            inventory.destinations(traveller, item),
        )
        for item in traveller.contents(holder_id)
    ]


def context(viewer: Viewer, table: Table, who: str) -> dict[str, Any]:
    traveller = table.traveller(who)
    arm = attacks.held(traveller)
    weapon = WEAPONS[arm.weapon]
    merchant = TravellerClass.MERCHANT in traveller.classes
    return {
        "card": roster.cards(viewer, [traveller])[who],
        "traveller": traveller,
        "stats": [
            (stat, rules.die(traveller, stat), traveller.stats[stat], rules.steps(traveller, stat)) for stat in Stat
        ],
        "blurbs": [(calling, BLURBS[calling]) for calling in (*traveller.classes, *traveller.archetypes)],
        "figures": {figure.value: (figure, getattr(traveller, figure)) for figure in Figure},
        "penalties": rules.penalties(traveller),
        "conditions": [(c, severity, rules.in_force(traveller, c)) for c, severity in traveller.conditions.items()],
        "all_conditions": list(Condition),
        "taps": [(tap, throw(traveller, stats)) for tap, stats in TAPS.items() if tap != NEGOTIATE],
        "negotiate": throw_of(traveller, free_check(traveller, NEGOTIATION, negotiating=True)) if merchant else None,
        "targets": SUGGESTED_TARGETS,
        "helpers": helpers(table, traveller),
        "companions": [other for other in table.party if other.id != who],
        "tools": [item for item in traveller.items if item.wears_out and not item.broken],
        "arm": arm,
        "mastered": rules.masters(traveller, arm.weapon),
        "hit": throw(traveller, weapon.hit, attacks.hit_bonuses(traveller, arm)),
        "damage": throw(traveller, (weapon.damage,), attacks.damage_bonuses(traveller, arm)),
        "defence": rules.defence(traveller),
        "dodge": rules.dodge(traveller),
        "load": rules.load(traveller),
        "capacity": rules.capacity(traveller),
        "inventory": sorted(_packed(traveller, None), key=lambda packed: not packed.item.worn),
        "holders": [item for item in traveller.items if item.is_holder],
        "goods": list(GOODS.values()),
        "sizes": SIZES,
        "describe": Describe(campaign=viewer.campaign, initial=Describe.initial_for(traveller), auto_id="trait_%s"),
    }
