"""The GM's commands for the calendar, and for time that passes."""

from dataclasses import asdict
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from campaign.core.commands import CommandForm, Play, digest, require_same
from campaign.core.forms import Names, Whole, hidden, one_of, tick
from campaign.journeys.days import StepForm
from rules.frozen import replace
from rules.notes import Result
from rules.ryuutama import clock, interlude
from rules.ryuutama.calendar import Calendar
from rules.ryuutama.state import Table
from rules.ryuutama.tables import Season


class SetCalendar(CommandForm):
    gm_only = True

    was = hidden(required=False)
    season = one_of(Season, label=_("Season"))
    day = Whole(label=_("Day"), min_value=0, max_value=999_999, required=False)
    month = forms.CharField(label=_("Month"), max_length=40, required=False)
    year = forms.CharField(label=_("Year"), max_length=60, required=False)
    months = Names(_("The months, in order and with commas"), each=40, max_length=1_000)
    month_days = Whole(label=_("Days in a month"), min_value=1, max_value=999, required=False)
    seasons_follow = tick(_("The seasons follow the months, and the first month opens spring"))

    @staticmethod
    def initial_for(calendar: Calendar) -> dict[str, Any]:
        return asdict(calendar) | {"day": calendar.day or None, "was": digest(asdict(calendar))}

    def apply(self, play: Play[Table]) -> Result[Table]:
        data, old = dict(self.cleaned_data), play.state.calendar
        require_same(data.pop("was"), asdict(old))
        data |= {"day": data["day"] or 0, "month_days": data["month_days"] or old.month_days}
        data["months"] = tuple(dict.fromkeys(data["months"]))
        return clock.set_calendar(play.state, replace(old, **data))


class PassTime(StepForm):
    gm_only = True
    throws_by_hand = False

    count = Whole(label=_("How many"))
    unit = forms.ChoiceField(choices=[("hours", _("Hours")), ("days", _("Days"))], label=_("Pass"))
    meals_provided = tick(_("Meals are provided: no rations are used"))

    def apply(self, play: Play[Table]) -> Result[Table]:
        data, table = self.cleaned_data, self.table(play)
        if data["unit"] == "hours":
            return clock.pass_hours(table, data["count"])
        return interlude.pass_days(table, play.new_id, data["count"], play.dice, meals_provided=data["meals_provided"])
