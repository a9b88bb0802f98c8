"""The commands of a day, from dawn to camp, and of the provisions sheet."""

from django import forms
from django.utils.translation import gettext_lazy as _

from campaign.catalogues.ryuutama.catalogues import MONSTERS
from campaign.characters.roster import plays_any, require_plays
from campaign.characters.ryuutama.checks import EffortForm
from campaign.core.commands import CommandForm, FigureForm, Forbidden, Play, Stale
from campaign.core.forms import Ids, Whole, hidden, one_of, some_of, tick
from campaign.core.visibility import Viewer
from rules.notes import Result
from rules.ryuutama import day, day_changes, day_start, health, provisions, wildlife
from rules.ryuutama.day_changes import Circumstance
from rules.ryuutama.day_state import DayKind
from rules.ryuutama.goods import ItemKind
from rules.ryuutama.provisions import SUPPLIES
from rules.ryuutama.state import Table
from rules.ryuutama.tables import Role, Terrain, Weather


def moment(table: Table) -> str:
    return f"{table.day.number}:{table.day.step}" if table.day else "0"


def keeps_provisions(viewer: Viewer, table: Table) -> bool:
    return plays_any(viewer, (traveller.id for traveller in table.acting_as(Role.QUARTERMASTER)))


def _require_quartermaster(play: Play[Table]) -> None:
    if not keeps_provisions(play.viewer, play.state):
        raise Forbidden("forbidden.quartermaster")


class StepForm(CommandForm):
    """`at` is the step that the command was meant for."""

    at = hidden(required=False)

    def table(self, play: Play[Table]) -> Table:
        if self.cleaned_data["at"] not in ("", moment(play.state)):
            raise Stale("stale.step", number=play.state.today.number, step=play.state.today.step)
        return play.state


class Begin(StepForm):
    gm_only = True

    kind = one_of(DayKind, label=_("Kind of day"))
    weather = one_of(Weather, label=_("Weather"))
    meals_provided = tick(_("Meals are provided: no rations are used"))
    holds = some_of(day.HOLDABLE, label=_("Hold the day, to narrate, after"))

    def apply(self, play: Play[Table]) -> Result[Table]:
        data = self.cleaned_data
        options = {name: data[name] for name in ("meals_provided", "holds")}
        return day_start.begin(self.table(play), play.new_id, data["kind"], data["weather"], **options)


class Hold(CommandForm):
    gm_only = True

    holds = some_of(day.HOLDABLE, label=_("Hold the day, to narrate, after"))
    now = forms.BooleanField(required=False, widget=forms.HiddenInput)

    def apply(self, play: Play[Table]) -> Result[Table]:
        return day.hold(play.state, self.cleaned_data["holds"], now=self.cleaned_data["now"])


class Release(StepForm):
    gm_only = True

    def apply(self, play: Play[Table]) -> Result[Table]:
        return day.release(self.table(play))


class Amend(StepForm):
    gm_only = True

    weather = one_of(Weather, label=_("Weather"))
    terrain = one_of(Terrain, label=_("Terrain"))
    known_road = tick(_("Known road: no direction check"))
    indoors = tick(_("Night indoors: no camp check"))
    meals_provided = tick(_("Meals are provided: no rations are used"))

    def apply(self, play: Play[Table]) -> Result[Table]:
        return day_changes.amend(self.table(play), {what: self.cleaned_data[what] for what in Circumstance})


class Roll(StepForm, EffortForm):
    character = hidden()
    supply = one_of(SUPPLIES, required=False, widget=forms.HiddenInput)

    def apply(self, play: Play[Table]) -> Result[Table]:
        who, supply = require_plays(play.viewer, self.cleaned_data["character"]), self.cleaned_data["supply"]
        return day.roll(
            self.table(play),
            who,
            play.dice,
            self.effort(),
            supply=supply or ItemKind.RATION,
            stand_in=play.viewer.is_gm,
        )


class Choose(CommandForm):
    character = hidden()
    option = hidden()

    def apply(self, play: Play[Table]) -> Result[Table]:
        who = require_plays(play.viewer, self.cleaned_data["character"])
        return health.choose(play.state, who, self.cleaned_data["option"])


class FinishStep(StepForm):
    gm_only = True
    throws_by_hand = False

    def apply(self, play: Play[Table]) -> Result[Table]:
        return day.finish_step(self.table(play), play.dice)


class FinishDay(FinishStep):
    def apply(self, play: Play[Table]) -> Result[Table]:
        return day.finish_day(self.table(play), play.dice)


class SkipStep(FinishStep):
    def apply(self, play: Play[Table]) -> Result[Table]:
        return day.skip_step(self.table(play))


class CallSupper(StepForm):
    rationing = tick(_("Ration tonight: choose who goes without"))
    saving_treats = tick(_("Keep the delicious rations for another day"))

    def apply(self, play: Play[Table]) -> Result[Table]:
        _require_quartermaster(play)
        data = self.cleaned_data
        return day.call_supper(self.table(play), rationing=data["rationing"], saving_treats=data["saving_treats"])


class Eat(StepForm):
    no_ration = Ids(required=False)
    no_water = Ids(required=False)

    def apply(self, play: Play[Table]) -> Result[Table]:
        _require_quartermaster(play)
        return day.eat(self.table(play), {supply: self.cleaned_data[f"no_{supply}"] for supply in SUPPLIES})


class DrawEncounter(CommandForm):
    gm_only = True

    def apply(self, play: Play[Table]) -> Result[Table]:
        return wildlife.draw(play.state, MONSTERS.read(self.campaign), play.dice)


class MarkSleepless(CommandForm):
    gm_only = True

    character = hidden()
    sleepless = tick(_("Did not sleep"))

    def apply(self, play: Play[Table]) -> Result[Table]:
        return health.mark_sleepless(play.state, self.cleaned_data["character"], self.cleaned_data["sleepless"])


class SetStock(FigureForm):
    """The quartermaster edits anyone's stock, and any player their own."""

    character = hidden()
    inside = Whole(required=False, widget=forms.HiddenInput)
    supply = one_of(SUPPLIES, widget=forms.HiddenInput)

    def apply(self, play: Play[Table]) -> Result[Table]:
        data = self.cleaned_data
        if not plays_any(play.viewer, [data["character"]]):
            _require_quartermaster(play)
        traveller = play.state.traveller(data["character"])
        self.require_unchanged(provisions.amount(traveller, data["inside"], data["supply"]))
        return provisions.set_amount(play.state, traveller.id, data["inside"], data["supply"], data["value"])


class FillWater(CommandForm):
    def apply(self, play: Play[Table]) -> Result[Table]:
        _require_quartermaster(play)
        return provisions.fill_water(play.state)
