"""A thread read as a story: its posts in character, as everyone may read them.

A chapter is an entry that names a thread. It keeps no copy of the posts, so it follows whatever becomes of them.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from uuid import UUID

from django.core.paginator import Page, Paginator
from django.db.models import Q, QuerySet
from django.utils.html import format_html

from campaign.core.models import Campaign
from campaign.core.visibility import Viewer
from campaign.journal import inline_dice, mentions
from campaign.journal.links import Links
from campaign.journal.threads.models import Post, Voice
from campaign.journal.threads.visibility import public_posts
from rules.frozen import replace

POSTS_A_PAGE = 100


@dataclass(frozen=True)
class Passage:
    """A post in a story. It has no `speaker` if it is the narrator's, and `continues` if the last one had its voice."""

    speaker: str
    character: str
    source: str
    continues: bool = False


def posts(campaign: Campaign) -> QuerySet[Post]:
    """Every thread's public posts in character, oldest first. They are the same for every reader."""
    return public_posts(campaign).exclude(voice=Voice.OUT_OF_CHARACTER).defer("secrets")


def posts_in(campaign: Campaign, thread: UUID) -> QuerySet[Post]:
    return posts(campaign).filter(thread__uuid=thread)


def _in_a_chapter(campaign: Campaign) -> Q:
    return Q(thread__uuid__in=campaign.entries.filter(removed=False, thread__isnull=False).values("thread"))


def chaptered(campaign: Campaign) -> QuerySet[Post]:
    """The posts that the book holds."""
    return posts(campaign).filter(_in_a_chapter(campaign))


def unchaptered(campaign: Campaign) -> QuerySet[Post]:
    return posts(campaign).exclude(_in_a_chapter(campaign))


def passage(viewer: Viewer, post: Post) -> Passage:
    """A post as part of a story. Its `source` is blank if the post was only dice."""
    speaker = "" if post.voice == Voice.NARRATOR else post.speaker
    return Passage(speaker, str(post.character or ""), mentions.without_marks(viewer, inline_dice.without_dice(post)))


def passages(viewer: Viewer, told: Iterable[Post]) -> list[Passage]:
    found: list[Passage] = []
    for one in (passage(viewer, post) for post in told):
        continues = bool(found) and (found[-1].speaker, found[-1].character) == (one.speaker, one.character)
        if one.source.strip():
            found.append(replace(one, continues=continues))
    return found


def npc_picture(links: Links, passage: Passage) -> str:
    """The code of the speaker's picture, if they are an NPC whose page every player reads."""
    page = None if passage.character else links.person(passage.speaker)
    return page.thumbnail if page and not (page.secret or page.private) else ""


def face(address: str) -> str:
    return format_html('<img src="{}" alt="" width="40" height="40">', address)


def picture_of(campaign: Campaign, thread: UUID) -> str:
    """The code of the picture that heads a thread, if it has one."""
    return campaign.threads.filter(uuid=thread).values_list("picture", flat=True).first() or ""


def page_of(campaign: Campaign, thread: UUID, number: str | None) -> "Page[Post]":
    return Paginator(posts_in(campaign, thread), POSTS_A_PAGE).get_page(number)
