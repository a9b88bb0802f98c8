"""The GM's commands that lay out and change the route."""

from collections.abc import Mapping, Sequence
from typing import Any

from django import forms
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from campaign.core.commands import CommandForm, FigureForm, Play
from campaign.core.forms import PublicLine, Whole, one_of, tick
from campaign.journeys import courses
from rules.frozen import replace
from rules.notes import Result
from rules.ryuutama import losses, route
from rules.ryuutama.journey_state import Journey, Leg
from rules.ryuutama.route import MAX_LEG_KM, MAX_LEGS
from rules.ryuutama.state import Table
from rules.ryuutama.tables import Terrain

LEG_FIELDS = ("terrain", "km", "name", "known")
ROWS, SPARE_ROWS = 20, 3
PLACE = forms.TextInput({"list": "known-places"})


def count_rows(values: Mapping[str, Any], prefix: str = "") -> int:
    """A route from the map can have more legs than the usual rows, and then gets rows for them all."""
    filled = (row for row in range(MAX_LEGS) for field in LEG_FIELDS if values.get(f"{prefix}{field}_{row}"))
    return min(max(max(filled, default=0) + 1 + SPARE_ROWS, ROWS), MAX_LEGS)


class LegsForm(CommandForm):
    """A route's destination and legs, one to a row. Empty rows and rows of 0 km are ignored."""

    gm_only = True

    destination_name = PublicLine(label=_("Destination"), max_length=60, widget=PLACE)
    beds = tick(_("There are beds at the destination"), initial=True)

    def __init__(self, *args: Any, rows: int = 0, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.numbers = range(rows or count_rows(self.data or self.initial))
        for row in self.numbers:
            self.fields[f"terrain_{row}"] = one_of(Terrain, label=_("Terrain"), required=False)
            self.fields[f"km_{row}"] = Whole(
                label=_("Km"),
                min_value=0,
                max_value=MAX_LEG_KM,
                required=False,
                widget=forms.NumberInput(attrs={"placeholder": "…"}),
            )
            self.fields[f"name_{row}"] = PublicLine(label=_("Name, if any"), max_length=40, required=False)
            self.fields[f"known_{row}"] = tick(_("Known road"))

    def clean(self) -> None:
        for row in self.numbers:
            terrain, km, name, _known = (self.cleaned_data.get(f"{field}_{row}") for field in LEG_FIELDS)
            if km and not terrain:
                self.add_error(f"terrain_{row}", _("Pick this leg's terrain."))
            if (terrain or name) and km is None and f"km_{row}" not in self.errors:
                self.add_error(f"km_{row}", _("Give this leg's kilometres, or 0 to leave it out."))

    def rows(self) -> list[list[forms.BoundField]]:
        return [[self[f"{field}_{row}"] for field in LEG_FIELDS] for row in self.numbers]

    def legs(self) -> tuple[Leg, ...]:
        rows = ({field: self.cleaned_data[f"{field}_{row}"] for field in LEG_FIELDS} for row in self.numbers)
        return tuple(Leg(**row) for row in rows if row["km"])

    @staticmethod
    def initial_for(legs: Sequence[Leg]) -> dict[str, Any]:
        return {f"{field}_{row}": getattr(leg, field) for row, leg in enumerate(legs) for field in LEG_FIELDS}

    def destination(self, new_id: str) -> str:
        return reverse("journey", args=[self.campaign.id])


class RouteForm(LegsForm):
    """`unnamed` is offered when the map has filled in a destination that the players cannot see."""

    unnamed = tick(_("Keep the destination's name from the players"))


class Plan(RouteForm):
    origin = PublicLine(label=_("Starting from"), max_length=60, widget=PLACE)

    def journey(self, journey_id: str) -> Journey:
        data = self.cleaned_data
        return Journey(journey_id, data["origin"], data["destination_name"], self.legs(), beds=data["beds"])

    def apply(self, play: Play[Table]) -> Result[Table]:
        planned = courses.plan(play.state, play.viewer, self.journey(play.new_id), self.cleaned_data["unnamed"])
        play.confirm(*losses.of_new_journey(play.state))
        return planned


class Reroute(RouteForm):
    secret = tick(_("The players learn each leg only as they walk it"))

    def apply(self, play: Play[Table]) -> Result[Table]:
        data = self.cleaned_data
        legs = [replace(leg, secret=data["secret"]) for leg in self.legs()]
        return courses.reroute(
            play.state, play.viewer, data["destination_name"], legs, beds=data["beds"], unnamed=data["unnamed"]
        )


class TurnBack(CommandForm):
    gm_only = True

    def apply(self, play: Play[Table]) -> Result[Table]:
        return route.turn_back(play.state)


class SetKmLeft(FigureForm):
    gm_only = True

    def apply(self, play: Play[Table]) -> Result[Table]:
        self.require_unchanged(play.state.road.km_left)
        return route.set_km_left(play.state, self.cleaned_data["value"])
