"""The GM's forms for a map and its fog."""

import re
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.core.commands import digest
from campaign.core.forms import PublicLine, Whole, hidden, tick
from campaign.core.visibility import Viewer
from campaign.maps.fog import CELL, Fog
from campaign.maps.geometry import SIDE, Point
from campaign.maps.models import MAX_KM, MAX_MAPS, PARCHMENT, Map, Road
from campaign.maps.uploads import Stored
from rules.texts import one_line

MAX_STROKE_POINTS = 5_000


class EditForm(forms.Form):
    """`was` is a fingerprint of the values that it began from, so that it cannot undo another GM's change unawares."""

    was = hidden(required=False)

    def __init__(self, data: Any, initial: dict[str, Any], *, new: bool, **options: Any) -> None:
        super().__init__(data, initial=initial | {"was": "" if new else digest(initial)}, **options)

    @property
    def stale(self) -> bool:
        return self.cleaned_data["was"] not in ("", self.initial["was"])

    def clean_name(self) -> str:
        return one_line(self.cleaned_data["name"])


def point_on(row: Map, text: str) -> Point:
    """Reads "x,y". A point beyond the edge is brought to it."""
    if not (found := re.fullmatch(r"(-?[0-9]{1,6}),(-?[0-9]{1,6})", text)):
        raise forms.ValidationError(gettext("That is not a point on the map. Tap it again."))
    return min(max(int(found[1]), 0), row.width - 1), min(max(int(found[2]), 0), row.height - 1)


class MapForm(EditForm):
    name = PublicLine(label=_("Name"), max_length=120)
    upload = forms.FileField(
        label=_("Your own picture"),
        required=False,
        widget=forms.FileInput({"accept": "image/*"}),
        help_text=_("Up to 8,000 px a side. Without one, the map is drawn on parchment as you add places and roads."),
    )
    parchment = tick(_("Delete its picture, and draw it on parchment"))
    km_across = Whole(
        label=_("Kilometres from its left edge to its right"),
        min_value=1,
        max_value=MAX_KM,
        help_text=_("Roads take their lengths from this."),
    )
    fog = tick(_("Cover it with fog"), help_text=_("Players see only where you brush it away, and where they travel."))
    secret = tick(_("Only GMs see this map"))

    def __init__(self, data: Any, files: Any = None, *, viewer: Viewer, row: Map) -> None:
        self.viewer, self.row = viewer, row
        values = {name: getattr(row, name) for name in ("name", "km_across", "fog", "secret")}
        super().__init__(data, values, new=not row.pk, files=files)
        if row.pk:
            self.fields["upload"].help_text = _("Up to 8,000 px a side. Pins, roads and fog stay where they are.")
        if not row.picture:
            del self.fields["parchment"]

    def clean(self) -> None:
        if not self.row.pk and (problem := no_room_for_a_map(self.viewer)):
            self.add_error(None, problem)

    def save(self, stored: Stored | None) -> Map:
        row, data = self.row, self.cleaned_data
        row.name, row.km_across, row.fog, row.secret = data["name"], data["km_across"], data["fog"], data["secret"]
        if stored:
            row.picture, row.depth = stored.picture, stored.depth
            _resize(row, stored.width, stored.height)
        elif data.get("parchment"):
            row.picture, row.depth = "", 0
            if min(row.width, row.height) < SIDE // 4:  # too narrow for the parchment's frame
                _resize(row, *PARCHMENT)
        row.save()
        return row


def no_room_for_a_map(viewer: Viewer) -> str:
    full = viewer.campaign.maps.filter(removed=False).count() >= MAX_MAPS
    return gettext("A campaign can have %(count)s maps at most.") % {"count": MAX_MAPS} if full else ""


def _resize(row: Map, width: int, height: int) -> None:
    """Change a map's size, and move its pins, roads and fog in proportion."""
    across, down = width / row.width, height / row.height
    row.width, row.height = width, height
    if not row.pk or across == down == 1:
        return
    row.cleared = Fog.unpacked(row.cleared).stretched(across, down).packed()
    pins, roads = list(row.pins.all()), list(Road.objects.filter(start__map=row))
    for pin in pins:
        pin.x, pin.y = int(pin.x * across), int(pin.y * down)
    for road in roads:
        road.bends = [[int(x * across), int(y * down)] for x, y in road.bends]
    row.pins.bulk_update(pins, ["x", "y"], batch_size=200)
    Road.objects.bulk_update(roads, ["bends"], batch_size=200)


class FogForm(forms.Form):
    """`strokes` are like "clear 300 10,20 40,60;cover 300 5,5": what each does, its radius, and its points."""

    strokes = forms.CharField(widget=forms.HiddenInput, required=False)
    everywhere = forms.ChoiceField(choices=[("clear", ""), ("cover", "")], widget=forms.HiddenInput, required=False)

    def __init__(self, data: Any, *, row: Map) -> None:
        super().__init__(data)
        self.row = row

    def clean_strokes(self) -> list[tuple[bool, int, list[Point]]]:
        text, strokes = self.cleaned_data["strokes"], []
        for stroke in filter(None, text.split(";")):
            found = re.fullmatch(r"(clear|cover) ([0-9]{1,4}) (.+)", stroke)
            if not found or text.count(",") > MAX_STROKE_POINTS:
                raise forms.ValidationError(gettext("That stroke could not be read. Brush it again."))
            points = [point_on(self.row, point) for point in found[3].split(" ")]
            strokes.append((found[1] == "clear", max(int(found[2]), 2 * CELL), points))
        return strokes

    def save(self) -> None:
        fog, everywhere = Fog.unpacked(self.row.cleared), self.cleaned_data["everywhere"]
        for clear, radius, points in self.cleaned_data["strokes"]:
            fog = fog.brushed([points], radius, clear=clear)
        if everywhere:
            fog = fog.brushed([[(0, 0)]], 2 * SIDE, clear=everywhere == "clear")
        self.row.cleared = fog.packed()
        self.row.save(update_fields=["cleared"])
