"""How Ryuutama's state is stored as pieces, and whether pieces from an archive make one that can be played."""

from collections.abc import Mapping, Sequence
from typing import Any

from campaign.core import codec
from rules.frozen import replace
from rules.ryuutama import markets, packing
from rules.ryuutama.calendar import Calendar
from rules.ryuutama.day_state import Day
from rules.ryuutama.fight_state import Fight
from rules.ryuutama.held_rolls import HeldCheck
from rules.ryuutama.journey_state import Journey
from rules.ryuutama.sheet_lists import SheetLists
from rules.ryuutama.state import Market, Sighting, SpoilsOfGoods, Table
from rules.ryuutama.story import Ryuujin, Tale, Tally
from rules.ryuutama.tables import STEPS, HouseRules, Stat
from rules.ryuutama.traveller import Traveller
from rules.trail import Trail

KINDS: dict[str, type] = {
    "traveller": Traveller,
    "journey": Journey,
    "day": Day,
    "fight": Fight,
    "calendar": Calendar,
    "tally": Tally,
    "tale": Tale,
    "ryuujin": Ryuujin,
    "held_roll": HeldCheck,
    "spoils": SpoilsOfGoods,
    "sighting": Sighting,
    "market": Market,
    "trail": Trail,
}
SHEET_LISTS = {"classes": "classes", "class_skills": "skills", "conditions": "conditions"}  # by catalogue
NOT_STORED = (None, Calendar(), Tally(), SpoilsOfGoods(), Trail())


def assemble(pieces: Sequence[Any], house_rules: Mapping[str, Any]) -> Table:
    single = {type(piece): piece for piece in pieces}
    return Table(
        travellers=tuple(piece for piece in pieces if isinstance(piece, Traveller)),
        journey=single.get(Journey),
        day=single.get(Day),
        fight=single.get(Fight),
        house=codec.parse(HouseRules, house_rules),
        calendar=single.get(Calendar, Calendar()),
        tally=single.get(Tally, Tally()),
        tales=tuple(piece for piece in pieces if isinstance(piece, Tale)),
        ryuujin=single.get(Ryuujin),
        held_rolls=tuple(piece for piece in pieces if isinstance(piece, HeldCheck)),
        spoils=single.get(SpoilsOfGoods, SpoilsOfGoods()),
        sighting=single.get(Sighting),
        markets=tuple(piece for piece in pieces if isinstance(piece, Market)),
        trail=single.get(Trail, Trail()),
    )


def with_lists(table: Table, own: Mapping[str, Any]) -> Table:
    """The table under a campaign's own lists, by their catalogues' kinds."""
    of_sheets = {name: own[kind] for kind, name in SHEET_LISTS.items() if kind in own}
    table = replace(table, **{kind: listed for kind, listed in own.items() if kind not in SHEET_LISTS})
    return table.with_lists(SheetLists(**of_sheets)) if of_sheets else table


def pieces(table: Table) -> Sequence[Any]:
    """The calendar, the tally, the spoils and the trail are stored only once they differ from their defaults."""
    single = (table.journey, table.day, table.fight, table.ryuujin, table.calendar, table.tally)
    changed = (piece for piece in (*single, table.spoils, table.sighting, table.trail) if piece not in NOT_STORED)
    return [*table.travellers, *table.tales, *table.held_rolls, *table.markets, *changed]


def is_valid(table: Table) -> bool:
    return all(map(markets.is_valid, table.markets)) and all(
        traveller.classes
        and traveller.archetypes
        and all(traveller.stats.get(stat) in STEPS for stat in Stat)
        and _well_packed({item.id: item.inside for item in traveller.items})
        and len({item.id for item in traveller.items}) == len(traveller.items) <= 2 * packing.MAX_ITEMS
        for traveller in table.travellers
    )


def _well_packed(holders: Mapping[int, int | None]) -> bool:
    """Whether each item's container exists, and no container is inside itself."""
    outer = set(holders)
    for _ in range(2 * packing.MAX_DEPTH):
        outer = {holder for item in outer if (holder := holders[item]) is not None}
    return not outer
