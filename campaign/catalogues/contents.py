"""A catalogue's entries as each worker keeps them in memory, sorted and ready to search."""

from __future__ import annotations

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, Any, Generic, TypeVar
from uuid import UUID

from django.db.models import QuerySet, Sum, TextField
from django.db.models.functions import Cast
from django.utils.translation import get_language

from campaign.catalogues.models import CatalogueEntry
from campaign.core import codec, lists
from campaign.core.models import Campaign
from campaign.core.prepared import prepared
from campaign.core.wording import word, wordings
from rules.words import fold, name_key

if TYPE_CHECKING:
    from campaign.catalogues.shelves import Shelf

T = TypeVar("T")
MAX_PARSED = 2_000  # two full catalogues
MAX_IN_MEMORY = 20_000  # entries in one worker, of all campaigns


def _listed(campaign: UUID, kind: str, removed: bool) -> QuerySet[CatalogueEntry]:
    return CatalogueEntry.objects.filter(campaign=campaign, kind=kind, removed=removed)


@prepared
def _stamp(campaign: UUID, kind: str, *, removed: bool) -> QuerySet[CatalogueEntry, int]:
    """The sum of the entries' stamps, or no row for an empty catalogue."""
    by_kind = _listed(campaign, kind, removed).order_by().values("kind")
    return by_kind.annotate(total=Sum("stamp")).values_list("total", flat=True)


@lru_cache(maxsize=MAX_PARSED)
def _parsed(shelf: Shelf[T], stored: str, language: str) -> tuple[Any, T]:
    """An entry, after its sort key in that language. Editing one entry does not parse the others again."""
    entry = codec.parse(shelf.cls, json.loads(stored))
    with lists.standard():  # every campaign shares the result
        return (shelf.group(entry), fold(word(shelf.name(entry)))), entry


@dataclass(frozen=True, eq=False)
class Contents(Generic[T]):
    """A catalogue as it stood at one moment, sorted for one language. Requests share it, so nothing may change it."""

    shelf: Shelf[T]
    stamp: int
    entries: Mapping[str, T]

    @cached_property
    def _names(self) -> dict[str, set[str]]:
        with lists.standard():
            return {key: set(map(name_key, wordings(self.shelf.name(one)))) for key, one in self.entries.items()}

    @cached_property
    def _folded(self) -> dict[str, str]:
        return {key: fold(" ".join(names)) for key, names in self._names.items()}

    def find(self, typed: str) -> list[str]:
        """The ids of the entries whose name has every typed word in it, in any language. An exact name comes first."""
        found, exact = list(self.entries), name_key(typed)
        if not (words := re.sub("[,;+]", " ", fold(exact)).split()):
            return found
        folded, names = self._folded, self._names
        for part in words:
            found = [key for key in found if part in folded[key]]
        return sorted(found, key=lambda key: exact not in names[key])


_in_memory: dict[tuple[UUID, str, bool, str | None], Contents[Any]] = {}


def contents_of(shelf: Shelf[T], campaign: Campaign, removed: bool) -> Contents[T]:
    """It costs one small query, unless the catalogue has changed since this worker last read it."""
    key = (campaign.pk, shelf.kind, removed, get_language())
    stamp, kept = sum(_stamp(campaign.pk, shelf.kind, removed=removed)), _in_memory.get(key)
    if kept is None or kept.stamp != stamp:
        if sum(len(other.entries) + 1 for other in list(_in_memory.values())) > MAX_IN_MEMORY:
            _in_memory.clear()
        kept = _in_memory[key] = _load(shelf, campaign, removed) if stamp else Contents(shelf, 0, {})
    return kept


def _load(shelf: Shelf[T], campaign: Campaign, removed: bool) -> Contents[T]:
    rows = _listed(campaign.pk, shelf.kind, removed).values_list("uuid", Cast("data", TextField()), "stamp")
    language = get_language()
    found = sorted(((*_parsed(shelf, stored, language), uuid) for uuid, stored, _ in rows), key=lambda row: row[0])
    return Contents(shelf, sum(row[2] for row in rows), {str(uuid): entry for _place, entry, uuid in found})
