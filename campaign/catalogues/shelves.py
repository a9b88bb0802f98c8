"""One catalogue of a campaign: reading it, writing to it, and copying into it."""

import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, Generic, TypeVar
from uuid import UUID

from django.db.models import QuerySet, TextField
from django.db.models.functions import Cast
from django.utils.translation import get_language

from campaign.catalogues.forms import EntryForm
from campaign.catalogues.models import CatalogueEntry
from campaign.core import codec
from campaign.core.models import Campaign
from campaign.core.prepared import prepared
from campaign.core.wording import word, wordings
from rules.words import Text, fold

K = TypeVar("K")
T = TypeVar("T")
MAX_ENTRIES = 1_000


@prepared
def _rows(campaign: UUID, kind: str, *, removed: bool) -> QuerySet[CatalogueEntry, tuple[UUID, str]]:
    rows = CatalogueEntry.objects.filter(campaign=campaign, kind=kind, removed=removed)
    return rows.values_list("uuid", Cast("data", TextField()))


@lru_cache(maxsize=2 * MAX_ENTRIES)
def _parsed(shelf: "Shelf[T]", stored: str, language: str) -> tuple[Any, T]:
    """An entry, after its place in that language's order. Every sheet reads many, and campaigns share the starters."""
    entry = codec.parse(shelf.cls, json.loads(stored))
    return (shelf.group(entry), fold(word(shelf.name(entry)))), entry


@dataclass(frozen=True, eq=False)
class Shelf(Generic[T]):
    """`group` sorts its entries, before their names do. Players see none if `gms_only`, and never a `secret` one."""

    kind: str
    cls: type[T]
    title: Any
    name: Callable[[T], Text]
    group: Callable[[T], Any] = lambda entry: 0
    gms_only: bool = False
    secret: Callable[[T], bool] = lambda entry: False
    form: type[EntryForm] = EntryForm
    starters: Sequence[T] = ()
    legend: Callable[[], dict[str, Any]] = dict  # for the game's `_legend.html`
    # What finds, by field, the problems that a form cannot know.
    checker: Callable[[Campaign], Callable[[T], dict[str, str]]] = lambda campaign: lambda entry: {}

    def read(self, campaign: Campaign, *, removed: bool = False) -> dict[str, T]:
        """By id, in the order that the reader would look for them."""
        rows, language = _rows(campaign.pk, self.kind, removed=removed), get_language()
        found = sorted(((*_parsed(self, stored, language), uuid) for uuid, stored in rows), key=lambda row: row[0])
        return {str(uuid): entry for _place, entry, uuid in found}

    def read_all(self, campaign: Campaign) -> dict[str, T]:
        """The removed too, since what was prepared with one goes on working."""
        return self.read(campaign) | self.read(campaign, removed=True)

    def add(self, campaign: Campaign, entries: Iterable[T]) -> None:
        rows = (CatalogueEntry(campaign=campaign, kind=self.kind, data=codec.dump(entry)) for entry in entries)
        CatalogueEntry.objects.bulk_create(rows)

    def write(self, campaign: Campaign, uuid: UUID | str, entry: T) -> None:
        values = {"kind": self.kind, "data": codec.dump(entry), "removed": False}
        campaign.catalogue.update_or_create(uuid=uuid, defaults=values)

    def mark_removed(self, campaign: Campaign, uuids: Iterable[UUID | str], removed: bool = True) -> int:
        return campaign.catalogue.filter(kind=self.kind, uuid__in=list(uuids)).update(removed=removed)

    def taken_name(self, campaign: Campaign, uuid: UUID) -> str:
        """The name of a removed entry, if another has been given it since."""
        entry = self.read(campaign, removed=True).get(str(uuid))
        name = word(self.name(entry)) if entry else ""
        return name if fold(name) in self.by_name(self.read(campaign)) else ""

    def by_name(self, entries: Mapping[K, T]) -> dict[str, K]:
        """Their keys, by their folded names in every language."""
        return {fold(name): key for key, entry in entries.items() for name in wordings(self.name(entry))}

    def copy_in(self, campaign: Campaign, entries: Iterable[T], *, replace: bool) -> int:
        """Add those whose names are new here, in any language, and say how many entries changed."""
        own = self.read(campaign)
        named = self.by_name(own)
        new, replaced = [], 0
        for entry in entries:
            uuid = next((named[fold(name)] for name in wordings(self.name(entry)) if fold(name) in named), None)
            if uuid is None:
                new.append(entry)
            elif replace and own[uuid] != entry:
                self.write(campaign, uuid, entry)
                replaced += 1
        new = new[: max(MAX_ENTRIES - len(own), 0)]
        self.add(campaign, new)
        return len(new) + replaced
