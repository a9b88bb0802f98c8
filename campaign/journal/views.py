from typing import Any
from uuid import UUID, uuid4

from django.core.exceptions import PermissionDenied, ValidationError
from django.core.paginator import Paginator
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_GET, require_http_methods, require_POST

from campaign.accounts.middleware import keeps_post, kept_post
from campaign.core import store
from campaign.core.pages import go_to, page
from campaign.core.visibility import Viewer, player_of, viewer_of
from campaign.journal import drafts, markup, summaries
from campaign.journal.entries import EntryForm, editable, next_number, reading, removable
from campaign.journal.models import Entry

ENTRIES_A_PAGE = 10
SAVED_DRAFT = "saved_draft"


@require_GET
def diary(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    viewer = viewer_of(request, campaign_id)
    entries = viewer.campaign.entries
    shown = Paginator(entries.filter(removed=False), ENTRIES_A_PAGE).get_page(request.GET.get("page"))
    context = {
        "entries": [reading(viewer, entry) for entry in shown],
        "editable": editable(viewer, shown),
        "newer": shown.previous_page_number() if shown.has_previous() else None,
        "older": shown.next_page_number() if shown.has_next() else None,
        "summary": summaries.unwritten(viewer, store.load(viewer.campaign)),
        "removed": removable(viewer).filter(removed=True).values("uuid", "number", "title"),
    }
    return page(request, viewer, "journal/diary.html", context)


@require_GET
def entry(request: HttpRequest, campaign_id: UUID, entry_id: UUID) -> HttpResponse:
    viewer = viewer_of(request, campaign_id)
    entries = viewer.campaign.entries.filter(removed=False)
    found = get_object_or_404(entries, uuid=entry_id)
    links = entries.values("uuid", "number", "title")
    context = {
        "entry": reading(viewer, found),
        "editable": editable(viewer, [found]),
        "previous": links.filter(number__lt=found.number).first(),
        "following": links.filter(number__gt=found.number).last(),
        "saved_draft": request.session.pop(SAVED_DRAFT, ""),
    }
    return page(request, viewer, "journal/entry.html", context)


@keeps_post
@require_http_methods(["GET", "POST"])
def write(request: HttpRequest, campaign_id: UUID, entry_id: UUID | None = None) -> HttpResponse:
    viewer = player_of(request, campaign_id)
    draft = entry_id or ("summary" if "summary" in request.GET else "new")
    context: dict[str, Any] = {"entry_id": entry_id, "draft_key": f"{viewer.member.uuid}:{draft}"}
    context["removable"] = entry_id and removable(viewer).filter(uuid=entry_id).exists()
    if request.method == "POST":
        return _save(request, viewer, entry_id, context)
    existing = _editable(viewer, entry_id) if entry_id else None
    kept = kept_post(request)
    if entry_id and not kept and (existing is None or existing.removed):
        raise Http404
    form = EntryForm(
        None, viewer=viewer, entry=existing, initial=kept.dict() if kept else _initial(request, viewer, existing)
    )
    context |= {"form": form, "kept": bool(kept), "nothing_new": "draft" in request.GET and not form["text"].value()}
    return page(request, viewer, "journal/write.html", context)


@transaction.atomic
def _save(request: HttpRequest, viewer: Viewer, entry_id: UUID | None, context: dict[str, Any]) -> HttpResponse:
    viewer.campaign.locked()
    data = request.POST.copy()
    existing = _editable(viewer, entry_id) if entry_id else _saved_already(viewer, data.get("uuid", ""))
    form = EntryForm(data, viewer=viewer, entry=existing, initial={})
    if form.is_valid():
        if "preview" in data:
            context["preview"] = markup.render(form.cleaned_data["text"])
        elif theirs := form.unseen_version():
            form.add_error(
                None, _("Someone saved this entry while you were writing. Save again to replace their version.")
            )
            data["was"], context["theirs"] = theirs.fingerprint(), theirs
        else:
            request.session[SAVED_DRAFT] = context["draft_key"]
            return redirect("entry", viewer.campaign.pk, form.save().uuid)
    return page(request, viewer, "journal/write.html", context | {"form": form})


def _editable(viewer: Viewer, entry_id: UUID) -> Entry | None:
    """None if it was removed and is not this viewer's to restore: what they save then makes a new entry."""
    found = get_object_or_404(viewer.campaign.entries, uuid=entry_id)
    if not editable(viewer, [found]):
        raise PermissionDenied
    return None if found.removed and not removable(viewer).contains(found) else found


def _saved_already(viewer: Viewer, uuid: str) -> Entry | None:
    try:
        found = viewer.campaign.entries.filter(uuid=uuid).first()
    except ValidationError:
        return None
    return _editable(viewer, found.uuid) if found else None


def _initial(request: HttpRequest, viewer: Viewer, existing: Entry | None) -> dict[str, Any]:
    if existing:
        seen = reading(viewer, existing)
        return {"number": seen.number, "title": seen.title, "text": seen.source, "was": seen.fingerprint()}
    initial = {"uuid": uuid4(), "number": next_number(viewer.campaign)}
    if "summary" in request.GET and (tale := summaries.unwritten(viewer, store.load(viewer.campaign))):
        return initial | vars(summaries.draft(tale)) | {"uuid": tale.id}
    return initial | vars(drafts.draft(viewer.campaign)) if "draft" in request.GET else initial


@require_POST
@transaction.atomic
def remove(request: HttpRequest, campaign_id: UUID, entry_id: UUID) -> HttpResponse:
    """Or, with `restore`, bring it back, under a new number if its own has been taken."""
    viewer = player_of(request, campaign_id)
    found = get_object_or_404(removable(viewer), uuid=entry_id)
    restoring = "restore" in request.POST
    if restoring and found.removed and viewer.campaign.entries.filter(removed=False, number=found.number).exists():
        found.number = next_number(viewer.campaign)
    found.removed = not restoring
    found.save(update_fields=["number", "removed"])
    viewer.campaign.touch()
    return go_to(request, reverse("diary", args=[campaign_id]))
