"""The GM's forms for an adventure, a scene, and a scene's journey."""

from typing import Any
from uuid import UUID

from django import forms
from django.utils.translation import gettext_lazy as _

from campaign.core import codec
from campaign.core.commands import digest
from campaign.core.forms import LongText, Whole, closed_secrets, hidden, one_of
from campaign.core.visibility import Viewer
from campaign.core.wording import label
from campaign.journeys.adventures.models import Adventure, Scene
from campaign.journeys.routes import Plan
from campaign.prose import versions
from campaign.prose.documents import Document, as_sent
from campaign.prose.forms import DocumentForm, no_secret
from rules.ryuutama import route
from rules.ryuutama.state import Journey
from rules.ryuutama.tables import Terrain, Weather
from rules.words import Refused


def _prose(text: Any, **options: Any) -> LongText:
    return LongText(label=text, max_length=20_000, required=False, **options)


class NotesForm(DocumentForm):
    """Edits a row of the GM's notes, with a field for each column. Only GMs may read its earlier versions."""

    KIND: str

    @classmethod
    def document_of(cls, row: Adventure | Scene) -> Document:
        values = {name: as_sent(getattr(row, name)) for name in cls.base_fields if name != "was"}
        return Document(f"{cls.KIND}:{row.uuid}", values, gm_only=True)

    def __init__(self, data: Any, viewer: Viewer, row: Adventure | Scene) -> None:
        present = self.document_of(row)
        was = present.fingerprint(with_secrets=True) if row.pk else ""
        super().__init__(data, initial={**present.values, "was": was})
        self.viewer = viewer
        if row.pk:
            self.merge(viewer, present)

    def save(self, rows: Any, uuid: UUID) -> Any:
        """Create or update the row, and record the version. A row that was removed meanwhile is brought back."""
        values = {name: "" if value is None else value for name, value in self.cleaned_data.items() if name != "was"}
        earlier = rows.filter(uuid=uuid).first()  # a new row exists already only if its form is sent twice
        row = rows.update_or_create(uuid=uuid, defaults=values | {"removed": False})[0]
        versions.record(self.viewer.member, earlier and self.document_of(earlier), self.document_of(row))
        return row


class AdventureForm(NotesForm):
    KIND = "adventure"

    title = forms.CharField(label=_("Title"), max_length=120, validators=[no_secret])
    goal = LongText(label=_("Goal"), max_length=2_000, required=False, validators=[closed_secrets])
    reason = _prose(_("Reason to go"), validators=[closed_secrets])
    start = forms.CharField(label=_("Starting from"), max_length=120, required=False)
    destination = forms.CharField(label=_("Destination"), max_length=120, required=False)
    route = _prose(_("Route"))
    hardest = _prose(_("Hardest encounter"))


class SceneForm(NotesForm):
    KIND = "adventure-scene"

    number = Whole(label=_("Number"), min_value=0, max_value=9_999)
    title = forms.CharField(label=_("Title"), max_length=120, validators=[no_secret])
    time_of_day = forms.CharField(label=_("Time of day"), max_length=40, required=False)
    terrain = one_of(Terrain, label=_("Terrain"), required=False)
    weather = one_of(Weather, label=_("Weather"), required=False)
    senses = LongText(
        label=_("The five senses: what the travellers meet"),
        max_length=4_000,
        required=False,
        validators=[closed_secrets],
    )
    purpose = _prose(_("Purpose"))
    happens = _prose(_("What happens"))
    checks = _prose(_("Checks"))


class SceneJourneyForm(Plan):
    was = hidden(required=False)

    @classmethod
    def initial_of(cls, scene: Scene) -> dict[str, Any]:
        if scene.journey is None:
            return {"origin": scene.adventure.start[:60], "destination_name": scene.adventure.destination[:60]}
        journey = codec.parse(Journey, scene.journey)
        ends = {"origin": journey.origin, "destination_name": journey.destination, "beds": journey.beds}
        return ends | cls.initial_for(journey.legs) | {"was": digest(scene.journey)}

    def clean(self) -> None:
        super().clean()
        try:
            if not self.errors:
                route.check_legs(self.legs())
        except Refused as refusal:
            self.add_error(refusal.about or None, label(refusal.reason))
