"""Rolling on a random table, and what the players are told of the row that came up."""

import re
from collections.abc import Iterator
from functools import cached_property
from itertools import groupby
from typing import Any

from campaign.core.commands import Play, SecretRollForm
from campaign.core.forms import hidden
from campaign.core.visibility import Viewer
from campaign.journal import markup, visibility
from campaign.journal.links import Links, Page, key
from campaign.journal.random_tables.library import Library
from campaign.journal.syntax import LINK
from rules import random_tables
from rules.frozen import replace
from rules.notes import Audience, Note, Result, note
from rules.random_tables import Passage, joined
from rules.words import Phrase, Refused, Text

UNTOLD = "(…)"  # in place of a secret page's name


class RollTable(SecretRollForm):
    gm_only = True

    table = hidden()

    def apply(self, play: Play[Any]) -> Result[Any]:
        library = Library(self.campaign)
        if (listed := library.tables.get(self.cleaned_data["table"])) is None or listed.removed:
            raise Refused("refused.gone")
        rolled = random_tables.roll(listed.name, library.rows(listed.id), library.find, play.dice)
        told = ResultNotes(play.viewer).notes(rolled.passages)
        return self.restrict_audience(play, Result.of(play.state, rolled.notes[0], *told, *rolled.notes[1:]))


class ResultNotes:
    """Turns rolled rows into the log's plain words: one note for everyone, and one with the secrets, for GMs."""

    def __init__(self, gm: Viewer) -> None:
        self.gm = gm
        self.withheld: list[Text] = []
        self.pages: dict[bool, dict[Page, None]] = {False: {}, True: {}}  # those linked in public, and in secret

    @cached_property
    def links(self) -> Links:
        return Links(self.gm)

    @cached_property
    def public_links(self) -> Links:
        return Links(Viewer.onlooker(self.gm.campaign).knowing(self.gm.state))

    def notes(self, passages: tuple[Passage, ...]) -> Iterator[Note]:
        public = self._plain(joined([one.text for one in passages if not one.secret]), secret=False)
        for secret, run in groupby(passages, lambda one: one.secret):
            if secret and (words := self._plain(joined([one.text for one in run]), secret=True)):
                self.withheld.append(words)
        if public:
            yield self._note(public, secret=False)
        if self.withheld:
            secrets = joined([part for one in self.withheld for part in (" · ", one)][1:])
            yield self._note(secrets, secret=True).only_for(Audience.GMS)

    def _note(self, text: Text, *, secret: bool) -> Note:
        pages = self.pages[secret]
        return note(
            "table.result", text=text, pages=tuple(str(p.uuid) for p in pages), names=tuple(p.name for p in pages)
        )

    def _plain(self, text: Text, *, secret: bool) -> Text:
        words = self._unmarked(text, secret)
        return words.strip() if isinstance(words, str) else words

    def _unmarked(self, text: Any, secret: bool) -> Any:
        if isinstance(text, Phrase):
            return replace(text, params={name: self._unmarked(one, secret) for name, one in text.params.items()})
        if isinstance(text, tuple):
            return tuple(self._unmarked(one, secret) for one in text)
        words = markup.plain(LINK.sub(lambda link: self._link(link, secret), text))
        # The gap that a secret leaves before a full stop would show where it was.
        return " " * text[:1].isspace() + re.sub(r" (?=[.,;:](?: |$))", "", words) + " " * text[-1:].isspace()

    def _link(self, link: re.Match[str], secret: bool) -> str:
        """A link's words. Players get no name that they could not follow, unless it names nothing at all."""
        if link[1] is None:
            return link[0]
        name, words = link[1].strip(), (link[2] or "").strip()
        known = None if secret else self.public_links.find(name)
        page = known or self.links.find(name)
        if secret or known or (page and not page.secret):
            self.pages[secret] |= {page: None} if page else {}
            return words or (name if secret or known or page is None else page.name)
        if self.links.character(name) or not (page or self._was_secret(name)):
            return words or name
        self.withheld.append(name)
        self.pages[True] |= {page: None} if page else {}
        return words or UNTOLD

    def _was_secret(self, name: str) -> bool:
        removed = visibility.topics(self.gm, removed=True).filter(secret=True)
        names = removed.values_list("name", "aliases", "former_names", "secret_names")
        return any(key(name) == key(one) for own, *others in names for listed in ([own], *others) for one in listed)
