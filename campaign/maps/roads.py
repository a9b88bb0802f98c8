"""Drawing a road, and giving its stretches their terrain and length."""

import math
from itertools import pairwise
from typing import Any
from urllib.parse import unquote

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.core.forms import PublicLine, one_of, tick
from campaign.core.visibility import Viewer
from campaign.maps import visibility
from campaign.maps.forms import EditForm, point_on
from campaign.maps.geometry import Point
from campaign.maps.models import MAX_KM, MAX_ROADS, MAX_STRETCHES, Map, Pin, Road


def no_room_for_a_road(row: Map) -> str:
    full = Road.objects.filter(start__map=row, removed=False).count() >= MAX_ROADS
    return gettext("A map can have %(count)s roads at most.") % {"count": MAX_ROADS} if full else ""


def _terrain(viewer: Viewer) -> forms.ChoiceField:
    return one_of(viewer.campaign.game.terrains, label=_("Terrain"))


class Kilometres(forms.FloatField):
    """To a tenth, after a point or a comma. It refuses "1.200", which may mean over a thousand."""

    def __init__(self, placeholder: float) -> None:
        widget = forms.TextInput({"inputmode": "decimal", "placeholder": f"{placeholder:g}"})
        super().__init__(label="km", required=False, min_value=0.1, max_value=MAX_KM, widget=widget)

    def to_python(self, value: Any) -> Any:
        text = str(value or "").strip().replace(",", ".")
        if len(text.partition(".")[2]) > 1:
            raise forms.ValidationError(gettext("Type a distance such as 12 or 0.5."))
        return super().to_python(text)


class NewRoadForm(EditForm):
    """`bends` are like "10,20,woods 40,60,hills": each has the terrain that leads to it, quoted as in a URL.

    `terrain` is that of the last stretch.
    """

    start = forms.ModelChoiceField(Pin.objects.none(), to_field_name="uuid", widget=forms.HiddenInput)
    end = forms.ModelChoiceField(Pin.objects.none(), to_field_name="uuid", widget=forms.HiddenInput)
    bends = forms.CharField(required=False, widget=forms.HiddenInput)
    secret = tick(_("Only GMs see this road"))

    def __init__(self, data: Any, *, viewer: Viewer, row: Map, road: Road) -> None:
        super().__init__(data, {}, new=True, auto_id="new-road-%s")
        self.viewer, self.row, self.road = viewer, row, road
        for name in ("start", "end"):
            field: Any = self.fields[name]
            field.queryset = row.pins.filter(removed=False)
            problem = _("A road goes from one pin of this map to another.")
            field.error_messages = dict.fromkeys(("required", "invalid_choice"), problem)
        if viewer.campaign.game.terrains:
            self.fields["terrain"] = _terrain(viewer)

    def clean_bends(self) -> list[tuple[Point, str]]:
        bends = [bend.rpartition(",") for bend in self.cleaned_data["bends"].split()]
        if len(bends) >= MAX_STRETCHES:
            raise forms.ValidationError(
                gettext("A road can have %(count)s stretches at most.") % {"count": MAX_STRETCHES}
            )
        terrains = visibility.terrains_of(self.viewer) or {""}
        if any(unquote(terrain) not in terrains for _point, _comma, terrain in bends):
            raise forms.ValidationError(gettext("Choose a terrain for each stretch."))
        return [(point_on(self.row, point), unquote(terrain)) for point, _comma, terrain in bends]

    def clean(self) -> None:
        data = self.cleaned_data
        if problem := no_room_for_a_road(self.row):
            self.add_error(None, problem)
        elif not self.errors and data["start"] == data["end"]:
            self.add_error(None, gettext("A road goes from one pin of this map to another."))

    def save(self) -> None:
        road, data = self.road, self.cleaned_data
        road.start, road.end, road.secret = data["start"], data["end"], data["secret"]
        road.bends = [list(point) for point, _terrain in data["bends"]]
        terrains = [*(terrain for _point, terrain in data["bends"]), data.get("terrain", "")]
        road.stretches = [[terrain, None] for terrain in terrains]
        road.save()


class RoadForm(EditForm):
    name = PublicLine(label=_("Name"), max_length=120, required=False)
    secret = tick(_("Only GMs see this road"))

    def __init__(self, data: Any, *, viewer: Viewer, road: Road) -> None:
        self.road = road
        values: dict[str, Any] = {"name": road.name, "secret": road.secret}
        for number, (terrain, km) in enumerate(road.stretches):
            values |= {f"terrain{number}": terrain, f"km{number}": f"{km:g}" if km else ""}
        super().__init__(data, values, new=False, auto_id="road-%s")
        corners = ((road.start.x, road.start.y), *road.bends, (road.end.x, road.end.y))
        for number, ends in enumerate(pairwise(corners)):
            if viewer.campaign.game.terrains:
                self.fields[f"terrain{number}"] = _terrain(viewer)
            self.fields[f"km{number}"] = Kilometres(visibility.scaled(road.start.map, math.dist(*ends)))

    def stretches(self) -> list[list[forms.BoundField]]:
        """The fields of each stretch."""
        names = ((f"terrain{number}", f"km{number}") for number in range(len(self.road.stretches)))
        return [[self[name] for name in pair if name in self.fields] for pair in names]

    def save(self) -> None:
        road, data = self.road, self.cleaned_data
        road.name, road.secret = data["name"], data["secret"]
        road.stretches = [[data.get(f"terrain{n}", ""), data[f"km{n}"]] for n in range(len(road.stretches))]
        road.save()
