"""Drawing the screen that the whole table shares. It is given no request, so it cannot depend on who opens it."""

from typing import Any

from django.core.cache import cache
from django.template.loader import render_to_string
from django.utils import translation

from campaign.adventures import reading
from campaign.characters import roster
from campaign.combats.blows import just_decided
from campaign.core import illustrations
from campaign.core.log import latest_events, log_entries
from campaign.core.models import Campaign
from campaign.core.visibility import Viewer
from campaign.journal.handouts.visibility import in_front_of
from campaign.maps import party_pictures
from campaign.play_by_post.orders import visibility
from campaign.table.television.models import TelevisionLink

LATEST_EVENTS = 8
KEPT_SECONDS = 60
FOR_REGIONS = {"form_token": "none", "command_key": "", "here": ""}  # which they would put in their forms


def page(link: TelevisionLink) -> str:
    """The HTML, which is drawn again only when a member's pages have changed, so that a poll costs two queries."""
    revisions = list(link.campaign.memberships.values_list("pk", "revision"))
    key, version = f"television:{link.token}", (link.language, revisions)
    drawn_for, html = cache.get(key, (None, ""))
    if drawn_for != version:
        with translation.override(link.language):
            html = render_to_string(f"games/{link.campaign.game_name}/television.html", _context(link))
        cache.set(key, (version, html), KEPT_SECONDS)
    return str(html)


def _context(link: TelevisionLink) -> dict[str, Any]:
    viewer = Viewer.onlooker(link.campaign, link.token)
    game, state = link.campaign.game, viewer.state
    cards = roster.cards(viewer, game.characters(state))
    latest = log_entries(viewer, latest_events(viewer, LATEST_EVENTS))
    context = {
        "LANGUAGE_CODE": link.language,
        **FOR_REGIONS,
        "viewer": viewer,
        "campaign": link.campaign,
        "handout": in_front_of(viewer),
        "backdrop": illustrations.url(viewer, _backdrop(link.campaign)),
        "party": [card for card in cards.values() if not card.sheet.away],
        "inset": None if state.fighting else party_pictures.inset(viewer),
        "waited": visibility.waited(viewer),
        "latest": latest,
        "date": state.calendar.date,
        "board": game.board(viewer, state, cards) if state.fighting or just_decided(state, latest) else None,
    }
    if state.fighting:
        return context
    return context | {"story": reading.under_way(viewer, state)} | game.television(viewer, state)


def _backdrop(campaign: Campaign) -> str:
    """The picture of the table's thread, or else the campaign's."""
    thread = campaign.threads.filter(uuid=campaign.table_thread).first() if campaign.table_thread else None
    return (thread and thread.picture) or campaign.picture
