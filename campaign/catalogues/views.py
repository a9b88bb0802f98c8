"""The GM's catalogues, and the house rules."""

from collections.abc import Callable
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_GET, require_http_methods, require_POST

from campaign.accounts.middleware import keeps_post, kept_post
from campaign.catalogues import grid, spreadsheet, versions
from campaign.catalogues.locking import prepare_then_store
from campaign.catalogues.shelves import FIND_LENGTH, Shelf, stored_state
from campaign.core.decorators import unlocked
from campaign.core.forms import is_uuid
from campaign.core.models import Campaign, MemberRole
from campaign.core.pages import page, refused
from campaign.core.runner import announce
from campaign.core.visibility import Viewer, gm_of, viewer_of
from campaign.core.wording import word
from campaign.limits.bodies import accepts
from rules.words import Refused

VERSIONS_A_PAGE = 30


def shelf_of(viewer: Viewer, kind: str) -> Shelf[Any]:
    if kind not in viewer.campaign.game.catalogues:
        raise Http404
    return viewer.campaign.game.catalogues[kind]


def _own_campaigns(viewer: Viewer) -> QuerySet[Campaign]:
    """The other campaigns of this game where the viewer is a GM."""
    run = Campaign.objects.filter(memberships__user=viewer.member.user, memberships__role=MemberRole.GM)
    return run.filter(game_name=viewer.campaign.game_name).exclude(pk=viewer.campaign.pk).order_by("name")


def _changed(request: HttpRequest, viewer: Viewer, count: int, *, secret: bool) -> None:
    if count:
        viewer.campaign.touch(gms_only=secret)
    said = ngettext("%(count)s entry has changed.", "%(count)s entries have changed.", count) % {"count": count}
    messages.success(request, said if count else _("There was nothing to change."))


def _save_grid(request: HttpRequest, viewer: Viewer, shelf: Shelf[Any]) -> list[grid.Row] | None:
    """Returns None if the grid was saved. Otherwise nothing is saved, and it returns the rows with their problems."""

    def prepare() -> Callable[[], list[grid.Row] | None]:
        rows = grid.sent_rows(shelf, viewer.campaign, request.POST)
        if save := grid.prepare_saving(shelf, viewer.campaign, rows):
            return lambda: _changed(request, viewer, save(), secret=shelf.gms_only)
        return lambda: rows

    return prepare_then_store(viewer.campaign, stored_state, prepare)


@unlocked
@accepts(megabytes=8)  # a page of rows whose descriptions are all full, in any script
@keeps_post
@require_http_methods(["GET", "POST"])
def catalogue(request: HttpRequest, campaign_id: UUID, kind: str) -> HttpResponse:
    viewer = gm_of(request, campaign_id)
    shelf, campaign, kept = shelf_of(viewer, kind), viewer.campaign, kept_post(request)
    contents, find = shelf.contents(campaign), request.GET.get("find", "")[:FIND_LENGTH]
    shown = Paginator(contents.find(find), grid.rows_a_page(shelf)).get_page(request.GET.get("page"))
    if request.method == "POST":
        if (rows := _save_grid(request, viewer, shelf)) is None:
            return redirect(request.get_full_path())
    elif kept:
        rows = grid.sent_rows(shelf, campaign, kept)
    else:
        rows = grid.fresh_rows(shelf, {uuid: contents.entries[uuid] for uuid in shown})
    context = {
        "shelf": shelf,
        "shelves": campaign.game.catalogues.values(),
        "columns": list(shelf.form(None, None)),
        "rows": rows,
        "problems": sum(bool(row.problems) for row in rows),
        "kept": bool(kept),
        "shown": shown,
        "find": find,
        "removed": [(uuid, shelf.name(entry)) for uuid, entry in shelf.read(campaign, removed=True).items()],
        "has_versions": versions.of(shelf, campaign).exists(),
        "sources": _own_campaigns(viewer).values("id", "name"),
        "legend": shelf.legend(),
    }
    return page(request, viewer, "catalogues/catalogue.html", context)


@require_GET
def download(request: HttpRequest, campaign_id: UUID, kind: str) -> HttpResponse:
    """The whole catalogue, or as a `template` a few starters that show how each column is filled in."""
    viewer = gm_of(request, campaign_id)
    shelf, template = shelf_of(viewer, kind), "template" in request.GET
    entries = spreadsheet.examples(shelf) if template else shelf.read(viewer.campaign).values()
    whose = _("template") if template else viewer.campaign.name
    name = slugify(f"{shelf.title} {whose}")
    headers = {"Content-Disposition": content_disposition_header(True, f"{name}.csv")}
    return HttpResponse(spreadsheet.write(shelf, entries), content_type="text/csv; charset=utf-8", headers=headers)


@unlocked
@require_POST
def copy(request: HttpRequest, campaign_id: UUID, kind: str) -> HttpResponse:
    """From another campaign of the GM's, or with no `source` from the starter set."""
    viewer = gm_of(request, campaign_id)
    shelves = viewer.campaign.game.catalogues.values() if "all" in request.POST else [shelf_of(viewer, kind)]
    source = {str(other.pk): other for other in _own_campaigns(viewer)}.get(request.POST.get("source", ""))
    if request.POST.get("source") and source is None:
        raise Http404
    campaign, replace = viewer.campaign, "replace" in request.POST

    def prepare() -> Callable[[], None]:
        copies = [shelf.prepare_copy(campaign, source, replace=replace) for shelf in shelves]
        secret = all(shelf.gms_only for shelf in shelves)
        return lambda: _changed(request, viewer, sum(store() for store in copies), secret=secret)

    try:
        prepare_then_store(campaign, stored_state, prepare)
    except Refused as refusal:
        return refused(request, viewer, word(refusal.reason))
    return redirect("catalogue", campaign_id, kind)


@require_POST
def remove_starters(request: HttpRequest, campaign_id: UUID, kind: str) -> HttpResponse:
    """Remove the starters that the GM has not changed. They can be restored, like any removed entry."""
    viewer = gm_of(request, campaign_id)
    shelf = shelf_of(viewer, kind)
    untouched = (uuid for uuid, entry in shelf.read(viewer.campaign).items() if entry in shelf.starters)
    _changed(request, viewer, shelf.mark_removed(viewer.campaign, untouched), secret=shelf.gms_only)
    return redirect("catalogue", campaign_id, kind)


@require_POST
def restore(request: HttpRequest, campaign_id: UUID, kind: str, listed_id: UUID) -> HttpResponse:
    viewer = gm_of(request, campaign_id)
    shelf = shelf_of(viewer, kind)
    if obstacle := shelf.obstacle_to_restoring(viewer.campaign, listed_id):
        return refused(request, viewer, obstacle)
    _changed(request, viewer, shelf.mark_removed(viewer.campaign, [listed_id], False), secret=shelf.gms_only)
    return redirect("catalogue", campaign_id, kind)


@require_http_methods(["GET", "POST"])
def earlier_versions(request: HttpRequest, campaign_id: UUID, kind: str) -> HttpResponse:
    """A POST restores one `version`, or all that were replaced `together` with the version that it names."""
    viewer = gm_of(request, campaign_id)
    shelf, campaign = shelf_of(viewer, kind), viewer.campaign
    if request.method == "GET":
        shown = Paginator(versions.of(shelf, campaign), VERSIONS_A_PAGE).get_page(request.GET.get("page"))
        context = {"shelf": shelf, "shown": shown, "versions": versions.compared(shelf, campaign, list(shown))}
        return page(request, viewer, "catalogues/versions.html", context)
    uuid = request.POST.get("together") or request.POST.get("version", "")
    if not (version := versions.of(shelf, campaign).filter(uuid=uuid).first() if is_uuid(uuid) else None):
        return refused(request, viewer, _("This catalogue has no such version. Choose one from its list."))
    entries = versions.to_restore(shelf, campaign, version, together="together" in request.POST)
    if obstacle := shelf.obstacle(campaign, entries):
        return refused(request, viewer, obstacle)
    shelf.write_many(campaign, entries)
    _changed(request, viewer, len(entries), secret=shelf.gms_only)
    return redirect("catalogue_versions", campaign_id, kind)


@keeps_post
@require_http_methods(["GET", "POST"])
def house_rules(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    """Everyone reads them, and a GM changes them."""
    posted = request.method == "POST"
    viewer = (gm_of if posted else viewer_of)(request, campaign_id)
    kept = kept_post(request) if viewer.is_gm else None
    form = viewer.campaign.game.house_form(request.POST if posted else kept, viewer.campaign, editable=viewer.is_gm)
    if not posted or not form.is_valid():
        return page(request, viewer, "catalogues/house_rules.html", {"form": form, "kept": bool(kept)})
    if notes := form.save():
        announce(viewer, notes, changes=form.changes)
    messages.success(request, _("The house rules have been saved."))
    return redirect("house_rules", campaign_id)
