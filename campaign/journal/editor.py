"""What the editors of entries and of pages share: putting things into the text, previews, clashes and drafts."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse, QueryDict
from django.utils.translation import gettext as _

from campaign.core import illustrations
from campaign.core.locking import locked
from campaign.core.pages import page
from campaign.core.visibility import Viewer
from campaign.journal import markup
from campaign.journal.calendar.forms import HappeningForm
from campaign.journal.calendar.models import Happening
from campaign.journal.entries import EntryForm
from campaign.journal.illustrations import spare
from campaign.journal.links import Links
from campaign.journal.models import Entry, Topic
from campaign.journal.topics import TopicForm
from campaign.prose import late_edits
from campaign.prose.documents import Document

PICTURES_AT_ONCE = 10
Form = EntryForm | TopicForm | HappeningForm


@contextmanager
def receiving(request: HttpRequest, viewer: Viewer) -> Iterator[tuple[QueryDict, dict[str, Any]]]:
    """Takes the lock, and yields the posted data and a context for the editor's page.

    The context is empty unless the writer only added a picture. Then the form is shown again, and is not validated.
    """
    data, problems = _with_additions(request, viewer)
    unfinished = problems or "upload" in data or "insert" in data
    with locked(viewer.campaign.pk):  # only now, because pictures are slow to encode
        illustrations.sweep(viewer.campaign, markup.placed_codes(data.get("text", "")))
        yield data, {"added": True, "problems": problems} if unfinished else {}


def _with_additions(request: HttpRequest, viewer: Viewer) -> tuple[QueryDict, list[str]]:
    """What was sent, with any pictures put at the end of its text; and what was wrong with the files.

    Pictures are stored whichever button was pressed, because a browser does not send a file a second time.
    """
    data, problems = request.POST.copy(), []
    uploads, added = request.FILES.getlist("pictures"), [data.get("insert", "")]
    text = data.get("text", "").replace("\r\n", "\n")
    if len(uploads) > PICTURES_AT_ONCE:
        problems.append(_("Only the first %(count)s pictures were added.") % {"count": PICTURES_AT_ONCE})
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
        problems.append(_("Choose a picture first."))
    if addition := "\n\n".join(filter(None, added)):
        data["text"] = f"{text.rstrip()}\n\n{addition}".lstrip()
    return data, problems


def instead_of_saving(form: Form) -> dict[str, Any]:
    """Merges and validates. Returns the context for errors, clashes or a preview, which is empty if it can be saved."""
    if form.present and "preview" not in form.data:
        form.merge(form.viewer, form.present)
    if not form.is_valid():
        return {"form": form}
    if "preview" in form.data:
        return {"shown": form.typed(), "shown_as": _("Preview: not saved yet")}
    return {}


def keep_late_edit(request: HttpRequest, form: Form, row: Entry | Topic | Happening, present: Document) -> None:
    """Saves an edit of a `row` that a GM hid or removed meanwhile. `form` was built without that row."""
    after = late_edits.keep(request, form.viewer, form, present, row.title if isinstance(row, Entry) else row.name)
    row.text, row.secrets = after.values["text"], after.secrets
    row.save(update_fields=["text", "secrets"])


def show(request: HttpRequest, form: Form, template: str, context: dict[str, Any]) -> HttpResponse:
    """Renders the editor, which also offers the pictures that were uploaded and are not in use.

    For a text that is `gone`, the form is blank, and is there so that the browser can bring back a draft of it.
    """
    viewer, links, text = form.viewer, Links(form.viewer), form["text"].value() or ""
    tools = {
        "form": form,
        "draft_key": draft_key(form),
        "fresh": request.method == "POST" or bool(context.get("kept")),
        "html": links.html(context["shown"].source) if "shown" in context else "",
        "spare": [(code, markup.picture(code)) for code in spare(viewer, text)],
    }
    return page(request, viewer, template, context | tools, status=404 if context.get("gone") else 200)


def draft_key(form: Form) -> str:
    """Where the browser keeps what is typed. The form carries it, so that it is the same once the form is sent."""
    return f"{form.viewer.member.uuid}:{form['draft'].value() or ''}"
