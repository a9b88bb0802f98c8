"""The texts that a game keeps on its sheets: each is a `part`, which is merged and has versions."""

from collections.abc import Mapping
from copy import deepcopy
from typing import Any, ClassVar
from uuid import UUID

from django import forms
from django.http import Http404, HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from campaign.characters import roster
from campaign.characters.commands import CharacterForm
from campaign.core.commands import Play
from campaign.core.forms import LongText, PublicLine, hidden
from campaign.core.runner import Invalid
from campaign.core.visibility import Viewer
from campaign.prose.commands import DocumentCommand
from campaign.prose.documents import TEXT, Document, document, stored_whole
from campaign.prose.views import History, history_page
from rules.notes import Result
from rules.roster import MAX_NAME_LENGTH

TEXT_LENGTH = 20_000
NAME = PublicLine(label=_("Name"), max_length=MAX_NAME_LENGTH)
ABOUT = PublicLine(label=_("In a few words"), max_length=200, required=False)
LINES = {"name": NAME, "about": ABOUT}  # any other part is prose, and may hold secrets


def prose_field(label: Any) -> LongText:
    return LongText(label=label, max_length=TEXT_LENGTH, required=False)


def text_document(who: str, part: str, text: str) -> Document:
    subject = f"sheet-{part}:{who}"
    return document(subject, text=text) if part in LINES else stored_whole(subject, text)


def for_editing(viewer: Viewer, text: Document) -> tuple[str, str]:
    """The text as this viewer may read it, and the `was` of its form."""
    return text.typed(with_secrets=viewer.is_gm).get(TEXT, ""), text.fingerprint(with_secrets=viewer.is_gm)


class WriteText(CharacterForm, DocumentCommand):
    """A game gives `document` and `write`, and lists its subclass as `sheet.write`."""

    lines: ClassVar[Mapping[str, forms.Field]] = LINES

    part: forms.Field = hidden()
    text = prose_field(_("Text"))

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if (part := self.data.get("part", "")) in self.lines:
            self.fields["text"] = deepcopy(self.lines[part])

    def write(self, state: Any, who: str, part: Any, text: str) -> Result[Any]:
        raise NotImplementedError

    def apply(self, play: Play[Any]) -> Result[Any]:
        who = self.who(play)
        data = self.merged_data(play)
        part, text = data["part"], data["text"]
        if part not in self.lines:
            text = self.whole_text(play.viewer, self.document(play.state, play.new_id))
        if self.errors:
            raise Invalid(self)
        return self.write(play.state, who, part, text)


def sheet_or_404(viewer: Viewer, character_id: UUID) -> Any:
    for sheet in viewer.campaign.game.characters(viewer.state):
        if sheet.id == str(character_id):
            return sheet
    raise Http404


def versions_page(
    request: HttpRequest, viewer: Viewer, sheet: Any, part: str, text: Document, title: Any, command: str
) -> HttpResponse:
    """The versions of one part of a sheet, which this `command` edits."""
    campaign = viewer.campaign
    edit_url = reverse("do", args=[campaign.id, command]) if roster.plays_any(viewer, [sheet.id]) else ""
    url, fixed = reverse("sheet", args=[campaign.id, sheet.id]), {"character": sheet.id, "part": part}
    fields = campaign.game.commands[command].base_fields
    return history_page(request, viewer, History(text, f"{sheet.name} · {title}", url, fields, edit_url, fixed))
