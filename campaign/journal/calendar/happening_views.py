"""A happening's page, its editor and its history."""

from typing import Any
from uuid import UUID, uuid4, uuid5

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.views.decorators.http import require_GET, require_http_methods, require_POST

from campaign.accounts.middleware import keeps_post, kept_post
from campaign.core.commands import digest
from campaign.core.decorators import unlocked
from campaign.core.pages import back, go_to, page
from campaign.core.visibility import Viewer, player_of, viewer_of
from campaign.journal import dates, editor
from campaign.journal.calendar.forms import HappeningForm, document_of, reading, set_removed
from campaign.journal.calendar.grid import query_for
from campaign.journal.calendar.models import Happening
from campaign.journal.calendar.views import distance
from campaign.journal.calendar.visibility import happenings, removable
from campaign.journal.links import Links
from campaign.prose.views import History, history_page


@require_GET
def happening(request: HttpRequest, campaign_id: UUID, happening_id: UUID) -> HttpResponse:
    viewer = viewer_of(request, campaign_id)
    found, calendar = get_object_or_404(happenings(viewer), uuid=happening_id), viewer.state.calendar
    seen, date = reading(viewer, found), found.game_date or calendar.today
    context = {
        "tab": "calendar",
        "happening": seen,
        "happening_id": happening_id,
        "html": Links(viewer).html(seen.source),
        "distance": distance(calendar, date),
        "its_month": query_for(calendar, date),
    }
    return page(request, viewer, "calendar/happening.html", context)


@require_GET
def history(request: HttpRequest, campaign_id: UUID, happening_id: UUID) -> HttpResponse:
    viewer = viewer_of(request, campaign_id)
    found, args = get_object_or_404(happenings(viewer), uuid=happening_id), [campaign_id, happening_id]
    present, links = document_of(found), Links(viewer)
    its_history = History(
        present,
        found.name,
        reverse("happening", args=args),
        HappeningForm(None, viewer=viewer, happening=found, initial={}).fields,
        edit_url=reverse("edit_happening", args=args) if viewer.plays else "",
        fixed={"secret": present.values["secret"]},  # restoring never changes who reads it
        html=links.html,
        masked=links.compared,
    )
    return history_page(request, viewer, its_history)


def _editable(viewer: Viewer, happening_id: UUID | None) -> Happening | None:
    """None if it is unknown, hidden, or removed and not this viewer's to restore."""
    rows = happenings(viewer) | removable(viewer, removed=True)
    return rows.filter(uuid=happening_id).first() if happening_id else None


@unlocked
@keeps_post
@require_http_methods(["GET", "POST"])
def write(request: HttpRequest, campaign_id: UUID, happening_id: UUID | None = None) -> HttpResponse:
    viewer = player_of(request, campaign_id)
    if request.method == "POST":
        return _save(request, viewer, happening_id)
    existing, kept, today = _editable(viewer, happening_id), kept_post(request), viewer.state.calendar.today
    initial: dict[str, Any] = {"key": uuid4(), "draft": f"happening:{happening_id}"}
    if happening_id is None:
        usual = dates.as_typed(today if today.day else None)
        date = {name: request.GET.get(name, value) for name, value in usual.items()}
        initial |= date | {"draft": f"happening:{digest(date)}"}
    gone = happening_id and not kept and (existing is None or existing.removed)
    form = HappeningForm(
        None, viewer=viewer, happening=None if gone else existing, initial=kept.dict() if kept else initial
    )
    return _editor(request, form, {"kept": kept, "gone": gone})


def _save(request: HttpRequest, viewer: Viewer, happening_id: UUID | None) -> HttpResponse:
    campaign = viewer.campaign
    with editor.receiving(request, viewer) as (data, unfinished):
        # The same form sent twice makes one happening.
        said = [data.get(name) for name in ("name", "text", *dates.DATE_FIELDS)]
        new_id = uuid5(viewer.member.uuid, digest([data.get("key") or uuid4(), said]))
        existing = _editable(viewer, happening_id) or _editable(viewer, new_id)
        form = HappeningForm(None if unfinished else data, viewer=viewer, happening=existing, initial=data.dict())
        if unsaved := unfinished or editor.instead_of_saving(form):
            return _editor(request, form, unsaved)
        lost = campaign.happenings.filter(uuid=happening_id).first() if happening_id and not existing else None
        if lost and data.get("was"):
            editor.keep_late_edit(request, form, lost, document_of(lost))
            return redirect("calendar", campaign.pk)
        saved = form.save(new_id)
    form.tell_of_merge(request)
    return back(request, viewer) if "next" in data else redirect("happening", campaign.pk, saved.uuid)


def _editor(request: HttpRequest, form: HappeningForm, context: dict[str, Any]) -> HttpResponse:
    row = form.happening
    context |= {"row": row, "removable": row and removable(form.viewer).contains(row)}
    return editor.show(request, form, "calendar/write.html", context)


@require_POST
def remove(request: HttpRequest, campaign_id: UUID, happening_id: UUID) -> HttpResponse:
    """Or, with `restore`, bring it back."""
    viewer = player_of(request, campaign_id)
    found = get_object_or_404(removable(viewer) | removable(viewer, removed=True), uuid=happening_id)
    set_removed(viewer, found, "restore" not in request.POST)
    return go_to(request, reverse("timeline", args=[campaign_id]))
