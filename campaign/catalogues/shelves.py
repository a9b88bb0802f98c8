"""One catalogue of a campaign: reading it and writing to it."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar
from uuid import UUID, uuid4

from django.db import transaction
from django.utils import timezone

from campaign.catalogues import illustrations
from campaign.catalogues.contents import Contents, contents_of
from campaign.catalogues.forms import EntryForm, name_taken
from campaign.catalogues.models import CatalogueEntry, CatalogueVersion, new_stamp
from campaign.catalogues.uses import Use, Users, in_prepared_fights, warning
from campaign.core import codec, lists, store
from campaign.core.models import Campaign
from campaign.core.wording import word, wordings
from rules import frozen
from rules.lists import Listed, OpenEnum
from rules.words import NameIndex, Text, name_key, say

K = TypeVar("K")
T = TypeVar("T")
MAX_ENTRIES = 1_000
MAX_LISTED = 100  # in a list that the rules read, since forms offer all of it
FIND_LENGTH = 60


@dataclass(frozen=True, eq=False)
class Shelf(Generic[T]):
    """Entries are sorted by `group` and then by name. Players see none if `gms_only`, and never a `secret` one."""

    kind: str
    cls: type[T]
    title: Any
    name: Callable[[T], Text]
    group: Callable[[T], Any] = lambda entry: 0
    gms_only: bool = False
    secret: Callable[[T], bool] = lambda entry: False
    form: type[EntryForm] = EntryForm
    icon: Callable[[T], str] = lambda entry: "scroll-text"  # for an entry without a picture
    starters: Sequence[T] = ()
    legend: Callable[[], dict[str, Any]] = dict  # for the game's `_legend.html`
    # Makes the check of an entry against the rest of the campaign, which returns its problems by field.
    checker: Callable[[Campaign], Callable[[T], dict[str, str]]] = lambda campaign: lambda entry: {}
    users: Users = lambda campaign, state, entries: ()  # besides prepared fights, which every shelf looks in
    # For a catalogue whose entries others hold by name. It is given each new name, by the old one.
    renamed: Callable[[Campaign, Mapping[str, Text]], None] | None = None
    # For a list that the rules read from the state, where its field is named as `kind`: the enum of its entries' `key`,
    # and the list that a campaign begins with.
    keys: type[OpenEnum] | None = None
    standard: Listed[Any, T] | None = None

    @property
    def most(self) -> int:
        return MAX_LISTED if self.keys else MAX_ENTRIES

    def listed(self, campaign: UUID) -> Listed[Any, T]:
        """The campaign's list, as the rules read it. It is `standard` itself until the GM changes something."""
        assert self.standard is not None
        rows = CatalogueEntry.objects.filter(campaign=campaign, kind=self.kind).values_list("data", "removed")
        entries = [(codec.parse(self.cls, data), removed) for data, removed in rows]
        offered = [entry for entry, removed in entries if not removed]
        if not entries or (len(offered) == len(entries) and offered == list(self.standard.values())):
            return self.standard
        removed = [*(entry for entry, removed in entries if removed), *self.standard.values()]
        return Listed(sorted(offered, key=self.group), self.standard.stand_in, removed)

    def _with_keys(self, campaign: Campaign, entries: Mapping[str, Any]) -> dict[str, T]:
        """An entry keeps its key, and a new one gets a free key. One named as a removed entry takes its place."""
        assert self.keys
        removed = self.read(campaign, removed=True)
        stored: dict[str, Any] = self.read(campaign) | removed
        keys, gone, keyed = {uuid: entry.key for uuid, entry in stored.items()}, self.names(removed), {}
        for uuid, entry in entries.items():
            name = word(self.name(entry))
            if uuid not in keys and (twin := gone.exactly(name)) and twin not in entries:
                uuid = twin
            if uuid not in keys:
                free = entry.key and entry.key not in keys.values()
                keys[uuid] = entry.key if free else self.keys.new(name, set(keys.values()))
            keyed[uuid] = frozen.replace(entry, key=keys[uuid])
        return keyed

    def alike(self, one: Any, other: Any) -> bool:
        """Whether two entries differ in nothing but their keys."""
        return bool(one == (frozen.replace(other, key=one.key) if self.keys else other))

    def contents(self, campaign: Campaign, *, removed: bool = False) -> Contents[T]:
        return contents_of(self, campaign, removed)

    def read(self, campaign: Campaign, *, removed: bool = False) -> dict[str, T]:
        """By id, in the order that the reader would look for them."""
        return dict(self.contents(campaign, removed=removed).entries)

    def read_all(self, campaign: Campaign) -> dict[str, T]:
        """With the removed entries, since a sheet or a prepared fight that names one goes on working."""
        return self.read(campaign) | self.read(campaign, removed=True)

    def add(self, campaign: Campaign, entries: Iterable[T]) -> None:
        if self.keys:
            self.write_many(campaign, {str(uuid4()): entry for entry in entries})
            return
        entries = illustrations.kept(campaign, entries)
        rows = (CatalogueEntry(campaign=campaign, kind=self.kind, data=codec.dump(entry)) for entry in entries)
        CatalogueEntry.objects.bulk_create(rows)

    def write(self, campaign: Campaign, uuid: UUID | str, entry: T) -> None:
        self.write_many(campaign, {str(uuid): entry})

    @transaction.atomic(savepoint=False)
    def write_many(self, campaign: Campaign, entries: Mapping[str, T]) -> None:
        """An entry keeps its id, so sheets and prepared fights still find it. What it held is kept as a version."""
        entries = self._with_keys(campaign, entries) if self.keys else entries
        saved = zip(entries, illustrations.kept(campaign, entries.values()), strict=True)
        earlier = self.read_all(campaign) if self.renamed else {}
        dumps, now = {uuid: codec.dump(entry) for uuid, entry in saved}, timezone.now()
        CatalogueVersion.objects.bulk_create(
            CatalogueVersion(entry=old, version=old.version, data=old.data, replaced=now)
            for old in campaign.catalogue.filter(uuid__in=dumps)
            if old.data != dumps[str(old.uuid)]
        )
        CatalogueEntry.objects.bulk_create(
            (CatalogueEntry(campaign=campaign, uuid=uuid, kind=self.kind, data=data) for uuid, data in dumps.items()),
            update_conflicts=True,
            unique_fields=["campaign", "uuid"],
            update_fields=["kind", "data", "removed", "stamp"],
        )
        if self.keys and dumps:
            restamp(campaign)
        pairs = ((self.name(earlier[uuid]), self.name(entry)) for uuid, entry in entries.items() if uuid in earlier)
        if self.renamed and (names := {words: new for old, new in pairs if old != new for words in wordings(old)}):
            self.renamed(campaign, names)

    def uses(self, campaign: Campaign, keys: Iterable[str]) -> dict[str, list[Use]]:
        """Of those of these entries that are in use."""
        listed, found = self.read_all(campaign), dict[str, list[Use]]()
        if entries := {key: listed[key] for key in keys if key in listed}:
            for use in (*self.users(campaign, store.load(campaign), entries), *in_prepared_fights(campaign)):
                if use.key in entries:
                    found.setdefault(use.key, []).append(use)
        return found

    def warnings(self, campaign: Campaign, keys: Iterable[str], tell: Callable[[list[Use]], list[str]]) -> list[str]:
        """One for each of these entries that is in use. `tell` is `uses.of_change` or `uses.of_removal`."""
        listed = self.read_all(campaign)
        return [warning(self.name(listed[key]), tell(found)) for key, found in self.uses(campaign, keys).items()]

    def mark_removed(self, campaign: Campaign, uuids: Iterable[UUID | str], removed: bool = True) -> int:
        count = campaign.catalogue.filter(kind=self.kind, uuid__in=list(uuids)).update(removed=removed)
        if self.keys:
            restamp(campaign)
        return count

    def names(self, entries: Mapping[K, T]) -> NameIndex[K]:
        """Their keys, by their names in every language."""
        return NameIndex((name, key) for key, entry in entries.items() for name in wordings(self.name(entry)))

    def twins(self, entries: Mapping[K, T]) -> set[K]:
        """The keys of those that share a name with another, in any language."""
        names = {key: set(map(name_key, wordings(self.name(entry)))) for key, entry in entries.items()}
        uses = Counter(name for own in names.values() for name in own)
        return {key for key, own in names.items() if any(uses[name] > 1 for name in own)}

    def obstacle(self, campaign: Campaign, entries: Mapping[str, T]) -> str:
        """Why these cannot be restored as they are, if another has one's name now or the catalogue is full."""
        own = self.read(campaign)
        if len({*own, *entries}) > max(self.most, len(own)):
            return word(say("refused.too_many", most=self.most))
        twins = self.twins({**own, **entries})
        taken = (name_taken(word(self.name(entry))) for uuid, entry in entries.items() if uuid in twins)
        return next(taken, "") or self.refused_name(campaign, entries.values())

    def refused_name(self, campaign: Campaign, entries: Iterable[T]) -> str:
        """Why the `checker` refuses the name of one of these, as it does for a terrain that is named as a weather."""
        check = self.checker(campaign)
        found = ((entry, check(entry).get("name")) for entry in entries)
        return next((f"{word(self.name(entry))}: {problem}" for entry, problem in found if problem), "")

    def obstacle_to_restoring(self, campaign: Campaign, uuid: UUID) -> str:
        entry = self.read(campaign, removed=True).get(str(uuid))
        return self.obstacle(campaign, {str(uuid): entry}) if entry else ""


def restamp(campaign: Campaign) -> None:
    """Tell every worker that the campaign's lists have changed."""
    shelves = [shelf for shelf in campaign.game.catalogues.values() if shelf.keys]
    standard = all(shelf.listed(campaign.pk) is shelf.standard for shelf in shelves)
    campaign.lists_stamp = 0 if standard else new_stamp() + 1
    Campaign.objects.filter(pk=campaign.pk).update(lists_stamp=campaign.lists_stamp)
    lists.activate(campaign)


def stored_state(campaign: Campaign) -> list[Any]:
    """A value that is quick to read, and that changes whenever one of the campaign's catalogues does."""
    return list(campaign.catalogue.values_list("removed", "stamp"))
