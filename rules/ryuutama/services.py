"""What a town offers: meals, beds, treatment and repairs (R27, R38, R40)."""

from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from rules.frozen import replace
from rules.notes import Result, note
from rules.ryuutama import crafts, health, qualities, refunds
from rules.ryuutama.day_state import DayKind, Step
from rules.ryuutama.goods import Item
from rules.ryuutama.inventory import paying
from rules.ryuutama.state import Table
from rules.ryuutama.tables import Condition, HouseRules
from rules.ryuutama.traveller import Mark, Traveller
from rules.words import Refused, say, signed


class Service(StrEnum):
    MEAL = "meal"
    INN = "inn"


class Grade(StrEnum):
    WRETCHED = "wretched"
    POOR = "poor"
    PLAIN = "plain"
    GOOD = "good"
    SPLENDID = "splendid"


class Rate(NamedTuple):
    """A grade's price for one, and what it adds to the next health check."""

    price: int
    modifier: int


MARKS = {Service.MEAL: Mark.DINED, Service.INN: Mark.LODGED}


def in_town(table: Table) -> bool:
    """Whether services are on offer: on a day in town, whenever the party sleeps indoors, and before the first day."""
    return table.day is None or table.day.kind is DayKind.TOWN or table.day.indoors


def _require_town(table: Table) -> None:
    if table.fighting:
        raise Refused("refused.not_in_a_fight")
    if not in_town(table):
        raise Refused("refused.towns_only")


def tariff(house: HouseRules, service: Service) -> dict[Grade, Rate]:
    meals, inns = (house.meal_prices, house.meal_modifiers), (house.inn_prices, house.inn_modifiers)
    return dict(zip(Grade, map(Rate, *(meals if service is Service.MEAL else inns)), strict=True))


def unserved(table: Table, service: Service) -> tuple[Traveller, ...]:
    return tuple(traveller for traveller in table.party if MARKS[service] not in traveller.marks)


def without_a_bed(table: Table) -> tuple[Traveller, ...]:
    """Who is to sleep indoors tonight with no bed paid for. Whether someone puts them up is for the GM to say."""
    day = table.day
    return unserved(table, Service.INN) if day and day.indoors and not day.before(Step.FORAGE) else ()


def serve(table: Table, payer: str, guests: Sequence[str], service: Service, grade: Grade) -> Result[Table]:
    """Buy meals or beds, one of each a day for a guest. A meal replaces the day's food and water, even after supper."""
    _require_town(table)
    if table.day and table.day.step is Step.HEALTH:  # its modifier would add to last night's, on the same check
        raise Refused("refused.health_first")
    served = [table.traveller(guest) for guest in dict.fromkeys(guests)]
    if not served:
        raise Refused("refused.nobody", about="guests")
    price, modifier = tariff(table.house, service)[grade]
    for guest in served:
        if guest not in unserved(table, service):
            raise Refused("refused.done_today", about="guests", who=guest.name)
    for guest in served:
        guest = replace(guest.marked(MARKS[service]), rest_modifier=guest.rest_modifier + modifier)
        table = table.with_traveller(
            replace(guest, hungry_days=0, thirsty_days=0) if service is Service.MEAL else guest
        )
    host, names = paying(table.traveller(payer), price * len(served)), tuple(guest.name for guest in served)
    what = say("effect.lasting", what=service, lasts=grade)
    notes = [note("town.served", who=host.name, service=what, guests=names, cost=price * len(served))]
    if modifier:
        notes.append(note("town.rested", modifier=signed(modifier)))
    result = Result.of(table.with_traveller(host), *notes)
    return result.then(refunds.return_supper, guests) if service is Service.MEAL else result


def treatment_price(house: HouseRules, severity: int) -> int:
    return house.treatment_price * severity


def treat(table: Table, payer: str, patient: str, condition: Condition) -> Result[Table]:
    _require_town(table)
    ill = table.traveller(patient)
    if ill not in table.party or condition not in ill.conditions:
        raise Refused("refused.no_ailment")
    cost = treatment_price(table.house, ill.conditions[condition])
    paid = paying(table.traveller(payer), cost)
    said = note("town.treated", who=paid.name, patient=ill.name, cost=cost)
    return Result.of(table.with_traveller(paid), said).then(health.cure, patient, condition)


def repair_price(house: HouseRules, item: Item) -> int:
    return qualities.mended(item).price * house.repair_percent // 100


def repair(table: Table, payer: str, owner: str, item_id: int) -> Result[Table]:
    """A town's workshop does it at once, and never fails."""
    _require_town(table)
    item = table.traveller(owner).item(item_id)
    if (table.traveller(owner), item) not in crafts.damaged(table):
        raise Refused("refused.unusable", item=item.label)
    cost = repair_price(table.house, item)
    table = table.with_traveller(table.traveller(owner).with_item(qualities.mended(item)))
    paid = paying(table.traveller(payer), cost)
    return Result.of(table.with_traveller(paid), note("town.repaired", who=paid.name, item=item.label, cost=cost))
