"""A campaign's random tables: the game's starters, with whatever its GMs have written over and beside them."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from typing import Any
from uuid import NAMESPACE_OID, UUID, uuid5

from django.db.models import QuerySet

from campaign.core.games import Game
from campaign.core.models import Campaign
from campaign.core.prepared import prepared
from campaign.core.visibility import Viewer
from campaign.core.wording import label, word, wordings
from campaign.journal.random_tables.models import StoredTable
from campaign.prose.documents import Document
from rules.frozen import replace
from rules.random_table_reading import Unreadable, read
from rules.random_tables import REFERENCE, RandomTable
from rules.starter_tables import StarterTable
from rules.words import NameIndex, Refused, Text, fold, say

read_cached = lru_cache(maxsize=64)(read)


@dataclass(frozen=True)
class Listed:
    """A table without its rows."""

    id: str
    name: Text
    use: str = ""
    removed: bool = False


@cache
def starters(game: Game) -> dict[str, StarterTable]:
    """The starter tables, by an id that is the same in every campaign."""
    return {str(uuid5(NAMESPACE_OID, one.name.code)): one for one in game.starter_tables}


def typed(starter: StarterTable) -> str:
    return "\n".join([starter.dice, *(f"{numbers}. {label(row)}" for numbers, row in starter.rows)])


@prepared
def _stored(campaign: UUID) -> QuerySet[StoredTable, tuple[Any, ...]]:
    return StoredTable.objects.filter(campaign=campaign).values_list("uuid", "name", "use", "removed")


class Library:
    """It reads the tables' texts only when it is asked for one. Nothing in it is for players."""

    def __init__(self, campaign: Campaign) -> None:
        self.campaign, self.starters = campaign, starters(campaign.game)
        self.tables = {key: Listed(key, one.name, one.use) for key, one in self.starters.items()}
        self._written: set[str] = set()
        self._texts: dict[str, str] = {}
        for uuid, name, use, removed in _stored(campaign.pk):
            starter = self.starters.get(key := str(uuid))
            self.tables[key] = Listed(key, name or (starter.name if starter else "—"), use, removed)
            self._written.add(key)

    def listed(self, *, removed: bool = False) -> list[Listed]:
        return sorted((t for t in self.tables.values() if t.removed == removed), key=lambda t: fold(word(t.name)))

    @cached_property
    def former_names(self) -> dict[str, Sequence[str]]:
        return {str(uuid): names for uuid, names in self.campaign.random_tables.values_list("uuid", "former_names")}

    def index(self) -> NameIndex[str]:
        """A present name outranks a former one. A removed table comes last, and still serves the rows that name it."""
        claims = [
            ((table.removed, rank), name, table.id)
            for table in self.tables.values()
            for rank, names in enumerate((wordings(table.name), self.former_names.get(table.id, ())))
            for name in names
        ]
        return NameIndex((name, key) for _rank, name, key in sorted(claims))

    def own_text(self, key: str) -> str:
        """Blank for a starter whose rows nobody has changed."""
        if key in self._written and key not in self._texts:
            self._texts[key] = self.campaign.random_tables.values_list("text", flat=True).get(uuid=key)
        return self._texts.get(key, "")

    def text(self, key: str) -> str:
        return self.own_text(key) or (typed(self.starters[key]) if key in self.starters else "")

    def read_every_text(self) -> None:
        self._texts = {str(uuid): text for uuid, text in self.campaign.random_tables.values_list("uuid", "text")}

    def references(self) -> dict[str, list[str]]:
        """The names of the tables that each table's rows roll."""
        self.read_every_text()
        return {key: list(dict.fromkeys(REFERENCE.findall(self.text(key)))) for key in self.tables}

    def rows(self, key: str) -> RandomTable:
        """Raises `Refused` for a text that cannot be read, which only an archive can bring."""
        try:
            table = read_cached(self.text(key))
        except Unreadable as unreadable:
            raise Refused("table.unreadable", table=self.tables[key].name, problem=unreadable.problems[0]) from None
        if self.own_text(key):
            return table
        phrases = (say(p.code, **{k: word(v) for k, v in p.params.items()}) for _numbers, p in self.starters[key].rows)
        return replace(table, rows=tuple(replace(row, text=p) for row, p in zip(table.rows, phrases, strict=True)))

    @cached_property
    def _index(self) -> NameIndex[str]:
        return self.index()

    def named(self, name: str) -> Listed | None:
        return self.tables.get(self._index.find(name) or "")

    def find(self, name: str) -> tuple[Text, RandomTable]:
        if (found := self.named(name)) is None:
            raise Refused("table.unknown", name=name.strip())
        return found.name, self.rows(found.id)

    def document(self, key: str) -> Document:
        table = self.tables[key]
        values = {"name": label(table.name), "use": table.use, "text": self.text(key)}
        return Document(f"table:{key}", values, gm_only=True)


def library_of(viewer: Viewer) -> Library:
    """The campaign's random tables. Pass this to `viewer.once`, to read them once in a request."""
    return Library(viewer.campaign)
