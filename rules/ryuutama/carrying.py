"""Carrying a friend who cannot walk, as an item of size 5 that is put down when they wake (R42)."""

from rules.frozen import replace
from rules.notes import Result, note
from rules.ryuutama import packing
from rules.ryuutama.battlefield import area_of
from rules.ryuutama.checks import require_able
from rules.ryuutama.goods import GOODS, ItemKind
from rules.ryuutama.state import Table
from rules.ryuutama.traveller import Traveller
from rules.words import Refused


def carrier_of(table: Table, who: str) -> Traveller | None:
    return next((t for t in table.present if any(item.companion == who for item in t.items)), None)


def lying(table: Table) -> tuple[Traveller, ...]:
    """The unconscious and the dead whom nobody carries."""
    return tuple(t for t in table.present if not t.standing and carrier_of(table, t.id) is None)


def carry(table: Table, who: str, friend: str) -> Result[Table]:
    """Pick up a fallen friend: onto an animal of the carrier's that has room, or else onto the carrier's back."""
    carrier, fallen = table.traveller(who), table.traveller(friend)
    require_able(carrier)
    if carrier.away or fallen not in lying(table):
        raise Refused("refused.needs_no_carrying", who=fallen.name)
    if table.fighting and area_of(table.battle.combatant(who)) != area_of(table.battle.combatant(friend)):
        raise Refused("refused.not_in_reach")
    burden = replace(GOODS[ItemKind.COMPANION], name=fallen.name, companion=friend)
    return Result.of(
        table.with_traveller(packing.acquire(carrier, burden)),
        note("carry.lifted", who=carrier.name, friend=fallen.name),
    )


def settle(table: Table) -> Result[Table]:
    """Put down whoever has woken or left, and the friend of a carrier who has fallen, unless an animal bears them."""
    if not [traveller for traveller in table.travellers if traveller.burdens]:
        return Result.of(table)
    down = {traveller.id for traveller in table.present if not traveller.standing}
    notes = []
    for carrier in table.travellers:
        for item in carrier.burdens:
            if item.companion not in down or carrier.away or (carrier.id in down and packing.at_hand(carrier, item)):
                table = table.with_traveller(packing.without(table.traveller(carrier.id), item.id))
                notes.append(note("carry.put_down", who=carrier.name, friend=item.label))
    return Result.of(table, *notes)
