"""One page of all that a member has deleted and may restore. Its buttons post to each thing's own route."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_GET

from campaign.adventures import reading as adventures
from campaign.characters.models import Character
from campaign.combats.prepared import prepared
from campaign.core.pages import page
from campaign.core.visibility import Viewer, player_of
from campaign.core.wording import label
from campaign.journal import entries, topics
from campaign.journal.calendar import visibility as calendar
from campaign.journal.random_tables.library import Library
from campaign.journal.threads import visibility
from campaign.maps import trash as maps
from campaign.notifications import text

LATEST_POSTS, EXCERPT = 30, 80


@dataclass(frozen=True)
class Gone:
    name: str
    url: str


def _groups(viewer: Viewer) -> Iterator[tuple[Any, list[Gone]]]:
    campaign = viewer.campaign

    def gone(name: str, route: str, *args: Any) -> Gone:
        return Gone(name, reverse(route, args=[campaign.pk, *args]))

    rows = entries.removable(viewer).filter(removed=True).values_list("number", "title", "uuid")
    yield _("Diary entries"), [gone(f"{number}. {title}", "remove_entry", uuid) for number, title, uuid in rows]
    pages = topics.removable(viewer, removed=True).values_list("name", "uuid")
    yield _("People, places and hooks"), [gone(name, "remove_topic", uuid) for name, uuid in pages]
    happenings = calendar.removable(viewer, removed=True).values_list("name", "uuid")
    yield _("Happenings"), [gone(name, "remove_happening", uuid) for name, uuid in happenings]
    posts = visibility.restorable(viewer).order_by("-pk")[:LATEST_POSTS]
    yield (
        _("Posts in scenes"),
        [gone(f"{p.name}: {text.excerpt(p.text, EXCERPT)}", "remove_post", p.uuid) for p in posts],
    )
    if not viewer.is_gm:
        return
    tables = Library(campaign).listed(removed=True)
    yield _("Random tables"), [gone(label(table.name), "remove_random_table", table.id) for table in tables]
    yield _("Maps"), [gone(*thing) for thing in maps.deleted(campaign)]
    yield _("Adventures"), [gone(*thing) for thing in adventures.deleted(campaign)]
    fights = prepared(campaign, removed=True)
    yield _("Prepared fights"), [gone(name or enemies, "remove_fight", uuid) for uuid, name, enemies in fights]
    for shelf in campaign.game.catalogues.values():
        names = {uuid: label(shelf.name(entry)) for uuid, entry in shelf.read(campaign, removed=True).items()}
        yield shelf.title, [gone(name, "restore_listed", shelf.kind, uuid) for uuid, name in names.items()]


@require_GET
def deleted(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    viewer = player_of(request, campaign_id)
    rows = Character.objects.deleted(viewer.campaign).values_list(
        "piece__uuid", "piece__data", "player__user__username"
    )
    context = {
        "characters": [(uuid, sheet["name"], player) for uuid, sheet, player in rows] if viewer.is_gm else [],
        "groups": [(title, things) for title, things in _groups(viewer) if things],
    }
    return page(request, viewer, "archives/deleted.html", context)
