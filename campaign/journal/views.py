from typing import Any
from uuid import UUID, uuid4

from django.core.exceptions import PermissionDenied, ValidationError
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.views.decorators.http import require_GET, require_http_methods, require_POST

from campaign.accounts.middleware import keeps_post, kept_post
from campaign.core import store
from campaign.core.marks import unlocked
from campaign.core.pages import go_to, page
from campaign.core.visibility import Viewer, player_of, viewer_of
from campaign.journal import details, drafts, editor, featured, illustrations, sight, summaries
from campaign.journal.entries import EntryForm, editable, next_number, reading, removable
from campaign.journal.links import Links
from campaign.journal.models import Entry

ENTRIES_A_PAGE = 10


@require_GET
def diary(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    viewer = viewer_of(request, campaign_id)
    links = Links(viewer)
    shown = Paginator(sight.entries(viewer), ENTRIES_A_PAGE).get_page(request.GET.get("page"))
    readings = [reading(viewer, entry) for entry in shown]
    context = {
        "tab": "diary",
        "entries": [(seen, links.html(seen.source)) for seen in readings],
        "editable": editable(viewer, shown),
        "newer": shown.previous_page_number() if shown.has_previous() else None,
        "older": shown.next_page_number() if shown.has_next() else None,
        "summary": summaries.unwritten(viewer, viewer.state),
        "removed": removable(viewer).filter(removed=True).values("uuid", "number", "title"),
    }
    return page(request, viewer, "journal/diary.html", context)


@require_GET
def entry(request: HttpRequest, campaign_id: UUID, entry_id: UUID) -> HttpResponse:
    viewer = viewer_of(request, campaign_id)
    found = get_object_or_404(sight.entries(viewer), uuid=entry_id)
    links, seen = Links(viewer), reading(viewer, found)
    others, public = sight.entries(viewer).values("uuid", "number", "title"), links.pages_in(found.text)
    context = {
        "tab": "diary",
        "entry": seen,
        "html": links.html(seen.source),
        "pages": [(linked, linked.secret or linked not in public) for linked in links.pages_in(seen.source)],
        "wanted": links.wanted(found),
        "editable": editable(viewer, [found]),
        "previous": others.filter(number__lt=found.number).first(),
        "following": others.filter(number__gt=found.number).last(),
        "saved_draft": editor.saved_draft(request),
    }
    return page(request, viewer, "journal/entry.html", context)


@require_GET
def featured_players(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    viewer = viewer_of(request, campaign_id)
    return page(request, viewer, "journal/featured.html", {"tab": "featured", "tally": featured.tally(viewer)})


@require_GET
def illustration(request: HttpRequest, campaign_id: UUID, code: str) -> HttpResponse:
    viewer = viewer_of(request, campaign_id)
    if not illustrations.may_see(viewer, code):
        raise Http404
    return illustrations.serve(request, viewer.campaign, code, "thumbnail" if "small" in request.GET else "data")


@unlocked
@keeps_post
@require_http_methods(["GET", "POST"])
def write(request: HttpRequest, campaign_id: UUID, entry_id: UUID | None = None) -> HttpResponse:
    viewer = player_of(request, campaign_id)
    existing = _editable(viewer, entry_id) if entry_id else None
    if request.method == "POST":
        return _save(request, viewer, entry_id)
    kept = kept_post(request)
    if entry_id and not kept and (existing is None or existing.removed):
        raise Http404
    initial = kept.dict() if kept else _initial(request, viewer, existing)
    form = EntryForm(None, viewer=viewer, entry=existing, initial=initial)
    nothing_new = "draft" in request.GET and not form["text"].value()
    return _editor(request, form, entry_id, {"kept": kept, "nothing_new": nothing_new})


def _save(request: HttpRequest, viewer: Viewer, entry_id: UUID | None) -> HttpResponse:
    with editor.receiving(request, viewer) as (data, unfinished):
        existing = _editable(viewer, entry_id) if entry_id else _saved_already(viewer, data.get("uuid", ""))
        form = EntryForm(None if unfinished else data, viewer=viewer, entry=existing, initial=data.dict())
        if unsaved := unfinished or editor.held_back(form):
            return _editor(request, form, entry_id, unsaved)
        editor.mark_saved(request, editor.draft_key(form))
        return redirect("entry", viewer.campaign.pk, form.save().uuid)


def _editor(request: HttpRequest, form: EntryForm, entry_id: UUID | None, context: dict[str, Any]) -> HttpResponse:
    viewer = form.viewer
    earlier = sight.entries(viewer).filter(number__lt=form.entry.number) if form.entry else sight.entries(viewer)
    context |= {
        "entry_id": entry_id,
        "removable": entry_id and removable(viewer).filter(uuid=entry_id).exists(),
        "players": [standing.name for standing in featured.tally(viewer)],
        "last_days": earlier.exclude(days="").values("number", "days").first(),
    }
    return editor.show(request, form, "journal/write.html", context)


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
        saved = {"number": seen.number, "title": seen.title, "text": seen.source}
        return saved | {"draft": seen.uuid, "was": seen.fingerprint()}
    initial: dict[str, Any] = {"draft": "new", "uuid": uuid4(), "number": next_number(viewer.campaign)}
    initial |= details.usual_parts(store.characters(viewer.campaign))
    if "summary" in request.GET and (tale := summaries.unwritten(viewer, viewer.state)):
        return initial | vars(summaries.draft(tale)) | {"draft": f"summary:{tale.id}", "uuid": tale.id}
    return initial | vars(drafts.draft(viewer.campaign)) if "draft" in request.GET else initial


@require_POST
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
