"""The preview's form for one entry or page."""

from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.core.forms import PublicLine
from campaign.exchange.imports.diaries.notes import ENTRY, MAX_TITLE, Draft, Note
from campaign.journal.models import TopicKind
from campaign.journal.numbers import NumberField

EVERYONE, GMS, NOBODY = "everyone", "gms", "nobody"


class NoteForm(forms.Form):
    number = NumberField(label=_("Number"), required=False)
    title = PublicLine(label=_("Title"), max_length=MAX_TITLE)
    kind = forms.ChoiceField(label=_("It is a"), choices=[(ENTRY, _("Diary entry")), *TopicKind.choices])
    played_on = forms.DateField(
        label=_("Played on"), required=False, widget=forms.DateInput({"type": "date"}, "%Y-%m-%d")
    )
    readers = forms.ChoiceField(
        label=_("Who sees it"),
        choices=[(EVERYONE, _("Everyone")), (GMS, _("GMs only")), (NOBODY, _("Nobody: leave it out"))],
    )

    def __init__(self, data: Any, draft: Draft, note: Note, taken: set[float]) -> None:
        readers = NOBODY if note.left_out else GMS if note.hidden else EVERYONE
        super().__init__(data, initial=vars(note) | {"readers": readers})
        self.draft, self.note, self.taken = draft, note, taken

    def clean(self) -> None:
        data = self.cleaned_data
        if (data.get("kind"), data.get("readers")) == (ENTRY, EVERYONE):
            others = (one for one in self.draft.notes if one.in_diary and one is not self.note)
            if twin := next((one for one in others if one.number == data.get("number")), None):
                problem = gettext("“%(title)s” has that number. To put this after it, give it %(free)s.")
                free = self.draft.number_after(twin.number, self.taken)
                self.add_error("number", problem % {"title": twin.title, "free": free})

    def save(self) -> None:
        data, note = self.cleaned_data, self.note
        note.title, note.kind, note.played_on = data["title"], data["kind"], data["played_on"]
        note.hidden, note.left_out = (
            data["readers"] == GMS or (note.hidden and data["readers"] == NOBODY),
            data["readers"] == NOBODY,
        )
        note.number = data["number"] if note.is_entry else None
        if note.in_diary and note.number is None:
            note.number = self.draft.number_after(None, self.taken)
