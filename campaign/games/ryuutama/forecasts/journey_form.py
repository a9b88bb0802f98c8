"""The question of a journey forecast: one or two routes, and what to assume on them."""

from contextlib import suppress
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.adventures.models import Scene
from campaign.catalogues.ryuutama import catalogues, library
from campaign.core import codec
from campaign.core.forms import Whole, hidden, some_of, tick
from campaign.core.visibility import Viewer
from campaign.forecasts.access import Posed
from campaign.journeys import ways
from campaign.journeys.routes import LEG_FIELDS, LegsForm, count_rows
from rules.frozen import replace
from rules.ryuutama import outfitting, provisions, route
from rules.ryuutama.day_state import Step
from rules.ryuutama.goods import ItemKind
from rules.ryuutama.journey_forecast import MAX_DAYS, Trip, setting_out
from rules.ryuutama.journey_state import Journey, Leg
from rules.ryuutama.state import Table
from rules.ryuutama.tables import Weather
from rules.words import Refused

AHEAD, TYPED = "ahead", "typed"
PREFIXES = ("", "b_")


def prepared_scenes(viewer: Viewer) -> Any:
    """Those of a campaign's scenes that this viewer may forecast: for a player, none."""
    scenes = Scene.objects.filter(adventure__campaign=viewer.campaign, removed=False, adventure__removed=False)
    return scenes.order_by("adventure", "number", "pk") if viewer.is_gm else scenes.none()


class JourneyForm(forms.Form):
    """The first route's fields are named as in the form that plans a journey, so either can be sent to the other.

    `planning` is the command of that form, if it came from there.
    """

    weathers = some_of(Weather, label=_("Weather: each day has one of those ticked"), initial=[Weather.CLEAR])
    forages = tick(_("Forage on days when supper would fall short"))
    refill_days = Whole(
        label=_("Days between refills of water, if any"), min_value=0, max_value=MAX_DAYS, required=False
    )
    planning = hidden(required=False)
    # These come from the other forms, and go back to them.
    secret, told, known, unnamed = (hidden(required=False) for _field in range(4))
    origin = forms.CharField(label=_("Starting from"), max_length=60, required=False)

    def __init__(self, data: Any = None, *, viewer: Viewer, table: Table, **kwargs: Any) -> None:
        super().__init__(data, **kwargs)
        self.viewer, self.table = viewer, table
        scenes = prepared_scenes(viewer).filter(journey__isnull=False)
        self.prepared = {str(scene.uuid): (scene.title, codec.parse(Journey, scene.journey)) for scene in scenes}
        sent = self.data or self.initial
        for key in {str(sent.get(f"{prefix}road", "")) for prefix in PREFIXES}:
            with suppress(Refused):  # most keys are not those of a way on the map
                journey = ways.find(viewer, table, key).journey(known=bool(sent.get("known")))
                self.prepared[key] = (gettext("Chosen on the map"), journey)
        ahead = route.split(table.road)[1] if table.on_the_road else ()
        ahead = ahead if viewer.is_gm or not any(leg.secret for leg in ahead) else ()
        self.has_secrets = any(leg.secret for leg in ahead)
        roads = [(AHEAD, f"{_('The road ahead')}: {table.road.destination}")] if ahead else []
        roads += [(key, f"{title}: {journey.destination}") for key, (title, journey) in self.prepared.items()]
        roads.append((TYPED, gettext("A route typed here")))
        if ahead:
            legs = LegsForm.initial_for(ahead)
            self.initial = {"road": AHEAD, "destination_name": table.road.destination, **legs} | dict(self.initial)
        self.rows = max(count_rows(self.data or self.initial, prefix) for prefix in PREFIXES)
        for prefix in PREFIXES:
            self.fields |= {prefix + name: field for name, field in self._legs_form().fields.items()}
            self.fields[f"{prefix}destination_name"].required = False
            choices = [("", gettext("No other route")), *roads] if prefix else roads
            self.fields[f"{prefix}road"] = forms.ChoiceField(label=_("Route"), choices=choices, required=False)

    def _legs_form(self, typed: Any = None) -> LegsForm:
        return LegsForm(typed, campaign=self.viewer.campaign, rows=self.rows)

    def routes(self) -> list[dict[str, Any]]:
        return [
            {name: self[prefix + name] for name in ("road", "destination_name", "beds")}
            | {"rows": [[self[f"{prefix}{field}_{row}"] for field in LEG_FIELDS] for row in range(self.rows)]}
            for prefix in PREFIXES
        ]

    def _road(self, prefix: str) -> str:
        return str(self.cleaned_data.get(f"{prefix}road") or ("" if prefix else TYPED))

    def clean(self) -> None:
        """Legs are judged by the form that plans a journey, and only for a route that is typed."""
        self.legs: dict[str, tuple[Leg, ...]] = {}
        for prefix in PREFIXES:
            typed = {name: self.data.get(prefix + name) for name in self._legs_form().fields}
            for name in typed:
                self.errors.pop(prefix + name, None)
            if self._road(prefix) != TYPED or f"{prefix}road" in self.errors:
                continue
            legs = self._legs_form(typed)
            legs.fields["destination_name"].required = False
            for name, problems in legs.errors.items():
                self.add_error(prefix + name, problems.as_data()[0])
            if legs.is_valid():
                self.legs[prefix] = legs.legs()
                if not self.legs[prefix]:
                    self.add_error(f"{prefix}km_0", gettext("Give this route at least one leg."))

    def _journey(self, prefix: str) -> Journey | None:
        road, data = self._road(prefix), self.cleaned_data
        if road == TYPED:
            return Journey("", "", data[f"{prefix}destination_name"], self.legs[prefix], beds=data[f"{prefix}beds"])
        return None if road == AHEAD else self.prepared[road][1]

    def pose(self) -> Posed:
        data = self.cleaned_data
        weathers = tuple(weather for weather in self.table.weathers if weather in data["weathers"]) or (Weather.CLEAR,)
        tables = [setting_out(self.table, self._journey(prefix)) for prefix in PREFIXES if self._road(prefix)]
        wares, refill_days = library.of_wares(self.viewer.campaign), data["refill_days"] or 0
        trips = [Trip(replace(table, library=wares), weathers, data["forages"], refill_days) for table in tables]
        first = tables[0]
        today = first.day is not None and first.day.step is not Step.NIGHT
        return trips, {
            "routes": [
                {"letter": letter * (len(tables) > 1), "destination": table.road.destination, "km": table.road.km_left}
                for letter, table in zip("AB", tables, strict=False)
            ],
            "party": [traveller.name for traveller in first.party],
            "stocks": {
                "food": provisions.stock(first, ItemKind.RATION),
                "water": provisions.stock(first, ItemKind.WATER),
            },
            "room": outfitting.room_for_rations(first, catalogues.on_sale(self.viewer.campaign)),
            "weathers": weathers,
            "forages": data["forages"],
            "refill_days": refill_days,
            "horizon": trips[0].horizon,
            "today": today,
            "first_day": first.day.number + (not today) if first.day else 1,
        }
