"""What Ryuutama's own templates need on the pages that every game shares."""

from collections.abc import Iterator
from typing import Any

from django.urls import reverse

from campaign.characters.roster import Card
from campaign.characters.ryuutama import sheets
from campaign.core.visibility import Viewer
from campaign.core.wording import word
from campaign.games.ryuutama.book.route import travelled
from campaign.journal.calendar.timeline import PastJourney
from campaign.journeys import panels, picture
from campaign.journeys.days import moment
from rules.ryuutama import services
from rules.ryuutama.state import Table
from rules.words import say


def television(viewer: Viewer, table: Table) -> dict[str, Any]:
    return {
        "day": table.day,
        "topography": table.topography,
        "now": panels.now(table),
        "route": picture.draw(table),
        "has_view": table.journey is not None,
    }


def thread_checks(viewer: Viewer, table: Table, own: list[Card[Any]]) -> dict[str, Any]:
    return {"rollers": [sheets.context(viewer, table, card.sheet.id) for card in own if card.sheet.awake]}


def passing_time(table: Table) -> dict[str, Any]:
    return {
        "passing_time": "journeys/_passing_time.html",
        "now": panels.now(table),
        "at": moment(table),
        "in_town": services.in_town(table),
    }


def journeys(viewer: Viewer) -> Iterator[PastJourney]:
    url = reverse("book_route", args=[viewer.campaign.pk])
    for one in travelled(viewer):
        title = f"{one.origin} → {one.reached or one.destination}"
        about = f"{word(say('time.days', count=one.days))} · {one.km} km"
        yield PastJourney(title, about, url, one.stages[0].event, one.stages[-1].event)
