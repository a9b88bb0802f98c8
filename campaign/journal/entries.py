"""Reading and saving entries, as a viewer may."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from typing import Any
from uuid import UUID, uuid4

from django import forms
from django.db.models import Max, QuerySet
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.characters.roster import plays_any
from campaign.core import store
from campaign.core.commands import digest
from campaign.core.forms import Whole, hidden
from campaign.core.games import GAMES
from campaign.core.models import Campaign
from campaign.core.visibility import Viewer
from campaign.journal import sight
from campaign.journal.details import Details, DetailsForm
from campaign.journal.models import Entry

MAX_NUMBER = 999_999


@dataclass(frozen=True)
class Reading:
    """An entry for one viewer. Only a GM's `source` has the secrets in it."""

    uuid: UUID
    number: int
    title: str
    author: str
    created: datetime
    source: str
    details: Details

    def fingerprint(self) -> str:
        return digest([self.number, self.title, self.source, self.details.as_typed()])


def reading(viewer: Viewer, entry: Entry) -> Reading:
    source = sight.source(viewer, entry)
    return Reading(entry.uuid, entry.number, entry.title, entry.author_name, entry.created, source, Details.of(entry))


def editable(viewer: Viewer, entries: Iterable[Entry]) -> set[UUID]:
    """An entry is edited by its author, a GM, or whoever plays the chronicler."""
    if not viewer.plays:
        return set()
    chroniclers = GAMES[viewer.campaign.game].chroniclers(viewer.state)
    chronicler = plays_any(viewer, (sheet.id for sheet in chroniclers))
    return {entry.uuid for entry in entries if chronicler or entry.author_id == viewer.member.pk}


def removable(viewer: Viewer) -> QuerySet[Entry]:
    """An entry is removed, and restored, by its author or a GM."""
    entries = viewer.campaign.entries.all() if viewer.plays else Entry.objects.none()
    return entries if viewer.is_gm else entries.filter(author=viewer.member)


def next_number(campaign: Campaign) -> int:
    return min((campaign.entries.filter(removed=False).aggregate(last=Max("number"))["last"] or 0) + 1, MAX_NUMBER)


def _in_view(entry: Entry) -> object:
    return (entry.number, entry.title, entry.text, entry.removed, Details.of(entry))


class EntryForm(DetailsForm):
    """A new entry gets its `uuid` with its form, so that saving twice makes one entry."""

    CLASH = _("Someone saved this entry while you were writing. Save again to replace their version.")

    draft = hidden(required=False)
    uuid = forms.UUIDField(required=False, widget=forms.HiddenInput)
    covers = forms.UUIDField(required=False, widget=forms.HiddenInput)
    number = Whole(label=_("Number"), min_value=0, max_value=MAX_NUMBER)
    title = forms.CharField(
        label=_("Title"),
        max_length=200,
        required=False,
        widget=forms.TextInput({"placeholder": _("Optional")}),
    )

    def __init__(self, data: Any, *, viewer: Viewer, entry: Entry | None, initial: dict[str, Any]) -> None:
        self.entry, saved = entry, Details.of(entry) if entry else Details()
        super().__init__(data, viewer, entry, saved.as_typed(), initial)
        sheets = store.characters(viewer.campaign)
        recorded = {who: name for who, name, _part in saved.attendance}
        self.ask_about(recorded | {sheet.id: sheet.name for sheet in sheets if sheet.id not in recorded})

    def clean_number(self) -> int:
        number: int = self.cleaned_data["number"]
        holder = self.viewer.campaign.entries.filter(removed=False, number=number).first()
        if holder not in (None, self.entry):
            problem = gettext("There is already an entry %(number)s. The next free number is %(free)s.")
            raise forms.ValidationError(problem % {"number": number, "free": next_number(self.viewer.campaign)})
        return number

    def clean_title(self) -> str:
        if "{{" in self.cleaned_data["title"]:
            raise forms.ValidationError(gettext("Everyone reads the title: it cannot hold a secret."))
        return str(self.cleaned_data["title"])

    def clean(self) -> None:
        super().clean()
        data = self.cleaned_data
        if data.get("title") == "" and "number" in data:
            data["title"] = data.get("days") or gettext("Session %(number)s") % {"number": data["number"]}

    def typed(self) -> Reading:
        data, entry = self.cleaned_data, self.entry
        author, created = (
            (entry.author_name, entry.created) if entry else (self.viewer.member.user.username, timezone.now())
        )
        return Reading(uuid4(), data["number"], data["title"], author, created, data["text"], self.details())

    def unseen_version(self) -> Reading | None:
        """The saved entry, if it is neither the one that this form began from nor the very same."""
        if self.entry is None:
            return None
        saved = reading(self.viewer, self.entry)
        return None if saved.fingerprint() in (self.cleaned_data["was"], self.typed().fingerprint()) else saved

    def save(self) -> Entry:
        data, campaign, member = self.cleaned_data, self.viewer.campaign, self.viewer.member
        entry = self.entry or Entry(campaign=campaign, author=member, author_name=member.user.username)
        if self.entry is None:
            if data["uuid"] and not campaign.entries.filter(uuid=data["uuid"]).exists():
                entry.uuid = data["uuid"]
            entry.covers = campaign.events.filter(uuid=data["covers"]).first() if data["covers"] else None
        public = _in_view(entry)
        self.write_into(entry)
        for name, value in vars(self.details()).items():
            setattr(entry, name, value)
        # Saving an entry that was removed meanwhile brings it back, or the writing would be lost.
        entry.number, entry.title, entry.removed = data["number"], data["title"], False
        entry.save()
        campaign.touch(gms_only=public == _in_view(entry))
        return entry
