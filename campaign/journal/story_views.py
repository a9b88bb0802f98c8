"""Reading a thread as a story, and making it a chapter of the book."""

from collections.abc import Iterable
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_GET, require_POST

from campaign.characters import roster
from campaign.core import illustrations
from campaign.core.pages import go_to, page
from campaign.core.visibility import Viewer, player_of, viewer_of
from campaign.journal import entries, stories, visibility
from campaign.journal.links import Links
from campaign.journal.threads.models import Post

OPENING = 3  # the posts that stand for a chapter in the list of entries


def _shown(links: Links, posts: Iterable[Post]) -> list[tuple[stories.Passage, str, str]]:
    """Each passage with its speaker's portrait and its HTML."""
    cards = roster.cards(links.viewer, links.sheets)

    def face(passage: stories.Passage) -> str:
        card, code = cards.get(passage.character), stories.npc_picture(links, passage)
        address = card.portrait if card else illustrations.url(links.viewer, code, small=True)
        return stories.face(address) if address else ""

    return [(one, face(one), links.html(one.source)) for one in stories.passages(links.viewer, posts)]


def story_context(links: Links, thread: UUID, page_number: str | None) -> dict[str, Any]:
    """For `journal/_story.html`: one page of a thread."""
    posts = stories.page_of(links.viewer.campaign, thread, page_number)
    picture = "" if posts.has_previous() else stories.picture_of(links.viewer.campaign, thread)
    return {"passages": _shown(links, posts), "page": posts, "picture": picture}


def opening_context(links: Links, thread: UUID) -> dict[str, Any]:
    posts = list(stories.posts_in(links.viewer.campaign, thread)[: OPENING + 1])
    picture = stories.picture_of(links.viewer.campaign, thread)
    return {"passages": _shown(links, posts[:OPENING]), "goes_on": len(posts) > OPENING, "picture": picture}


@require_GET
def story(request: HttpRequest, campaign_id: UUID, thread_id: UUID) -> HttpResponse:
    viewer = viewer_of(request, campaign_id)
    thread = get_object_or_404(viewer.campaign.threads, uuid=thread_id)
    context = {
        "thread": thread,
        "story": story_context(Links(viewer), thread_id, request.GET.get("page")),
        "chapter": visibility.entries(viewer).filter(thread=thread_id).values("uuid", "number").first(),
    }
    return page(request, viewer, "journal/story.html", context)


def _refusal(viewer: Viewer, thread: UUID) -> str:
    if not stories.posts_in(viewer.campaign, thread).exists():
        return _("Nobody has written in character in this scene yet.")
    if not viewer.is_gm and viewer.campaign.entries.filter(thread=thread, removed_by_gm=True).exists():
        return _("A GM removed this scene's chapter, so only a GM can bring it back.")
    return ""


@require_POST
def make_chapter(request: HttpRequest, campaign_id: UUID, thread_id: UUID) -> HttpResponse:
    viewer = player_of(request, campaign_id)
    thread = get_object_or_404(viewer.campaign.threads, uuid=thread_id)
    if refusal := _refusal(viewer, thread_id):
        messages.warning(request, refusal)
        return go_to(request, reverse("story", args=[campaign_id, thread_id]))
    chapter = entries.make_chapter(viewer, thread)
    messages.success(request, _("This scene is a chapter of the book."))
    return go_to(request, reverse("entry", args=[campaign_id, chapter.uuid]))
