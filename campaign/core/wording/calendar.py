"""Dates, and days that pass."""

from typing import Any

from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext_lazy

WORDS: dict[str, Any] = {
    "time.days": ngettext_lazy("%(count)s day", "%(count)s days", "count"),
    "time.day": _("day %(day)s"),
    "time.day_of": _("%(day)s %(month)s"),
    "time.dated": "%(date)s, %(year)s",
    "time.weekday": "%(weekday)s, %(date)s",
    "time.set": _("It is now %(now)s."),
    "time.not_kept": _("No date is kept any longer."),
    "time.date_moved": _("Time passes: %(time)s. It is now %(now)s."),
    "refused.no_date": _("Set today's date first."),
    "refused.no_such_month": _("That month is not in the list of months."),
    "refused.no_such_weekday": _("That day is not in the list of the week's days."),
    "stale.date": _("The date has moved on meanwhile. Check it before you pass more days."),
}
