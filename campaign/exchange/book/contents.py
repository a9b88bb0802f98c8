"""What is in the book. It is given a campaign and never a reader, so it is the same whoever asks."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from typing import Any
from uuid import UUID

from django.db.models import F, QuerySet
from django.urls import reverse
from django.utils import timezone
from django.utils.text import slugify

from campaign.characters.models import Character
from campaign.core.models import Campaign
from campaign.core.visibility import Viewer
from campaign.journal import illustrations, stories, visibility
from campaign.journal.entries import Reading, reading
from campaign.journal.links import Links, Page
from campaign.journal.models import Entry, TopicLine
from campaign.journal.numbers import MAX_NUMBER
from campaign.maps import party_pictures
from campaign.maps.models import Map

ENTRIES_A_QUERY = 25


@dataclass(frozen=True)
class Heading:
    number: float
    title: str
    author: str
    date: date | None
    thread: UUID | None


class Book:
    """With `first` or `last` it is an excerpt: those entries and the pages that they link to, and nothing else."""

    def __init__(self, campaign: Campaign, first: float | None = None, last: float | None = None) -> None:
        self.campaign = campaign
        self.is_excerpt = (first, last) != (None, None)
        self._numbers = (first or 0, MAX_NUMBER if last is None else last)
        self.viewer = Viewer.onlooker(campaign)

    def _entries(self) -> QuerySet[Entry]:
        return visibility.entries(self.viewer).filter(number__range=self._numbers).defer("secrets").order_by("number")

    @cached_property
    def headings(self) -> list[Heading]:
        rows = self._entries().values_list("number", "title", "author_name", "played_on", "created", "thread")
        return [
            Heading(number, title, author, played_on or (created and timezone.localdate(created)), thread)
            for number, title, author, played_on, created, thread in rows
        ]

    @cached_property
    def numbers(self) -> dict[str, float]:
        """Of its entries, by their addresses in the diary."""
        rows = self._entries().values_list("uuid", "number")
        return {reverse("entry", args=[self.campaign.pk, uuid]): number for uuid, number in rows}

    def entry(self, number: float) -> Reading | None:
        found = self._entries().filter(number=number).first()
        return reading(self.viewer, found) if found else None

    def entries(self) -> Iterator[Reading]:
        """A few at a time, with no cursor left open while a download is on its way."""
        last: float = -1
        while batch := list(self._entries().filter(number__gt=last)[:ENTRIES_A_QUERY]):
            yield from (reading(self.viewer, entry) for entry in batch)
            last = batch[-1].number

    def _sources(self) -> Iterator[str]:
        for entry in self.entries():
            yield entry.source
            if entry.thread:
                linking = stories.posts_in(self.campaign, entry.thread).filter(text__contains="[[")
                yield from linking.values_list("text", flat=True)

    @cached_property
    def links(self) -> Links:
        return Links(self.viewer)

    @cached_property
    def pages(self) -> list[Page]:
        if not self.is_excerpt:
            return self.links.pages
        linked = {page.uuid for source in self._sources() for page in self.links.pages_in(source)}
        return [page for page in self.links.pages if page.uuid in linked]

    @cached_property
    def lines(self) -> dict[UUID, list[TopicLine]]:
        """What was written under each page's headings."""
        found: dict[UUID, list[TopicLine]] = {}
        for line in visibility.lines(self.viewer).exclude(text="").defer("secrets").annotate(page=F("topic__uuid")):
            found.setdefault(line.page, []).append(line)
        return found

    @cached_property
    def anchors(self) -> dict[UUID, str]:
        """For each of the pages, an id that reads well in Markdown. No slug has the two hyphens of a namesake's."""
        found, taken = {}, Counter[str]()
        for page in self.pages:
            slug = slugify(f"{page.kind} {page.name}")
            taken[slug] += 1
            found[page.uuid] = slug if taken[slug] == 1 else f"{slug}--{taken[slug]}"
        return found

    @cached_property
    def party(self) -> list[Any]:
        """Sheets, with those who are set aside last."""
        sheets = () if self.is_excerpt else self.campaign.game.characters(self.viewer.state)
        return sorted(sheets, key=lambda sheet: sheet.away)

    @cached_property
    def maps(self) -> list[Map]:
        """Those that the party has been on."""
        return [] if self.is_excerpt else party_pictures.travelled(self.viewer)

    def map_picture(self, row: Map) -> bytes:
        return party_pictures.whole(self.viewer, row)

    @cached_property
    def has_route(self) -> bool:
        return not self.is_excerpt and (bool(self.maps) or self.campaign.game.has_route(self.viewer))

    @cached_property
    def picture_sizes(self) -> dict[str, tuple[int, int]]:
        rows = self.campaign.illustrations.values_list("code", "width", "height")
        return {code: (width, height) for code, width, height in rows}

    def shows_picture(self, code: str) -> bool:
        """A thread's pictures, and its posts', are in the book only if it is a chapter."""
        campaign = self.campaign
        return (
            code == campaign.picture
            or code in self.portraits.values()
            or illustrations.is_placed(self.viewer, code)
            or campaign.threads.filter(picture=code, uuid__in=self._entries().values("thread")).exists()
            or stories.chaptered(campaign).filter(illustrations.placing(code)).exists()
        )

    def picture(self, code: str) -> bytes:
        """For a code that a text of the book places. Empty if it was deleted while a download was on its way."""
        return bytes(self.campaign.illustrations.filter(code=code).values_list("data", flat=True).first() or b"")

    @cached_property
    def portraits(self) -> dict[str, str]:
        """The code of each portrait, by its character's id."""
        rows = Character.objects.seen_by(self.viewer).exclude(portrait="").values_list("piece__uuid", "portrait")
        return {str(uuid): code for uuid, code in rows}
