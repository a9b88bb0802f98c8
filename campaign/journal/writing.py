"""What the forms of entries, pages and posts share: a text, with its secrets and its pictures."""

from typing import Any

from django import forms
from django.core.validators import MaxLengthValidator
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.core import illustrations
from campaign.core.forms import LongText, closed_secrets
from campaign.core.visibility import Viewer
from campaign.journal import markup
from campaign.journal.links import Links
from campaign.prose import secrets
from campaign.prose.documents import Document
from campaign.prose.forms import DocumentForm
from rules.markup import SECRET, stray_mark

MAX_TEXT = 100_000
ROOM_TO_EDIT = 1_000


def checked(viewer: Viewer, text: str, saved: str) -> str:
    """A typed text as it may be stored, in place of the one that is `saved`."""
    if not viewer.is_gm and (SECRET.search(text) or stray_mark(text)):
        raise forms.ValidationError(
            gettext(
                "Double braces mark a GM's secret. To tell only the GM, whisper in a scene. "
                "For an aside that everyone reads, use single ones."
            )
        )
    closed_secrets(text)
    if viewer.is_gm and markup.disguised_names(text):
        text = markup.hiding_names(text, Links(viewer).is_secret)
    if len(SECRET.findall(text)) > secrets.MAX_SECRETS:
        problem = gettext("A text can hold %(count)s secrets at most. Join some, or split the text.")
        raise forms.ValidationError(problem % {"count": secrets.MAX_SECRETS})
    for code in set(markup.placed_codes(text)) - set(markup.placed_codes(saved)):
        if not illustrations.may_place(viewer, code):
            problem = gettext("The picture img:%(code)s is not available. Delete its line, or upload it again.")
            raise forms.ValidationError(problem % {"code": code})
    return text


class WritingForm(DocumentForm):
    text = LongText(label=_("Text"), max_length=MAX_TEXT)
    caption = forms.CharField(label=_("Caption"), max_length=500, required=False)

    def __init__(self, data: Any, viewer: Viewer, present: Document | None, initial: dict[str, Any]) -> None:
        """`present` is None for a new text. A field that is not sent at all keeps its present value."""
        saved = {}
        if present:
            saved = dict.fromkeys(present.values, "") | present.typed(with_secrets=viewer.is_gm)
            saved["was"] = present.fingerprint(with_secrets=viewer.is_gm)
        if data is not None:
            data = data.copy()
            for name, value in saved.items():
                data.setdefault(name, value)
        super().__init__(data, initial=saved | initial)
        self.viewer, self.present = viewer, present
        self._make_room_for(saved.get("text", ""))

    def _make_room_for(self, saved: str) -> None:
        """A player's words and a GM's secrets can add up to more than the limit, and must still be editable."""
        field: Any = self.fields["text"]
        if len(saved) + ROOM_TO_EDIT > field.max_length and self.present and self.present.secrets:
            most = max(len(saved), min(len(saved) + ROOM_TO_EDIT, 2 * field.max_length))
            others = (one for one in field.validators if not isinstance(one, MaxLengthValidator))
            field.validators = [*others, MaxLengthValidator(most)]

    def clean_text(self) -> str:
        return checked(self.viewer, self.cleaned_data["text"], self.present.values["text"] if self.present else "")

    def text_and_secrets(self) -> tuple[str, Any]:
        return self.split_secrets(self.viewer, self.present, self.cleaned_data["text"])

    def keep_pictures(self) -> None:
        """For a new entry or post, which has no version yet. Recording a version does this too."""
        illustrations.keep(self.viewer.campaign, *markup.placed_codes(self.cleaned_data["text"]))
