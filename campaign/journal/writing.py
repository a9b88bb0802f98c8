"""What the editors of entries and of pages share: the text with its secrets, and putting things into it."""

from typing import Any

from django import forms
from django.http import HttpRequest, QueryDict
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.core.forms import LongText, hidden
from campaign.core.visibility import Viewer
from campaign.journal import illustrations, markup, secrets
from campaign.journal.links import Links
from campaign.journal.models import Entry, Topic

PICTURES_AT_ONCE = 10
SAVED_DRAFT = "saved_draft"


class PublicLine(forms.CharField):
    def validate(self, value: str) -> None:
        super().validate(value)
        if "{{" in value:
            raise forms.ValidationError(gettext("Everyone reads this: it cannot hold a secret."))


class WritingForm(forms.Form):
    was = hidden(required=False)
    text = LongText(label=_("Text"), max_length=100_000)
    caption = forms.CharField(label=_("Caption"), max_length=500, required=False)

    def __init__(
        self, data: Any, viewer: Viewer, row: Entry | Topic | None, saved: dict[str, Any], initial: dict[str, Any]
    ) -> None:
        """A field that is not sent at all keeps its `saved` value."""
        if data is not None:
            data = data.copy()
            for name, value in saved.items():
                data.setdefault(name, value)
        super().__init__(data, initial=saved | initial)
        self.viewer, self.saved_text = viewer, row.text if row else ""

    def clean_text(self) -> str:
        text: str = self.cleaned_data["text"]
        if not self.viewer.is_gm and (secrets.MARK.search(text) or secrets.stray_mark(text)):
            raise forms.ValidationError(gettext("Double braces mark a GM's secret. For an aside, use single ones."))
        if secrets.stray_mark(text):
            raise forms.ValidationError(gettext("A secret is not closed, or not opened. Each needs both {{ and }}."))
        if len(secrets.MARK.findall(text)) > secrets.MAX_SECRETS:
            problem = gettext("A text can hold %(count)s secrets at most. Join some, or split the text.")
            raise forms.ValidationError(problem % {"count": secrets.MAX_SECRETS})
        for code in set(markup.placed_codes(text)) - set(markup.placed_codes(self.saved_text)):
            if not illustrations.may_place(self.viewer, code):
                problem = gettext("The picture img:%(code)s is not available. Delete its line, or upload it again.")
                raise forms.ValidationError(problem % {"code": code})
        return text

    def parted(self, old_text: str, old_secrets: Any) -> tuple[str, Any]:
        """The text and its secrets. Those that a player cannot see keep their places."""
        text = self.cleaned_data["text"]
        return secrets.take_out(text) if self.viewer.is_gm else (text, secrets.follow(old_text, text, old_secrets))

    def write_into(self, row: Entry | Topic) -> None:
        text = self.cleaned_data["text"]
        row.text, row.secrets = self.parted(row.text, row.secrets)
        self.viewer.campaign.illustrations.filter(code__in=markup.placed_codes(text), fresh=True).update(fresh=False)


def with_additions(request: HttpRequest, viewer: Viewer) -> tuple[QueryDict, list[str]]:
    """What was sent, with any pictures or link put into its text; and what was wrong with the files.

    Pictures are stored whichever button was pressed, because a browser does not send a file a second time.
    """
    data, problems = request.POST.copy(), []
    uploads, added = request.FILES.getlist("pictures"), [data.get("insert", "")]
    text = data.get("text", "").replace("\r\n", "\n")
    if len(uploads) > PICTURES_AT_ONCE:
        problems.append(gettext("Only the first %(count)s pictures were added.") % {"count": PICTURES_AT_ONCE})
    for upload in uploads[:PICTURES_AT_ONCE]:
        try:
            code = illustrations.add(viewer, upload)
        except forms.ValidationError as error:
            problems.append(f"{upload.name}: {error.messages[0]}")
            continue
        if code not in markup.placed_codes(text + "".join(added)):
            added.append(markup.picture(code, data.get("caption", "")))
            data["caption"] = ""
    if "upload" in data and not uploads:
        problems.append(gettext("Choose a picture first."))
    if addition := "\n\n".join(filter(None, added)):
        data["text"], data["cursor"] = _inserted(text, addition, data.get("cursor", ""))
    return data, problems


def _inserted(text: str, addition: str, cursor: str) -> tuple[str, str]:
    """The new text, and the cursor moved past the addition."""
    at = int(cursor) if cursor.isdecimal() and len(cursor) < 9 else len(text)
    gap = "\n\n" if addition.startswith("!") else " "
    head, tail = text[:at].rstrip(gap + " "), text[at:].lstrip(gap + " ")
    head = f"{head}{gap}{addition}" if head else addition
    return f"{head}{gap}{tail}" if tail else head, str(len(head))


def only_adds(data: QueryDict) -> bool:
    """The writer has not finished, so the form is neither judged nor saved."""
    return "upload" in data or "insert" in data


def tools(viewer: Viewer, links: Links, form: WritingForm) -> dict[str, Any]:
    """What the editor offers beside the text. A secret page is offered inside a secret, where its name is safe."""
    text = form["text"].value() or ""
    return {
        "form": form,
        "names": [(page, f"{{{{[[{page.name}]]}}}}" if page.secret else f"[[{page.name}]]") for page in links.pages],
        "characters": [
            sheet.name for sheet in links.characters.values() if not sheet.away and not links.find(sheet.name)
        ],
        "placed": [
            code for code in dict.fromkeys(markup.placed_codes(text)[:50]) if illustrations.may_see(viewer, code)
        ],
        "spare": [(code, markup.picture(code)) for code in illustrations.spare(viewer, text)],
    }
