from typing import Any

from django import template

from campaign.journal.calendar.commands import moment
from rules.calendar import Calendar

register = template.Library()


@register.filter
def today_context(calendar: Calendar) -> dict[str, Any]:
    """The values of calendar/_today.html."""
    return {"date": calendar.date, "at": moment(calendar) if calendar.day else ""}
