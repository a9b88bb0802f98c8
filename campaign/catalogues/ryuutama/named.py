"""Effects hold what they summon or make by its name. So their entries use it, and follow it when it is renamed."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from campaign.catalogues.shelves import Shelf
from campaign.catalogues.uses import Hold, Use, Users
from campaign.core.models import Campaign
from campaign.core.wording import word, wordings
from rules.frozen import replace
from rules.ryuutama.effect_kinds import SUPPLY_NAMES, EffectKind
from rules.ryuutama.effects import Effect
from rules.words import NameIndex, Text


def _holders(campaign: Campaign) -> Sequence[Shelf[Any]]:
    return [shelf for shelf in campaign.game.catalogues.values() if "effects" in shelf.cls.__dataclass_fields__]


def _effect_fields(entry: Any) -> list[str]:
    return [name for name in ("effects", "on_critical", "on_fumble", "passive") if hasattr(entry, name)]


def effects_of(entry: Any) -> list[Effect]:
    """All those of an entry of any catalogue, its abilities' too."""
    parts = (entry, *getattr(entry, "abilities", ()))
    return [effect for part in parts for name in _effect_fields(part) for effect in getattr(part, name)]


def _mapped(entry: Any, change: Callable[[Effect], Effect]) -> Any:
    """The entry with each of its effects changed, its abilities' too."""
    abilities = (
        {"abilities": tuple(_mapped(one, change) for one in entry.abilities)} if hasattr(entry, "abilities") else {}
    )
    changed = {name: tuple(map(change, getattr(entry, name))) for name in _effect_fields(entry)}
    return replace(entry, **changed, **abilities)


@dataclass(frozen=True)
class NamedBy:
    """For a shelf whose entries are named by effects of this kind. `others` are its other users."""

    kind: EffectKind
    others: Users

    def _names(self, effect: Effect) -> bool:
        return effect.kind is self.kind and effect.name not in SUPPLY_NAMES

    def users(self, campaign: Campaign, table: Any, entries: Mapping[str, Any]) -> Iterator[Use]:
        yield from self.others(campaign, table, entries)
        names = ((key, getattr(entry, "label", entry.name)) for key, entry in entries.items())
        keys = NameIndex((typed, key) for key, name in names for typed in wordings(name))
        for shelf in _holders(campaign):
            for entry in shelf.read(campaign).values():
                found = (keys.exactly(word(effect.name)) for effect in effects_of(entry) if self._names(effect))
                yield from (Use(key, shelf.name(entry), Hold.NEEDS) for key in found if key)

    def renamed(self, campaign: Campaign, names: Mapping[str, Text]) -> None:
        new = NameIndex(names.items())

        def follow(effect: Effect) -> Effect:
            return (
                replace(effect, name=new.exactly(word(effect.name)) or effect.name) if self._names(effect) else effect
            )

        for shelf in _holders(campaign):
            followed = {key: (entry, _mapped(entry, follow)) for key, entry in shelf.read(campaign).items()}
            if changed := {key: now for key, (was, now) in followed.items() if now != was}:
                shelf.write_many(campaign, changed)
