"""Saving a happening. Anyone who plays may edit one that they can see."""

from dataclasses import dataclass
from typing import Any
from uuid import UUID

from django import forms
from django.utils.translation import gettext_lazy as _

from campaign.core.forms import LongText, PublicLine, hidden
from campaign.core.visibility import Viewer
from campaign.journal import dates, visibility
from campaign.journal.audiences import EVERYONE, GMS
from campaign.journal.calendar.models import Happening
from campaign.journal.writing import MAX_TEXT
from campaign.prose import versions
from campaign.prose.documents import Document
from rules.texts import one_line
from rules.words import Text

MAX_HAPPENINGS = 5_000


@dataclass(frozen=True)
class Reading:
    """A happening for one viewer. Only a GM's `source` has the secrets in it."""

    name: str
    date: Text
    secret: bool
    source: str


def reading(viewer: Viewer, row: Happening) -> Reading:
    date = viewer.state.calendar.worded(row.game_date) if row.game_date else ""
    return Reading(row.name, date, row.secret, visibility.source(viewer, row))


def document_of(row: Happening) -> Document:
    values = {"name": row.name, "text": row.text, "secret": GMS if row.secret else EVERYONE}
    return Document(f"happening:{row.uuid}", values | dates.as_typed(row.game_date), row.secrets, row.secret)


def _in_view(row: Happening) -> object:
    """All that a player can tell of it."""
    return None if row.pk is None or row.secret or row.removed else (row.name, row.text, row.game_date)


def set_removed(viewer: Viewer, row: Happening, removed: bool) -> None:
    row.set_removed(removed, by=viewer.member)
    row.save(update_fields=["removed", "removed_by_gm"])
    viewer.campaign.touch(gms_only=row.secret)


class HappeningForm(dates.DatedForm):
    key = hidden(required=False)
    draft = hidden(required=False)
    name = PublicLine(label=_("What happens"), max_length=120)
    # A list, where a tick would do, because the browser's draft keeps values and would forget a tick.
    secret = forms.ChoiceField(
        label=_("Who sees it"), choices=[(EVERYONE, _("Everyone")), (GMS, _("GMs only"))], required=False
    )
    text = LongText(label=_("Description"), max_length=MAX_TEXT, required=False)

    def __init__(self, data: Any, *, viewer: Viewer, happening: Happening | None, initial: dict[str, Any]) -> None:
        self.happening = happening
        super().__init__(data, viewer, document_of(happening) if happening else None, initial)
        self.fields["date_day"].required = True
        if not viewer.is_gm:
            del self.fields["secret"]

    def clean_name(self) -> str:
        return one_line(self.cleaned_data["name"])

    def clean(self) -> None:
        super().clean()
        if self.happening is None and self.viewer.campaign.happenings.count() >= MAX_HAPPENINGS:
            self.add_error(None, _("A campaign can hold %(count)s happenings at most.") % {"count": MAX_HAPPENINGS})

    def typed(self) -> Reading:
        data = self.cleaned_data
        date = self.calendar.worded(self.game_date) if self.game_date else ""
        return Reading(data["name"], date, bool(data.get("secret")), data["text"])

    def save(self, new_id: UUID | None = None) -> Happening:
        campaign, member, typed = self.viewer.campaign, self.viewer.member, self.typed()
        row = self.happening or Happening(campaign=campaign, author=member)
        if self.happening is None and new_id and not campaign.happenings.filter(uuid=new_id).exists():
            row.uuid = new_id
        before = _in_view(row)
        if self.present and row.secret and not typed.secret:  # it may have been rewritten since players last read it
            versions.of(campaign, self.present.subject).update(gm_only=True)
        row.text, row.secrets = self.text_and_secrets()
        row.name, row.secret, row.game_date = typed.name, typed.secret, self.game_date
        row.set_removed(False, by=member)
        row.save()
        versions.record(member, self.present, document_of(row))
        campaign.touch(gms_only=before == _in_view(row))
        return row
