"""The GM's commands for the date. A game whose days are played out replaces `PassDays` with its own."""

import re
from dataclasses import asdict
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.core.commands import CommandForm, Play, Stale, digest, require_same
from campaign.core.forms import LongText, Names, PublicLine, Whole, hidden
from rules import calendar
from rules.calendar import MAX_DAY, MAX_MONTH_DAYS, MAX_MONTHS, MAX_WEEKDAYS, Calendar
from rules.frozen import replace
from rules.notes import Result
from rules.words import name_key

LONGEST_NAME = 40
WITH_LENGTH = re.compile(r"(.+?)\s*(?::\s*([0-9]+)|\(([0-9]+)\))")


class Months(LongText):
    """Names with commas or lines between them, as in "Thaw, Frost: 28". It cleans to each one's days, or None."""

    def clean(self, value: Any) -> dict[str, int | None]:
        months: dict[str, int | None] = {}
        for part in filter(None, map(str.strip, re.split("[,;\n]", super().clean(value)))):
            found = WITH_LENGTH.fullmatch(part[: 2 * LONGEST_NAME])
            name, days = (found[1], int(found[2] or found[3])) if found else (part, None)
            if len(name) > LONGEST_NAME:
                raise forms.ValidationError(gettext("Keep each name short, and put commas between them."))
            if days is not None and not 1 <= days <= MAX_MONTH_DAYS:
                problem = gettext("%(month)s must have from 1 to %(most)s days.")
                raise forms.ValidationError(problem % {"month": name, "most": MAX_MONTH_DAYS})
            if months.setdefault(name, days) != days:
                raise forms.ValidationError(gettext("%(name)s is in the list twice.") % {"name": name})
            if len(months) > MAX_MONTHS:
                raise forms.ValidationError(gettext("List %(most)s at most.") % {"most": MAX_MONTHS})
        return months


class SetCalendar(CommandForm):
    gm_only = True

    was = hidden(required=False)
    day = Whole(label=_("Day"), min_value=0, max_value=MAX_DAY, required=False)
    month = PublicLine(label=_("Month"), max_length=LONGEST_NAME, required=False)
    year = PublicLine(label=_("Year"), max_length=60, required=False)
    months = Months(
        label=_("The months, in order and with commas"),
        help_text=_("After one with a length of its own, put a colon and its days, as in “Frost: 28”."),
        max_length=2_000,
        required=False,
        widget=forms.Textarea({"rows": 3, "class": "short"}),
    )
    month_days = Whole(label=_("Days in a month"), min_value=1, max_value=MAX_MONTH_DAYS, required=False)
    weekdays = Names(_("The days of the week, in order and with commas"), each=LONGEST_NAME, max_length=1_000)
    week_name = PublicLine(label=_("Your word for a week"), max_length=LONGEST_NAME, required=False)
    weekday = PublicLine(
        label=_("Today's day of the week"),
        help_text=_("Leave it blank to go on counting."),
        max_length=LONGEST_NAME,
        required=False,
        widget=forms.TextInput({"list": "weekdays", "autocomplete": "off"}),
    )

    @staticmethod
    def initial_for(now: Calendar) -> dict[str, Any]:
        months = ", ".join(f"{name}: {now.lengths[name]}" if name in now.lengths else name for name in now.months)
        return asdict(now) | {"day": now.day or None, "months": months, "weekday": "", "was": digest(asdict(now))}

    def clean_weekdays(self) -> tuple[str, ...]:
        names: tuple[str, ...] = self.cleaned_data["weekdays"]
        if len(names) > MAX_WEEKDAYS:
            raise forms.ValidationError(gettext("List %(most)s at most.") % {"most": MAX_WEEKDAYS})
        keys = [name_key(name) for name in names]
        if twice := next((name for name in names if keys.count(name_key(name)) > 1), None):
            raise forms.ValidationError(gettext("%(name)s is in the list twice.") % {"name": twice})
        return names

    def apply(self, play: Play[Any]) -> Result[Any]:
        """A form that leaves out the weekdays or the week's name keeps the present ones."""
        data, old = dict(self.cleaned_data), play.state.calendar
        require_same(data.pop("was"), asdict(old))
        weekday, months = data.pop("weekday"), data["months"]
        data |= {"day": data["day"] or 0, "month_days": data["month_days"] or old.month_days}
        data |= {"months": tuple(months), "lengths": {name: days for name, days in months.items() if days}}
        data |= {name: getattr(old, name) for name in ("weekdays", "week_name") if name not in self.data}
        return calendar.set_calendar(play.state, replace(old, **data), weekday)


def moment(now: Calendar) -> str:
    return digest([now.day, now.month, now.year])


class PassDays(CommandForm):
    """`at` is the `moment` that its sender saw, so that two GMs who tap at once pass one day."""

    gm_only = True

    at = hidden(required=False)
    count = Whole(label=_("How many"))

    def apply(self, play: Play[Any]) -> Result[Any]:
        if self.cleaned_data["at"] not in ("", moment(play.state.calendar)):
            raise Stale("stale.date")
        return calendar.pass_days(play.state, self.cleaned_data["count"])
