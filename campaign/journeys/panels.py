"""What the day's panel shows."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass
from enum import StrEnum
from typing import Any

from django.utils.functional import SimpleLazyObject

from campaign.characters.roster import Card, named
from campaign.characters.ryuutama import offers
from campaign.characters.ryuutama.efforts import Efforts, efforts
from campaign.characters.ryuutama.offers import Offer
from campaign.core.visibility import Viewer
from campaign.core.wording import word
from campaign.journeys import dawn
from campaign.journeys.days import Amend, keeps_provisions, moment
from campaign.journeys.whereabouts import page_at
from rules.ryuutama import carrying, clock, day, day_start, health, meals, provisions, route, services, travel
from rules.ryuutama.classes import Moment
from rules.ryuutama.day_state import Step
from rules.ryuutama.provisions import SUPPLIES
from rules.ryuutama.skills import moment_of
from rules.ryuutama.state import Table
from rules.ryuutama.tables import Role, Weather
from rules.ryuutama.throws import Throw, throw_of
from rules.ryuutama.traveller import Traveller
from rules.words import say

Cards = Mapping[str, Card[Traveller]]


@dataclass(frozen=True)
class Due:
    card: Card[Traveller]
    throw: Throw
    efforts: Efforts


@dataclass(frozen=True)
class Choosing:
    card: Card[Traveller]
    options: tuple[StrEnum, ...]


def waiting_for(table: Table) -> tuple[Traveller, ...]:
    """Whose roll or choice holds the day up. Nobody's, when it waits for the GM."""
    if table.day is None or table.fighting or table.day.held or table.day.step in (Step.FORAGE, Step.NIGHT):
        return ()
    if table.day.step is Step.MEALS:
        return table.acting_as(Role.QUARTERMASTER)
    return (*day.may_roll(table), *day.choosing(table))


def now(table: Table) -> dict[str, Any]:
    hour = clock.oclock(table.day) if table.day else None
    return {"season": table.calendar.season, "date": table.calendar.date, "hour": hour}


def _offers_for_this_step(viewer: Viewer, table: Table, cards: Cards) -> list[Offer]:
    """The skills that belong to this step, and the spells and herbs that bear on its roll."""
    now, check = moment_of(table), day.current_check(table)
    found = []
    for traveller in (t for t in table.awake if cards[t.id].playable and not table.fighting):
        found += offers.skill_offers(viewer, table, traveller, lambda skill: now in skill.moments)
        if check and now is not Moment.TOWN:
            powers = (*offers.spell_offers(viewer, table, traveller), *offers.item_offers(table, traveller))
            found += [offer for offer in powers if any(effect.reaches(check.kind) for effect in offer.effects)]
    return offers.usable(found)


def day_panel(viewer: Viewer, table: Table, cards: Cards) -> dict[str, Any]:
    today = table.day
    weathers = table.weathers.offered or (Weather.CLEAR,)
    panel: dict[str, Any] = {
        "day": today,
        "before_dawn": today is None or today.step is Step.NIGHT,
        "now": now(table),
        "in_town": services.in_town(table),
        "lying": carrying.lying(table),
        "carriers": [named(traveller) for traveller in table.awake if cards[traveller.id].playable],
        "at": moment(table),
        "holds": [(step, bool(today and step in today.holds)) for step in day.HOLDABLE],
        "topography": table.topography,
        "next_day": today.number + 1 if today else 1,
        "kinds": day_start.kinds(table),
        "weathers": [(key, table.weathers[key].adds) for key in weathers],
        "reached": word(table.journey.destination) if table.journey and table.journey.arrived else None,
        "place": page_at(viewer) if table.trail.place.page or (table.journey and table.journey.arrived) else None,
        "fought": table.fight.ending if table.fight else None,
        "leg": route.leg_at(table.road, table.road.position) if table.on_the_road else None,
        "sighting": table.sighting if viewer.is_gm else None,
    }
    if viewer.is_gm and panel["before_dawn"]:
        panel["offered"] = offered = dawn.offered(viewer, table)
        likely = offered.weather if offered else today.weather if today else None
        panel["weather"] = likely if likely in weathers else weathers[0]
        if not table.on_the_road:
            panel["has_map"] = bool(table.trail.tracks) or viewer.campaign.maps.filter(removed=False).exists()
    if today is None:
        return panel
    check = day.current_check(table)

    def due(travellers: tuple[Traveller, ...]) -> list[Due]:
        rows = (
            Due(cards[t.id], throw_of(t, check), efforts(table, t, check.kind))
            for t in travellers
            if check and cards[t.id].playable
        )
        return sorted(rows, key=lambda row: not row.card.mine)

    able = day.may_roll(table)
    stand_ins = tuple(t for t in table.awake if t not in able) if viewer.is_gm and today.step is Step.DIRECTION else ()
    suggested = meals.suggested_without(table)
    return panel | {
        "steps": [(step, today.step is not step and not today.before(step)) for step in day.steps_of(today)],
        "due": due(able),
        "stand_ins": due(stand_ins),
        "choosing": [Choosing(cards[t.id], health.options(t)) for t in day.choosing(table) if cards[t.id].playable],
        "waiting_for": tuple(traveller.name for traveller in waiting_for(table) if not cards[traveller.id].mine),
        "sleepers": {Step.NIGHT: table.party, Step.HEALTH: able}.get(today.step),
        "skippable": today.step in day.SKIPPABLE and able,
        "km": route.km_today(table),
        "without_a_bed": tuple(traveller.name for traveller in services.without_a_bed(table)),
        "sheltered": travel.sheltered(table),
        "keeps_provisions": keeps_provisions(viewer, table),
        "offers": _offers_for_this_step(viewer, table, cards),
        "several": len(panel["carriers"]) > 1,
        "treats": provisions.treats(table),
        "meal": [(s, provisions.stock(table, s), provisions.eaters(table, s), suggested[s]) for s in SUPPLIES],
        "rest": say(travel.CAMP_NOTES[today.camp] if not today.indoors else "camp.indoors") if today.camp else None,
        "amend": SimpleLazyObject(lambda: Amend(campaign=viewer.campaign, initial=asdict(today), auto_id="day_%s")),
    }
