"""The GM's commands for the calendar, and for time that passes."""

from django import forms
from django.utils.translation import gettext_lazy as _

from campaign.core.commands import Play
from campaign.core.forms import Whole, one_of, tick
from campaign.journal.calendar import commands
from campaign.journeys.days import StepForm
from rules.notes import Result
from rules.ryuutama import clock, interlude
from rules.ryuutama.state import Table
from rules.ryuutama.tables import Season


class SetCalendar(commands.SetCalendar):
    season = one_of(Season, label=_("Season"))
    seasons_follow = tick(_("The seasons follow the months, and the first month opens spring"))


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
