"""Reading and saving entries, as a viewer may."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from typing import Any
from uuid import UUID, uuid4, uuid5

from django import forms
from django.db.models import Max, QuerySet
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.characters.roster import plays_any
from campaign.core import store
from campaign.core.forms import PublicLine, as_uuid, hidden
from campaign.core.models import Campaign
from campaign.core.visibility import Viewer
from campaign.journal import visibility
from campaign.journal.details import Details, DetailsForm
from campaign.journal.models import Entry
from campaign.journal.numbers import MAX_NUMBER, NumberField
from campaign.journal.threads.models import Post, Thread
from campaign.prose import versions
from campaign.prose.documents import Document, as_sent


@dataclass(frozen=True)
class Reading:
    """An entry for one viewer. Only a GM's `source` has the secrets in it."""

    uuid: UUID
    number: float
    title: str
    author: str
    created: datetime | None
    source: str
    details: Details
    thread: UUID | None = None


def reading(viewer: Viewer, entry: Entry) -> Reading:
    source, details = visibility.source(viewer, entry), Details.of(entry)
    return Reading(
        entry.uuid, entry.number, entry.title, entry.author_name, entry.created, source, details, entry.thread
    )


def document_of(entry: Entry) -> Document:
    values = {"number": str(entry.number), "title": entry.title, "text": entry.text} | Details.of(entry).as_typed()
    return Document(f"entry:{entry.uuid}", values, entry.secrets, False, entry.author_name, entry.created)


def editable(viewer: Viewer, entries: Iterable[Entry]) -> set[UUID]:
    """An entry is edited by its author, a GM, or whoever plays the chronicler."""
    if not viewer.plays:
        return set()
    chroniclers = viewer.campaign.game.chroniclers(viewer.state)
    chronicler = plays_any(viewer, (sheet.id for sheet in chroniclers))
    return {entry.uuid for entry in entries if chronicler or entry.author_id == viewer.member.pk}


def removable(viewer: Viewer) -> QuerySet[Entry]:
    """An entry is removed, and restored, by its author or a GM. Only a GM restores what a GM removed."""
    entries = viewer.campaign.entries.all() if viewer.plays else Entry.objects.none()
    return entries if viewer.is_gm else entries.filter(author=viewer.member, removed_by_gm=False)


def next_number(campaign: Campaign) -> int:
    last = campaign.entries.filter(removed=False).aggregate(last=Max("number"))["last"]
    return min(int(last or 0) + 1, MAX_NUMBER)


def _free_number(campaign: Campaign) -> int:
    """The next number or, once the last of all is taken, the highest that is not."""
    taken = set(campaign.entries.filter(removed=False).values_list("number", flat=True))
    return next(number for number in range(next_number(campaign), -1, -1) if number not in taken)


def set_removed(viewer: Viewer, entry: Entry, removed: bool) -> None:
    """A restored entry gets a new number if its own was taken meanwhile."""
    campaign, before = viewer.campaign, document_of(entry)
    if entry.removed and not removed and campaign.entries.filter(removed=False, number=entry.number).exists():
        entry.number = _free_number(campaign)
    entry.set_removed(removed, by=viewer.member)
    entry.save(update_fields=["number", "removed", "removed_by_gm"])
    versions.record(viewer.member, before, document_of(entry))
    campaign.touch()


def make_chapter(viewer: Viewer, thread: Thread) -> Entry:
    """Creates the thread's chapter. If it has one already, that one is returned, and restored if it was removed."""
    campaign, member = viewer.campaign, viewer.member
    fields = {"title": thread.title, "author": member, "author_name": member.user.username}
    chapter, new = campaign.entries.get_or_create(
        thread=thread.uuid, defaults={"number": _free_number(campaign), **fields}
    )
    if new:
        campaign.touch()
    elif chapter.removed:
        set_removed(viewer, chapter, False)
    return chapter


def _in_view(entry: Entry) -> object:
    return (entry.number, entry.title, entry.text, entry.removed, Details.of(entry))


class EntryForm(DetailsForm):
    """A new entry gets its `uuid` with its form, so that saving the same words twice makes one entry.

    It also gets a `suggested` number, which gives way to the next free one if someone takes it meanwhile.
    """

    draft = hidden(required=False)
    uuid = forms.UUIDField(required=False, widget=forms.HiddenInput)
    covers = forms.UUIDField(required=False, widget=forms.HiddenInput)
    covers_post = forms.UUIDField(required=False, widget=forms.HiddenInput)
    suggested = hidden(required=False)
    number = NumberField(label=_("Number"))
    title = PublicLine(
        label=_("Title"), max_length=200, required=False, widget=forms.TextInput({"placeholder": _("Optional")})
    )

    def __init__(self, data: Any, *, viewer: Viewer, entry: Entry | None, initial: dict[str, Any]) -> None:
        self.entry, saved = entry, Details.of(entry) if entry else Details()
        super().__init__(data, viewer, document_of(entry) if entry else None, initial)
        self.fields["text"].required = not (entry and entry.thread)
        sheets = store.characters(viewer.campaign)
        recorded = {who: name for who, name, _part in saved.attendance}
        self.ask_about(recorded | {sheet.id: sheet.name for sheet in sheets if sheet.id not in recorded})

    def clean_number(self) -> float:
        number: float = self.cleaned_data["number"]
        holder = self.viewer.campaign.entries.filter(removed=False, number=number).first()
        if holder and not self.entry and self.cleaned_data["suggested"] == str(number) and number < MAX_NUMBER:
            return next_number(self.viewer.campaign)
        if holder not in (None, self.entry):
            problem = gettext("There is already an entry %(number)s. The next free number is %(free)s.")
            raise forms.ValidationError(problem % {"number": number, "free": next_number(self.viewer.campaign)})
        return number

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

    def _ids(self) -> list[UUID]:
        """The ids that a new entry may take: the form's own, then one for the same form resent with another text."""
        uuid = as_uuid(self.data.get("uuid", ""))
        return [uuid, uuid5(uuid, as_sent(self.data.get("text")))] if uuid else []

    def saved_already(self) -> Entry | None:
        """The entry that this very form has made, if it is sent again."""
        own = visibility.entries(self.viewer).filter(uuid__in=self._ids(), author=self.viewer.member)
        return next((one for one in own if visibility.source(self.viewer, one) == as_sent(self.data.get("text"))), None)

    def save(self) -> Entry:
        data, campaign, member = self.cleaned_data, self.viewer.campaign, self.viewer.member
        entry = self.entry or Entry(campaign=campaign, author=member, author_name=member.user.username)
        if self.entry is None:
            entry.uuid = next((one for one in self._ids() if not campaign.entries.filter(uuid=one)), entry.uuid)
            entry.covers = campaign.events.filter(uuid=data["covers"]).first() if data["covers"] else None
            last = Post.objects.filter(thread__campaign=campaign, whisper=False, uuid=data["covers_post"])
            entry.covers_posts = last.values_list("created", flat=True).first() if data["covers_post"] else None
        public = _in_view(entry)
        entry.text, entry.secrets = self.text_and_secrets()
        for name, value in vars(self.details()).items():
            setattr(entry, name, value)
        entry.number, entry.title = data["number"], data["title"]
        entry.set_removed(False, by=member)  # whoever may restore an entry does so by saving it
        entry.save()
        self.keep_pictures()
        if self.present:
            versions.record(member, self.present, document_of(entry))
        campaign.touch(gms_only=public == _in_view(entry))
        return entry
