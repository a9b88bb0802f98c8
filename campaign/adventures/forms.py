"""The GM's forms for an adventure and a scene."""

from typing import Any
from uuid import UUID

from django import forms
from django.utils.translation import gettext_lazy as _

from campaign.adventures.models import Adventure, Scene
from campaign.core.forms import LongText, PublicLine, Whole, closed_secrets
from campaign.core.visibility import Viewer
from campaign.prose import versions
from campaign.prose.documents import Document, as_sent
from campaign.prose.forms import DocumentForm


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

    title = PublicLine(label=_("Title"), max_length=120)
    goal = LongText(label=_("Goal"), max_length=2_000, required=False, validators=[closed_secrets])
    reason = _prose(_("Reason to go"), validators=[closed_secrets])
    start = PublicLine(label=_("Starting from"), max_length=120, required=False)
    destination = PublicLine(label=_("Destination"), max_length=120, required=False)
    route = _prose(_("Route"))
    hardest = _prose(_("Hardest encounter"))


class SceneForm(NotesForm):
    KIND = "adventure-scene"
    SETTING: tuple[str, ...] = ("number", "time_of_day")

    number = Whole(label=_("Number"), min_value=0, max_value=9_999)
    title = PublicLine(label=_("Title"), max_length=120)
    time_of_day = PublicLine(label=_("Time of day"), max_length=40, required=False)
    senses = LongText(
        label=_("What the party sees and hears"),
        max_length=4_000,
        required=False,
        validators=[closed_secrets],
    )
    purpose = _prose(_("Purpose"))
    happens = _prose(_("What happens"))
    checks = _prose(_("Checks"))

    def setting(self) -> list[forms.BoundField]:
        return [self[name] for name in self.SETTING]
