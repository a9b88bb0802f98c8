from typing import Any
from uuid import UUID, uuid4

from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.views.decorators.http import require_GET, require_http_methods, require_POST

from campaign.accounts.middleware import keeps_post, kept_post
from campaign.core import illustrations, store
from campaign.core.decorators import no_visit, unlocked
from campaign.core.pages import go_to, page
from campaign.core.visibility import Viewer, player_of, viewer_of
from campaign.journal import dates, details, drafts, editor, featured, summaries, visibility
from campaign.journal.entries import EntryForm, document_of, editable, next_number, reading, removable, set_removed
from campaign.journal.link_index import LinkIndex
from campaign.journal.links import Links
from campaign.journal.models import Entry
from campaign.journal.story_views import opening_context, story_context
from campaign.prose.views import History, history_page

ENTRIES_A_PAGE = 10


@require_GET
def diary(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    viewer = viewer_of(request, campaign_id)
    links = Links(viewer)
    shown = Paginator(visibility.entries(viewer), ENTRIES_A_PAGE).get_page(request.GET.get("page"))
    readings = [reading(viewer, entry) for entry in shown]
    gone = removable(viewer).filter(removed=True).values_list("uuid", "number", "title")
    context = {
        "tab": "diary",
        "entries": [
            (seen, links.html(seen.source), seen.thread and opening_context(links, seen.thread)) for seen in readings
        ],
        "editable": editable(viewer, shown),
        "shown": shown,
        "summary": summaries.unwritten(viewer, viewer.state),
        "removed": [(uuid, f"{number}. {title}") for uuid, number, title in gone],
    }
    return page(request, viewer, "journal/diary.html", context)


@require_GET
def entry(request: HttpRequest, campaign_id: UUID, entry_id: UUID) -> HttpResponse:
    viewer = viewer_of(request, campaign_id)
    found = get_object_or_404(visibility.entries(viewer), uuid=entry_id)
    links, seen = Links(viewer), reading(viewer, found)
    others, public = visibility.entries(viewer).values("uuid", "number", "title"), links.pages_in(found.text)
    context = {
        "tab": "diary",
        "entry": seen,
        "html": links.html(seen.source),
        "story": seen.thread and story_context(links, seen.thread, request.GET.get("page")),
        "pages": [(linked, linked.secret or linked not in public) for linked in links.pages_in(seen.source)],
        "wanted": LinkIndex(links).wanted(found),
        "editable": editable(viewer, [found]),
        "previous": others.filter(number__lt=found.number).first(),
        "following": others.filter(number__gt=found.number).last(),
    }
    return page(request, viewer, "journal/entry.html", context)


@require_GET
def history(request: HttpRequest, campaign_id: UUID, entry_id: UUID) -> HttpResponse:
    viewer = viewer_of(request, campaign_id)
    found, args = get_object_or_404(visibility.entries(viewer), uuid=entry_id), [campaign_id, entry_id]
    links = Links(viewer)
    entry_history = History(
        document_of(found),
        found.title,
        reverse("entry", args=args),
        EntryForm(None, viewer=viewer, entry=found, initial={}).fields,
        edit_url=reverse("edit_entry", args=args) if editable(viewer, [found]) else "",
        fixed={"number": found.number},  # its old number may be another entry's now
        html=links.html,
        masked=links.compared,
    )
    return history_page(request, viewer, entry_history)


@require_GET
def featured_players(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    viewer = viewer_of(request, campaign_id)
    return page(request, viewer, "journal/featured.html", {"tab": "featured", "tally": featured.tally(viewer)})


@no_visit
@require_GET
def illustration(request: HttpRequest, campaign_id: UUID, code: str) -> HttpResponse:
    viewer = viewer_of(request, campaign_id)
    if not illustrations.may_see(viewer, code):
        raise Http404
    return illustrations.serve(request, viewer.campaign, code)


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
        blank = EntryForm(None, viewer=viewer, entry=None, initial={"draft": entry_id, "number": 0})
        return _editor(request, blank, None, {"gone": True})
    initial = kept.dict() if kept else _initial(request, viewer, existing)
    form = EntryForm(None, viewer=viewer, entry=existing, initial=initial)
    nothing_new = "draft" in request.GET and not form["text"].value()
    return _editor(
        request, form, entry_id, {"kept": kept, "nothing_new": nothing_new, "cut_short": initial.get("cut_short")}
    )


def _save(request: HttpRequest, viewer: Viewer, entry_id: UUID | None) -> HttpResponse:
    campaign = viewer.campaign
    with editor.receiving(request, viewer) as (data, unfinished):
        existing = _editable(viewer, entry_id) if entry_id else None
        lost = campaign.entries.get(uuid=entry_id) if entry_id and not existing else None
        if lost:
            data["suggested"] = data.get("number", "")  # another entry may have its number by now
        form = EntryForm(None if unfinished else data, viewer=viewer, entry=existing, initial=data.dict())
        saved = form.saved_already() if form.is_bound and not entry_id and "preview" not in data else None
        if not saved and (unsaved := unfinished or editor.instead_of_saving(form)):
            return _editor(request, form, entry_id, unsaved)
        if lost:
            editor.keep_late_edit(request, form, lost, document_of(lost))
            return redirect("diary", campaign.pk)
        form.tell_of_merge(request)
        return redirect("entry", campaign.pk, (saved or form.save()).uuid)


def _editor(request: HttpRequest, form: EntryForm, entry_id: UUID | None, context: dict[str, Any]) -> HttpResponse:
    viewer = form.viewer
    earlier = (
        visibility.entries(viewer).filter(number__lt=form.entry.number) if form.entry else visibility.entries(viewer)
    )
    context |= {
        "entry_id": entry_id,
        "is_chapter": form.entry and form.entry.thread,
        "removable": entry_id and removable(viewer).filter(uuid=entry_id).exists(),
        "players": [standing.name for standing in featured.tally(viewer)],
        "last_days": earlier.exclude(days="").values("number", "days").first(),
    }
    return editor.show(request, form, "journal/write.html", context)


def _editable(viewer: Viewer, entry_id: UUID) -> Entry | None:
    """None if it was removed and is not this viewer's to restore."""
    found = get_object_or_404(viewer.campaign.entries, uuid=entry_id)
    if not editable(viewer, [found]):
        raise PermissionDenied
    return None if found.removed and not removable(viewer).contains(found) else found


def _initial(request: HttpRequest, viewer: Viewer, existing: Entry | None) -> dict[str, Any]:
    if existing:
        return {"draft": existing.uuid}
    number = next_number(viewer.campaign)
    initial: dict[str, Any] = {"draft": "new", "uuid": uuid4(), "number": number, "suggested": number}
    initial |= details.usual_parts(store.characters(viewer.campaign))
    if (today := viewer.state.calendar.today).day:
        initial |= dates.as_typed(today)
    if "summary" in request.GET and (tale := summaries.unwritten(viewer, viewer.state)):
        return initial | vars(tale.draft()) | {"draft": f"summary:{tale.id}", "uuid": tale.id}
    return initial | vars(drafts.draft(viewer.campaign)) if "draft" in request.GET else initial


@require_POST
def remove(request: HttpRequest, campaign_id: UUID, entry_id: UUID) -> HttpResponse:
    """Or, with `restore`, bring it back, under a new number if its own has been taken."""
    viewer = player_of(request, campaign_id)
    found = get_object_or_404(removable(viewer), uuid=entry_id)
    set_removed(viewer, found, "restore" not in request.POST)
    return go_to(request, reverse("diary", args=[campaign_id]))
