"""One catalogue of a campaign: reading it, writing to it, and copying into it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar
from uuid import UUID

from django.db.models import QuerySet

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
def _rows(campaign: UUID, kind: str, *, removed: bool) -> QuerySet[CatalogueEntry, tuple[UUID, Any]]:
    return CatalogueEntry.objects.filter(campaign=campaign, kind=kind, removed=removed).values_list("uuid", "data")


@dataclass(frozen=True)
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
        rows = _rows(campaign.pk, self.kind, removed=removed)
        found = [(str(uuid), codec.parse(self.cls, data)) for uuid, data in rows]
        return dict(sorted(found, key=lambda pair: (self.group(pair[1]), fold(word(self.name(pair[1]))))))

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
