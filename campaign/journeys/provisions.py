"""What the provisions sheet shows."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from campaign.characters.roster import Card
from campaign.core.visibility import Viewer
from campaign.journeys.days import keeps_provisions
from rules.ryuutama import outlook, packing, provisions
from rules.ryuutama.goods import Item, ItemKind
from rules.ryuutama.provisions import SUPPLIES
from rules.ryuutama.state import Table
from rules.ryuutama.tables import Role
from rules.ryuutama.traveller import Traveller


def outlooks(table: Table) -> list[outlook.Outlook]:
    return [outlook.of(table, supply) for supply in SUPPLIES] if table.party else []


@dataclass(frozen=True)
class Stock:
    """One supply in one place. `most` is None where there is no limit but the carrier's back."""

    supply: ItemKind
    amount: int
    most: int | None


@dataclass(frozen=True)
class Store:
    holder: Item | None
    on: Item | None
    stocks: list[Stock | None]


def _stock(traveller: Traveller, holder: Item | None, supply: ItemKind) -> Stock | None:
    amount = provisions.amount(traveller, holder.id if holder else None, supply)
    if holder is None:
        return Stock(supply, amount, None) if supply is ItemKind.RATION else None
    most = amount + packing.room(traveller, holder, supply)
    return Stock(supply, amount, most) if most else None


def stores(traveller: Traveller) -> list[Store]:
    holders = [*(item for item in traveller.items if item.is_holder), None]
    found = (
        Store(h, traveller.item(h.inside) if h and h.inside else None, [_stock(traveller, h, s) for s in SUPPLIES])
        for h in holders
    )
    return [store for store in found if any(store.stocks)]


def provisions_sheet(viewer: Viewer, table: Table, cards: Mapping[str, Card[Traveller]]) -> dict[str, Any]:
    keeper = keeps_provisions(viewer, table)
    eaters = outlook.mouths_next(table)
    ahead = outlooks(table)
    return {
        "outlooks": ahead,
        "short": any(one.missing for one in ahead),
        "tight": any(one.tight for one in ahead),
        "supplies": SUPPLIES,
        "specials": [
            (kind, count)
            for kind in (ItemKind.DELICIOUS_RATION, ItemKind.FRESH_FOOD, ItemKind.ANIMAL_FEED)
            if (count := provisions.held(table, kind))
        ],
        "carriers": [(cards[t.id], stores(t), keeper or cards[t.id].playable) for t in table.present],
        "spares": [(supply, count) for supply in SUPPLIES if (count := provisions.spare(table, supply))],
        "eaters": tuple(mouth.name for mouth in eaters),
        "wanting": [traveller for traveller in table.party if traveller.hungry_days or traveller.thirsty_days],
        "keepers": tuple(traveller.name for traveller in table.party if Role.QUARTERMASTER in traveller.roles),
        "keeps_provisions": keeper,
    }
