"""What storing a draft would do to a campaign: each note's final name and text, and whether it is new."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any
from uuid import UUID, uuid5

from campaign.core.addresses import address
from campaign.core.commands import digest
from campaign.core.models import Campaign
from campaign.exchange.imports.diaries.notes import Draft, Note, page_name
from campaign.exchange.imports.plans import Fate
from campaign.journal import markup
from campaign.journal.models import Entry, Topic, TopicKind
from campaign.journal.naming import numbered
from campaign.journal.topics import MAX_NAME
from campaign.prose import secrets
from rules.markup import SECRET
from rules.words import NameIndex, name_key

NOTE_LINK = re.compile(r"\[\[#([0-9]+)!?\|([^\[\]\n]*)\]\]")
PUBLIC_EMBED = re.compile(SECRET.pattern + r"|\[\[#(?P<id>[0-9]+)!\|[^\[\]\n]*\]\]", re.S)


def titles_of(campaign: Campaign | None) -> dict[float, str]:
    """The titles of the campaign's entries, by their numbers."""
    return dict(campaign.entries.filter(removed=False).values_list("number", "title")) if campaign else {}


@dataclass
class Item:
    """A note as it will be stored. `own` is the campaign's entry of that number, or its page of that name."""

    plan: "Plan"
    note: Note
    name: str
    own: Entry | Topic | None
    uuid: UUID

    @property
    def is_secret(self) -> bool:
        return self.note.hidden or (isinstance(self.own, Topic) and self.own.secret)

    @property
    def kind(self) -> str:
        return TopicKind.NOTE if self.note.is_entry else self.note.kind

    @cached_property
    def text(self) -> str:
        note = self.note
        whole = note.text_with(picture=note.in_diary, aliases=note.in_diary, played_on=not note.in_diary)
        return self.plan.finished(whole, in_secret=note.hidden)

    @property
    def own_text(self) -> str:
        return secrets.put_back(self.own.text, self.own.secrets) if self.own else ""

    @cached_property
    def fate(self) -> Fate:
        if self.own is None:
            return Fate.NEW
        same_title = not isinstance(self.own, Entry) or self.own.title == self.name
        return Fate.PRESENT if same_title and self.own_text == self.text else Fate.REPLACES

    def normal(self) -> dict[str, Any]:
        """What `andanzas import --check` prints."""
        note = self.note
        if note.in_diary:
            played = {"played_on": note.played_on.isoformat()} if note.played_on else {}
            return {"number": note.number, "title": self.name, "text": self.text, **played}
        return {"name": self.name, "kind": self.kind, "aliases": note.aliases, "secret": note.hidden, "text": self.text}


class Plan:
    """Without a campaign it reads no database. `lost` are the codes of pictures that turned out to be damaged."""

    def __init__(self, draft: Draft, campaign: Campaign | None, lost: Collection[str] = ()) -> None:
        self.draft, self.campaign, self.lost = draft, campaign, lost
        self.entries = {one.number: one for one in campaign.entries.filter(removed=False)} if campaign else {}
        self.pages = list(campaign.topics.filter(removed=False).order_by("secret", "pk")) if campaign else []
        self.items = list(self._items())
        self.by_id = {one: item for item in self.items for one in (item.note.id, *item.note.joined)}
        pages = [item for item in self.items if not item.note.in_diary]
        named = [(name, item.is_secret) for item in pages for name in (item.name, *item.note.aliases)]
        named += [(name, page.secret) for page in self.pages for name in (page.name, *page.aliases)]
        self._secret = NameIndex(sorted(named, key=lambda pair: pair[1]))

    def _items(self) -> Iterator[Item]:
        own_pages = {name_key(page.name): page for page in reversed(self.pages)}
        # Entries are never deleted, so their count gives each import ids that differ from any earlier import's.
        space = uuid5(self.campaign.pk, str(self.campaign.entries.count())) if self.campaign else UUID(int=0)
        used = set[str]()
        for note in sorted(self.draft.notes, key=lambda note: note.hidden):  # a public page keeps the plain name
            if note.left_out:
                continue
            own: Entry | Topic | None
            if note.in_diary:
                name, own = note.title, self.entries.get(note.number or 0)
            else:
                name = page_name(note.heading)
                if name_key(name) in used:
                    name = numbered(name, used, MAX_NAME)
                used.add(name_key(name))
                own = own_pages.get(name_key(name))
            yield Item(self, note, name, own, own.uuid if own else uuid5(space, str(note.id)))

    def finished(self, text: str, *, in_secret: bool) -> str:
        """The text with its links resolved. Unless it is `in_secret`, the names of secret pages are hidden in it."""
        if not in_secret and "!|" in text:
            text = PUBLIC_EMBED.sub(self._embed, text)
        text = NOTE_LINK.sub(self._link, text)
        for code in set(self.lost).intersection(markup.placed_codes(text)):
            text = re.sub(rf"!\[((?:\\.|[^\[\]\\])*)\]\(img:{code}\)", r"\1", text)
        if in_secret:
            return text
        hidden = markup.hiding_names(text, self._is_secret)
        fits = len(SECRET.findall(hidden)) <= secrets.MAX_SECRETS
        return hidden if fits else markup.without_names(text, self._is_secret)

    def _is_secret(self, name: str) -> bool:
        return bool(self._secret.find(name))

    def _embed(self, match: re.Match[str]) -> str:
        """Make a secret of a link that embeds a hidden note, since its name was never meant to be read."""
        if match["id"] is None or ((item := self.by_id.get(int(match["id"]))) and not item.is_secret):
            return match[0]
        space = " " if match.string.endswith(("\\", "{"), 0, match.start()) else ""
        return space + "{{" + match[0] + "}}"

    def _link(self, match: re.Match[str]) -> str:
        item, words = self.by_id.get(int(match[1])), match[2]
        if item is None or (item.note.in_diary and self.campaign is None):
            return words
        if item.note.in_diary and self.campaign:
            return f"[{words}]({address('entry', self.campaign.pk, item.uuid)})"
        return f"[[{words}]]" if name_key(words) == name_key(item.name) else f"[[{item.name}|{words}]]"

    def count(self, fate: Fate) -> int:
        return sum(item.fate is fate for item in self.items)

    @property
    def changes(self) -> bool:
        return self.count(Fate.PRESENT) < len(self.items)

    @property
    def fingerprint(self) -> str:
        return digest([(item.note.id, item.note.hidden, item.fate.name) for item in self.items])
