"""The page that imports a diary: choose its files, look through what was read and change it, and confirm."""

from typing import Any
from uuid import UUID

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.core.files.base import ContentFile
from django.http import Http404, HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods
from django_htmx.middleware import HtmxDetails

from campaign.accounts.middleware import keeps_post, kept_post
from campaign.core import illustrations, pictures
from campaign.core.decorators import unlocked
from campaign.core.pages import go_to, page
from campaign.core.visibility import Viewer, gm_of
from campaign.exchange.archives.unpacking import MB
from campaign.exchange.imports import files
from campaign.exchange.imports.diaries import preview, sources, storing, uploads
from campaign.exchange.imports.diaries.forms import NoteForm
from campaign.exchange.imports.diaries.notes import Note
from campaign.exchange.imports.diaries.planning import Plan
from campaign.exchange.imports.diaries.targets import picture_bytes
from campaign.exchange.imports.diaries.uploads import READ, STORE, Upload
from campaign.exchange.imports.plans import Unreadable
from campaign.journal.numbers import MAX_NUMBER
from campaign.limits.bodies import accepts, slow


@slow
@unlocked
@accepts(megabytes=sources.MAX_PACKED // MB + 1)
@keeps_post
@require_http_methods(["GET", "POST"])
def import_diary(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    viewer = gm_of(request, campaign_id)
    uploads.sweep()
    upload = Upload(viewer.member.user_id)
    try:
        if request.method == "GET":
            return _picture(request, viewer, upload) if "picture" in request.GET else _show(request, viewer, upload)
        if "token" in request.POST:
            return _change(request, viewer, upload)
        _receive(request, viewer, upload)
    except Unreadable as error:
        return _show(request, viewer, upload, error.problems)
    return go_to(request, request.path)


def _picture(request: HttpRequest, viewer: Viewer, upload: Upload) -> HttpResponse:
    """A picture of the upload, as it would be stored, for the preview."""
    draft = upload.draft() if upload.is_for(viewer.member) else None
    try:
        with upload.source() as source:
            data = picture_bytes(source, (draft.pictures if draft else {})[request.GET["picture"]])
        drawn = illustrations.columns_of(ContentFile(data))["data"]
    except (KeyError, OSError, Unreadable, ValidationError):
        raise Http404 from None
    return HttpResponse(drawn, pictures.CONTENT_TYPE, headers={"Cache-Control": "private, max-age=3600"})


def _receive(request: HttpRequest, viewer: Viewer, upload: Upload) -> None:
    pasted = request.POST.get("pasted", "")
    sent: Any = request.FILES.getlist("file") or ([ContentFile(files.of_text(pasted))] if pasted.strip() else [])
    if not sent:
        raise Unreadable(_("Choose a file, or paste its contents."))
    if upload.job():
        raise Unreadable(_("Another import of yours is under way. Wait for it to end."))
    upload.receive(viewer.member, sent)
    upload.start(READ)


def _show(
    request: HttpRequest,
    viewer: Viewer,
    upload: Upload,
    problems: list[str] | None = None,
    form: NoteForm | None = None,
) -> HttpResponse:
    own = upload.is_for(viewer.member)
    if own and not problems and (job := upload.job()):
        return page(request, viewer, "imports/diary/progress.html", {"job": job})
    if HtmxDetails(request):  # the progress page is polling, and the job has ended
        return go_to(request, request.path)
    result = upload.result() if own and not problems else {}
    if "outcome" in result:
        upload.discard()
        messages.success(request, result["outcome"])
        return go_to(request, reverse("diary", args=[viewer.campaign.pk]))
    sent: Any = request.POST or kept_post(request) or {}
    context: dict[str, Any] = {
        "problems": problems or result.get("problems"),
        "pasted": sent.get("pasted") or (upload.pasted() if own else ""),
        "most": sources.MAX_PACKED // MB,
    }
    status = 422 if context["problems"] or form else 200
    if not own or (draft := upload.draft()) is None:
        return page(request, viewer, "imports/diary/choose.html", context, status=status)
    plan, context["token"] = Plan(draft, viewer.campaign), upload.about["token"]
    if note := draft.get(request.GET.get("note")):
        context |= {
            "form": form or NoteForm(None, draft, note, set(plan.entries)),
            **preview.detail(plan, viewer.campaign.pk, note),
        }
        return page(request, viewer, "imports/diary/note.html", context, status=status)
    return page(
        request, viewer, "imports/diary/preview.html", context | preview.listing(plan, request.GET), status=status
    )


def _change(request: HttpRequest, viewer: Viewer, upload: Upload) -> HttpResponse:
    """Apply a button of the preview. A form from an earlier upload, or one that is sent twice, changes nothing."""
    sent, query = request.POST, request.GET.copy()
    current = upload.is_for(viewer.member) and sent["token"] == upload.about["token"] and not upload.job()
    if not current or (draft := upload.draft()) is None:
        return go_to(request, request.path)
    plan, action = Plan(draft, viewer.campaign), sent.get("action")
    if action == "discard":
        upload.discard()
        return go_to(request, request.path)
    if action == "import":
        if sent.get("was") != plan.fingerprint and plan.changes:
            raise storing.changed_meanwhile()
        upload.start(STORE, replace="replace" in sent)
        return go_to(request, request.path)
    note = draft.get(sent.get("note") or query.get("note"))
    if note and action == "save":
        if not (form := NoteForm(sent, draft, note, set(plan.entries))).is_valid():
            return _show(request, viewer, upload, form=form)
        form.save()
        query.pop("note", None)
    elif note and action in ("split", "join"):
        note = _split_or_join(request, plan, note)
        query["note"] = str(note.id)
    elif action in ("hide", "show"):
        for one in [note] if note else [] if "note" in sent else preview.chosen(plan, query)[1]:
            if action == "hide":
                one.hidden = True
            else:
                draft.show(one, set(plan.entries))
    elif action == "renumber":
        draft.renumber(_first_number(sent.get("start", ""), len(draft.notes)))
    draft.sort()
    upload.save(draft)
    anchor = f"#note-{note.id}" if note and "note" not in query else ""
    return go_to(request, f"{request.path}?{query.urlencode()}{anchor}")


def _first_number(typed: str, count: int) -> int:
    if not (typed.isascii() and typed.isdigit() and len(typed) < 9 and int(typed) + count <= MAX_NUMBER):
        raise Unreadable(_("Type the first entry's number, such as 1."))
    return int(typed)


def _split_or_join(request: HttpRequest, plan: Plan, note: Note) -> Note:
    """Returns the note to look at next."""
    draft, at = plan.draft, request.POST.get("at", "")
    if request.POST["action"] == "split":
        if request.POST.get("length") != str(len(note.text)) or at not in (str(n) for n, _words in note.paragraphs()):
            return note
        messages.success(request, _("It has been split. This is the second part."))
        return draft.split(note, int(at), set(plan.entries))
    if (first := draft.previous(note)) is None or str(first.id) != at:
        return note
    if not draft.join(first, note):
        raise Unreadable(_("Together they would be too long for one text."))
    messages.success(request, _("They have been joined."))
    return first
