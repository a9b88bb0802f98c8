"""Choosing a date in the story, in the form of an entry or a happening."""

from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.core.forms import PublicLine, Whole
from campaign.core.wording import word
from campaign.journal.writing import WritingForm
from rules.calendar import MAX_DAY, MAX_YEAR, Calendar, Date
from rules.words import say

DATE_FIELDS = ("date_day", "date_month", "date_year")


def as_typed(date: Date | None) -> dict[str, str]:
    parts = (date.day, date.month, date.year) if date else (None, None, None)
    return {name: "" if part is None else str(part) for name, part in zip(DATE_FIELDS, parts, strict=True)}


class DatedForm(WritingForm):
    """A date that the calendar no longer has is accepted for as long as it is left as it was."""

    date_day = Whole(label=_("Day"), min_value=1, max_value=MAX_DAY, required=False)
    date_month = PublicLine(label=_("Month"), max_length=40, required=False)
    date_year = Whole(label=_("Year"), min_value=-MAX_YEAR, max_value=MAX_YEAR, required=False)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        calendar: Calendar = self.viewer.state.calendar
        self.calendar, written = calendar, self.initial.get("date_month", "")
        self.initial["date_month"] = month = calendar.month_called(written) or written or calendar.month
        if calendar.months:
            names = dict.fromkeys((*calendar.months, month))
            self.fields["date_month"].widget = forms.Select(choices=[(name, name) for name in names])

    def date_fields(self) -> list[forms.BoundField]:
        """The year is asked for only where years have numbers."""
        numbered = self.calendar.year_number is not None or self["date_year"].value()
        return [self[name] for name in DATE_FIELDS if numbered or name != "date_year"]

    def clean(self) -> None:
        data, calendar = self.cleaned_data, self.calendar
        self.game_date: Date | None = None
        if not data.get("date_day") or any(name in self.errors for name in DATE_FIELDS):
            return
        named = calendar.month_called(data["date_month"]) or data["date_month"]
        date = self.game_date = Date(data["date_day"], named, data["date_year"])
        saved = self.present.values if self.present else {}
        written = saved.get("date_month", "")
        if as_typed(date).items() <= {**saved, "date_month": calendar.month_called(written) or written}.items():
            return
        month = calendar.month_called(date.month or calendar.month)
        if calendar.months and month is None:
            self.add_error("date_month", word(say("refused.no_such_month")))
        elif month and date.day > calendar.length(month):
            problem = gettext("The last day of %(month)s is %(day)s.")
            self.add_error("date_day", problem % {"month": month, "day": calendar.length(month)})
        # A year that was left blank before years had numbers stays blank. Any other blank means this year.
        unnumbered = saved.get("date_day") and not saved.get("date_year")
        year = calendar.year_number if date.year is None and not unnumbered else date.year
        self.game_date = Date(date.day, month or date.month, year)
