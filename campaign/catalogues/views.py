"""The GM's catalogues, and the house rules."""

from collections.abc import Callable
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_GET, require_http_methods, require_POST

from campaign.accounts.middleware import keeps_post, kept_post
from campaign.catalogues import spreadsheet, uses, versions
from campaign.catalogues.copying import prepare_copy, to_copy
from campaign.catalogues.layout import summary
from campaign.catalogues.listing import listing_of
from campaign.catalogues.locking import prepare_then_store
from campaign.catalogues.shelves import Shelf, stored_state
from campaign.core.confirming import ask_first
from campaign.core.decorators import unlocked
from campaign.core.forms import is_uuid
from campaign.core.models import Campaign, MemberRole
from campaign.core.pages import page, refused
from campaign.core.runner import announce
from campaign.core.visibility import Viewer, gm_of, viewer_of
from campaign.core.wording import label, word
from rules.words import Refused

ENTRIES_A_PAGE = 24
VERSIONS_A_PAGE = 30


def shelf_of(viewer: Viewer, kind: str) -> Shelf[Any]:
    if kind not in viewer.campaign.game.catalogues:
        raise Http404
    return viewer.campaign.game.catalogues[kind]


def _own_campaigns(viewer: Viewer) -> QuerySet[Campaign]:
    """The other campaigns of this game where the viewer is a GM."""
    run = Campaign.objects.filter(memberships__user=viewer.member.user, memberships__role=MemberRole.GM)
    return run.filter(game_name=viewer.campaign.game_name).exclude(pk=viewer.campaign.pk).order_by("name")


def report_changes(request: HttpRequest, viewer: Viewer, count: int, *, secret: bool) -> None:
    if count:
        viewer.campaign.touch(gms_only=secret)
    said = ngettext("%(count)s entry has changed.", "%(count)s entries have changed.", count) % {"count": count}
    messages.success(request, said if count else _("There was nothing to change."))


def list_url(shelf: Shelf[Any], campaign: Campaign, uuid: str) -> str:
    """The page of the catalogue's list that has this entry, or else the first."""
    keys, url = list(shelf.contents(campaign).entries), reverse("catalogue", args=[campaign.pk, shelf.kind])
    before = keys.index(uuid) // ENTRIES_A_PAGE if uuid in keys else 0
    return f"{url}?page={before + 1}" if before else url


def _line(shelf: Shelf[Any], uuid: str, entry: Any) -> dict[str, Any]:
    form = shelf.form(None, entry)
    return {
        "uuid": uuid,
        "name": shelf.name(entry),
        "summary": summary(form[name] for name in form.SUMMARY.split()),
        "icon": shelf.icon(entry),
        "is_creature": "picture" in form.fields,
        "picture": form["picture"].value() if "picture" in form.fields else "",
        "secret": shelf.secret(entry),
    }


@require_GET
def catalogue(request: HttpRequest, campaign_id: UUID, kind: str) -> HttpResponse:
    viewer = gm_of(request, campaign_id)
    shelf, campaign = shelf_of(viewer, kind), viewer.campaign
    contents = shelf.contents(campaign)
    listing = listing_of(contents.find, request.GET, total=len(contents.entries), size=ENTRIES_A_PAGE)
    context = {
        "shelf": shelf,
        "listing": listing,
        "lines": [_line(shelf, uuid, contents.entries[uuid]) for uuid in listing.keys],
        "removed": [(uuid, shelf.name(entry)) for uuid, entry in shelf.read(campaign, removed=True).items()],
        "has_versions": versions.of(shelf, campaign).exists(),
        "sources": _own_campaigns(viewer).values("id", "name"),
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
        copies = [prepare_copy(shelf, campaign, source, replace=replace) for shelf in shelves]
        secret = all(shelf.gms_only for shelf in shelves)
        return lambda: report_changes(request, viewer, sum(store() for store in copies), secret=secret)

    try:
        warnings = []
        for shelf in shelves:
            new, replaced = to_copy(shelf, campaign, source, replace=replace)
            if problem := shelf.refused_name(campaign, new):
                return refused(request, viewer, problem)
            warnings += shelf.warnings(campaign, replaced, uses.of_change)
        if question := ask_first(
            request, viewer, warnings, reverse("catalogue", args=[campaign_id, kind]), secret=True
        ):
            return question
        prepare_then_store(campaign, stored_state, prepare)
    except Refused as refusal:
        return refused(request, viewer, word(refusal.reason))
    return redirect("catalogue", campaign_id, kind)


@require_POST
def remove_starters(request: HttpRequest, campaign_id: UUID, kind: str) -> HttpResponse:
    """Remove the starters that the GM has not changed. They can be restored, like any removed entry."""
    viewer = gm_of(request, campaign_id)
    shelf = shelf_of(viewer, kind)
    untouched = [uuid for uuid, entry in shelf.read(viewer.campaign).items() if entry in shelf.starters]
    warnings = shelf.warnings(viewer.campaign, untouched, uses.of_removal)
    if question := ask_first(request, viewer, warnings, reverse("catalogue", args=[campaign_id, kind]), secret=True):
        return question
    report_changes(request, viewer, shelf.mark_removed(viewer.campaign, untouched), secret=shelf.gms_only)
    return redirect("catalogue", campaign_id, kind)


@require_POST
def remove(request: HttpRequest, campaign_id: UUID, kind: str, listed_id: UUID) -> HttpResponse:
    viewer = gm_of(request, campaign_id)
    shelf, campaign = shelf_of(viewer, kind), viewer.campaign
    url, entry = list_url(shelf, campaign, str(listed_id)), shelf.read_all(campaign).get(str(listed_id))
    if entry is None:
        raise Http404
    if question := ask_first(
        request, viewer, shelf.warnings(campaign, [str(listed_id)], uses.of_removal), url, secret=True
    ):
        return question
    shelf.mark_removed(campaign, [listed_id])
    campaign.touch(gms_only=shelf.gms_only)
    said = _("“%(name)s” has been removed. You can restore it under the list.")
    messages.success(request, said % {"name": label(shelf.name(entry))})
    return redirect(url)


@require_POST
def restore(request: HttpRequest, campaign_id: UUID, kind: str, listed_id: UUID) -> HttpResponse:
    viewer = gm_of(request, campaign_id)
    shelf = shelf_of(viewer, kind)
    if obstacle := shelf.obstacle_to_restoring(viewer.campaign, listed_id):
        return refused(request, viewer, obstacle)
    report_changes(request, viewer, shelf.mark_removed(viewer.campaign, [listed_id], False), secret=shelf.gms_only)
    return redirect("catalogue", campaign_id, kind)


@require_http_methods(["GET", "POST"])
def earlier_versions(request: HttpRequest, campaign_id: UUID, kind: str) -> HttpResponse:
    """Those of the catalogue, or of the `entry` in the query.

    A POST restores one `version`, or all that were replaced `together` with the version that it names.
    """
    viewer = gm_of(request, campaign_id)
    shelf, campaign = shelf_of(viewer, kind), viewer.campaign
    if request.method == "GET":
        listed, entry = versions.of(shelf, campaign), request.GET.get("entry", "")
        listed = listed.filter(entry__uuid=entry) if is_uuid(entry) else listed
        shown = Paginator(listed, VERSIONS_A_PAGE).get_page(request.GET.get("page"))
        context = {"shelf": shelf, "shown": shown, "versions": versions.compared(shelf, campaign, list(shown))}
        return page(request, viewer, "catalogues/versions.html", context)
    uuid = request.POST.get("together") or request.POST.get("version", "")
    if not (version := versions.of(shelf, campaign).filter(uuid=uuid).first() if is_uuid(uuid) else None):
        return refused(request, viewer, _("This catalogue has no such version. Choose one from its list."))
    entries = versions.to_restore(shelf, campaign, version, together="together" in request.POST)
    if obstacle := shelf.obstacle(campaign, entries):
        return refused(request, viewer, obstacle)
    if question := ask_first(
        request, viewer, shelf.warnings(campaign, entries, uses.of_change), request.path, secret=True
    ):
        return question
    shelf.write_many(campaign, entries)
    report_changes(request, viewer, len(entries), secret=shelf.gms_only)
    return redirect(request.get_full_path())


@keeps_post
@require_http_methods(["GET", "POST"])
def house_rules(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    """Everyone reads them, and a GM changes them."""
    posted = request.method == "POST"
    viewer = (gm_of if posted else viewer_of)(request, campaign_id)
    kept = kept_post(request) if viewer.is_gm else None
    form = viewer.campaign.game.house_form(request.POST if posted else kept, viewer.campaign, editable=viewer.is_gm)
    if not posted or not form.is_valid():
        return page(request, viewer, form.PAGE, {"form": form, "kept": bool(kept)})
    if question := ask_first(request, viewer, form.warnings(), request.path):
        return question
    if notes := form.save():
        announce(viewer, notes, changes=form.changes)
    messages.success(request, _("The house rules have been saved."))
    return redirect("house_rules", campaign_id)
