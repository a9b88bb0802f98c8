"""Where a `[[name]]` leads for one viewer, and a text's HTML with its links."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any
from urllib.parse import urlencode
from uuid import UUID

from django.core.cache import cache
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from campaign.characters.models import Character
from campaign.core import illustrations
from campaign.core.commands import digest
from campaign.core.visibility import Viewer
from campaign.core.wording import word
from campaign.journal import markup, spoilers, visibility
from campaign.journal.inline_dice import InlineRoll
from campaign.journal.mentions import People
from campaign.journal.models import PLACE_KINDS, HookState, Topic, TopicKind
from rules.words import NameIndex, fold, name_key

LONGEST_KEPT = 30_000
ICONS = {
    TopicKind.PERSON: "user-round",
    TopicKind.PLACE: "map-pin",
    TopicKind.TOWN: "castle",
    TopicKind.WORLD: "earth",
    TopicKind.HOOK: "anchor",
    TopicKind.NOTE: "scroll-text",
}


@lru_cache(maxsize=4096)
def key(name: str) -> str:
    return name_key(name)


@dataclass(frozen=True)
class Page:
    """A topic for one viewer. Only a GM's `source` has the secrets in it.

    A page that some player cannot read is `secret` to a GM, and `private` to the players who can. `picture` is its
    own, and `thumbnail` is that or else the first in its text.
    """

    uuid: UUID
    kind: TopicKind
    name: str
    aliases: tuple[str, ...]
    state: HookState
    secret: bool
    source: str
    thumbnail: str = ""
    picture: str = ""
    private: bool = False
    parent: UUID | None = None  # it may be secret: `Links.around` has the places that the viewer knows

    @property
    def icon(self) -> str:
        return ICONS[self.kind]

    @property
    def is_hook(self) -> bool:
        return self.kind == TopicKind.HOOK

    @property
    def is_place(self) -> bool:
        return self.kind in PLACE_KINDS

    @property
    def keys(self) -> set[str]:
        return {key(name) for name in (self.name, *self.aliases)}


def page_of(viewer: Viewer, topic: Topic) -> Page:
    kind, state, source = TopicKind(topic.kind), HookState(topic.state), visibility.source(viewer, topic)
    thumbnail = next(iter(markup.placed_codes(spoilers.hidden(topic.text))), "")
    secret, private = topic.secret and viewer.is_gm, topic.secret and not viewer.is_gm
    pictures = (topic.picture or thumbnail, topic.picture)
    names = word(topic.name), tuple(topic.aliases)
    return Page(topic.uuid, kind, *names, state, secret, word(source), *pictures, private, topic.parent)


class Links:
    """Built only from what the viewer may read, so a page that is secret from them does not exist."""

    def __init__(self, viewer: Viewer) -> None:
        self.viewer = viewer
        self.topics = list(visibility.topics(viewer))
        self.by_id = {topic.uuid: page_of(viewer, topic) for topic in self.topics}
        self.pages = sorted(self.by_id.values(), key=lambda page: fold(page.name))
        # Public pages come first, so that a GM's link leads where a player's does. Then present names, then former.
        claims = [
            ((topic.secret or rank == 3, rank, topic.pk), name, topic.uuid)
            for topic in self.topics
            for rank, names in enumerate(
                ([topic.name], topic.aliases, topic.former_names, topic.secret_names if viewer.is_gm else [])
            )
            for name in names
        ]
        claims.sort()
        self._public = NameIndex((name, self.by_id[uuid]) for (secret, *_), name, uuid in claims if not secret)
        self._secret = NameIndex((name, self.by_id[uuid]) for (secret, *_), name, uuid in claims if secret)
        self.find = lru_cache(maxsize=None)(self._find)

    def _find(self, name: str) -> Page | None:
        """The exact name wins, even a character's. One that differs only in its accents is the fallback."""
        if exact := self._public.exactly(name) or self._secret.exactly(name):
            return exact
        loose = self._public.find(name) or self._secret.find(name)
        return None if loose is None or self._characters.exactly(name) else loose

    def person(self, name: str) -> Page | None:
        """The page of whoever speaks under this name."""
        page = self.find(name)
        return page if page and page.kind == TopicKind.PERSON else None

    def is_secret(self, name: str) -> bool:
        """Whether it names a page that players cannot see, and nothing that they can."""
        page = self.find(name)
        return page is not None and page.secret and not self.character(name)

    @cached_property
    def sheets(self) -> list[Any]:
        """The characters' sheets, with those who are away last."""
        return sorted(self.viewer.campaign.game.characters(self.viewer.state), key=lambda sheet: sheet.away)

    @cached_property
    def _characters(self) -> NameIndex[Any]:
        return NameIndex((sheet.name, sheet) for sheet in self.sheets)

    @cached_property
    def _renamed(self) -> NameIndex[Any]:
        """Characters by their former names."""
        rows = Character.objects.seen_by(self.viewer).exclude(former_names=[])
        former = {str(uuid): names for uuid, names in rows.values_list("piece__uuid", "former_names")}
        return NameIndex((name, sheet) for sheet in self.sheets for name in former.get(sheet.id, ()))

    def character(self, name: str) -> Any:
        """The sheet that a name leads to if no public page has it, or None."""
        return self._characters.find(name) or self._renamed.find(name)

    def around(self, page: Page) -> list[Page]:
        """The places that contain a page, from the nearest outwards, until one that the viewer may not read."""
        found = [page]
        while (parent := found[-1].parent) in self.by_id and self.by_id[parent] not in found:
            found.append(self.by_id[parent])
        return found[1:]

    def pages_in(self, source: str) -> list[Page]:
        return list(dict.fromkeys(page for name in markup.linked_names(source) if (page := self.find(name))))

    def masked(self, source: str) -> str:
        """For a player, `[[Name|words]]` becomes just its words unless they can follow it: the name may be a secret."""
        if self.viewer.is_gm or "[[" not in source:
            return source
        return markup.without_names(source, lambda name: not self.find(name) and not self.character(name))

    def compared(self, source: str) -> str:
        """A text as the list of its versions shows it, where a spoiler cannot be covered."""
        return spoilers.hidden(self.masked(source))

    def html(self, source: str, rolls: Sequence[InlineRoll] = ()) -> SafeString:
        source = self.masked(source)
        codes = markup.placed_codes(source)
        placed = self.viewer.campaign.illustrations
        rows = placed.filter(code__in=codes).values_list("code", "width", "height") if codes else ()
        images = {code: self._image(code, width, height) for code, width, height in rows}
        # Markdown is slow, so its HTML is kept under a digest of all that goes into it.
        anchors = [self._anchor(name, "") for name in markup.linked_names(source)]
        people = self.viewer.once(People) if "@" in source else None
        reader = None if self.viewer.previewing else self.viewer.member.pk
        named = [(one.name, one.member and one.member.pk == reader) for one in people.all] if people else []
        shown = digest(["markup", source, anchors, images, named, [one.html for one in rolls], get_language()])
        if (html := cache.get(shown)) is None:
            html = markup.render(
                source, self._anchor, lambda code: images.get(code, ""), rolls=rolls, people=people, reader=reader
            )
            if len(html) <= LONGEST_KEPT:
                cache.set(shown, html)
        return SafeString(html)

    def _url(self, route: str, *args: object) -> str:
        return reverse(route, args=[self.viewer.campaign.pk, *args])

    def _anchor(self, name: str, html: str) -> str:
        page, words = self.find(name), SafeString(html)
        if self.viewer.television:  # which can open no page
            return words
        if (not page or page.secret) and (sheet := self.character(name)):
            return format_html('<a href="{}">{}</a>', self._url("sheet", sheet.id), words)
        if page and page.secret:
            return format_html('<a class="bare" data-secret href="{}">{}</a>', self._url("topic", page.uuid), words)
        if page:
            return format_html('<a href="{}">{}</a>', self._url("topic", page.uuid), words)
        if not self.viewer.plays:
            return words
        url = f"{self._url('new_topic')}?{urlencode({'name': name})}"
        return format_html('<a class="wanted" href="{}" title="{}">{}</a>', url, _("Give it a page"), words)

    def _image(self, code: str, width: int, height: int) -> str:
        """A picture in a text, as a link: to the full picture for a player, and to Show players for a GM."""
        image = '<a href="{}"><img src="{}" alt="{}" width="{}" height="{}" loading="lazy"></a>'
        src = illustrations.url(self.viewer, code)
        href = f"{self._url('show_players')}?picture={code}" if self.viewer.is_gm else src
        return format_html(image, href, src, _("Picture"), width, height)
