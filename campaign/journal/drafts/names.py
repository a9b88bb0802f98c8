"""The log keeps what characters and places were called at the time. Drafts and the route use today's names."""

from datetime import datetime
from itertools import pairwise
from typing import Any
from uuid import UUID

from campaign.core.models import Membership
from campaign.core.wording import word
from campaign.journal.links import Links, key
from campaign.prose import versions
from campaign.prose.documents import document
from rules.words import Phrase

PEOPLE, PLACES = ("who", "target", "to"), ("place", "origin", "destination")  # the parameters of notes that name them
PIN = "pin:"


def record_pin_rename(gm: Membership, pin: UUID, former: str, name: str) -> None:
    """For a pin that players see. Pages and characters have a column for their former names; a pin has versions."""
    versions.record(gm, document(f"{PIN}{pin}", name=former), document(f"{PIN}{pin}", name=name))


class CurrentNames:
    def __init__(self, links: Links) -> None:
        self.links = links
        rows = links.viewer.campaign.versions.filter(subject__startswith=PIN).order_by("subject", "pk")
        self.pin_renames = sorted(
            (new.created, word(old.fields.get("name")), new.fields.get("name"))
            for old, new in pairwise(rows)
            if old.subject == new.subject and new.created
        )

    def in_note(self, note: Phrase, logged: datetime) -> Phrase:
        params = dict[str, Any](note.params)
        params |= {part: self._person(params[part]) for part in PEOPLE if part in params}
        params |= {part: self._place(params[part], logged) for part in PLACES if part in params}
        return Phrase(note.code, params)

    def _person(self, name: Any) -> Any:
        if isinstance(name, tuple):
            return tuple(map(self._person, name))
        return sheet.name if isinstance(name, str) and (sheet := self.links.character(name)) else name

    def _place(self, name: Any, logged: datetime) -> Any:
        for renamed, old, new in self.pin_renames:
            if renamed > logged and word(name) == old:
                name = new
        page = self.links.find(word(name))
        return page.name if page and page.is_place and key(word(name)) not in page.keys else name
