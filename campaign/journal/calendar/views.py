"""The calendar's month, and the timeline."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import groupby
from typing import Any
from uuid import UUID

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_GET

from campaign.core.pages import page
from campaign.core.visibility import Viewer, viewer_of
from campaign.journal.calendar import grid
from campaign.journal.calendar.commands import moment
from campaign.journal.calendar.timeline import Item, Timeline
from campaign.journal.links import Links
from rules.calendar import Calendar, Date

DAYS_A_PAGE = 40
FAR = 1_000  # days, past which a date is not also told as a count of them
Day = tuple[Date, list[Item]]


def distance(calendar: Calendar, date: Date) -> str:
    days = calendar.days_until(date) if calendar.day else None
    if days is None or abs(days) >= FAR:
        return ""
    if days < 0:
        return ngettext("%(count)s day ago", "%(count)s days ago", -days) % {"count": -days}
    return ngettext("in %(count)s day", "in %(count)s days", days) % {"count": days} if days else _("Today")


def _shown(viewer: Viewer, days: Sequence[Day]) -> list[dict[str, Any]]:
    calendar, links = viewer.state.calendar, Links(viewer)
    today = calendar.order(calendar.today)
    return [
        {
            "number": date.day,
            "year": calendar.year_called(date.year),
            "date": calendar.day_and_month(date),
            "distance": distance(calendar, date),
            "today": date == calendar.today,
            "to_come": calendar.order(date) > today,
            "things": [(item, links.html(item.source) if item.source else "") for item in items],
        }
        for date, items in days
    ]


def _month(viewer: Viewer, month: grid.Month) -> dict[str, Any]:
    weekdays = viewer.state.calendar.weekdays
    cells = month.cells(Timeline(viewer).items)
    return {
        "month": month,
        "weekdays": list(zip(weekdays, grid.short_names(weekdays), strict=True)),
        "weeks": month.weeks(cells),
        "earlier": month.query(-1),
        "later": month.query(1),
        "days": _shown(viewer, [(cell.date, cell.items) for cell in cells if cell.items]),
    }


@require_GET
def calendar(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    viewer = viewer_of(request, campaign_id)
    game, now = viewer.campaign.game, viewer.state.calendar
    context = {"tab": "calendar", "calendar": now}
    if now.day:
        context |= _month(viewer, grid.Month(now, request.GET.dict()))
    if viewer.is_gm:
        form: Any = game.commands["time.calendar"]
        context["form"] = form(campaign=viewer.campaign, initial=form.initial_for(now))
        context |= {"passing_time": "calendar/_pass_days.html", "at": moment(now)} | game.passing_time(viewer.state)
    return page(request, viewer, "calendar/calendar.html", context)


@require_GET
def timeline(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    """Oldest first. It opens on the page that has today."""
    viewer = viewer_of(request, campaign_id)
    found, now = Timeline(viewer), viewer.state.calendar
    days: list[Day] = [(date, list(items)) for date, items in groupby(found.items, lambda item: item.date)]
    until_today = bisect_right(days, now.order(now.today), key=lambda day: now.order(day[0]))
    if days and now.day and now.today not in dict(days):
        days.insert(until_today, (now.today, []))
        until_today += 1
    present = max(until_today - 1, 0) // DAYS_A_PAGE + 1
    shown = Paginator(days, DAYS_A_PAGE).get_page(request.GET.get("page", present))
    context = {"tab": "timeline", "shown": shown, "days": _shown(viewer, list(shown)), "undated": found.undated}
    return page(request, viewer, "calendar/timeline.html", context)
