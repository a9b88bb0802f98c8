"""What effects name. They hold what they summon or make by its name, and so follow it when it is renamed."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from django.utils.translation import gettext as _

from campaign.catalogues.shelves import Shelf
from campaign.catalogues.uses import Hold, Use, Users
from campaign.core import lists
from campaign.core.effects.language import QUOTES, plain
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


def keys_named(campaign: Campaign) -> Iterator[tuple[StrEnum, Text]]:
    """Each condition, terrain or weather that an effect names, with the entry that has the effect."""
    for shelf in _holders(campaign):
        for entry in shelf.read(campaign).values():
            for effect in effects_of(entry):
                keys = (effect.subject, effect.weather, effect.only_in, effect.only_with)
                yield from ((key, shelf.name(entry)) for key in keys if key)


def name_checker(others: type[StrEnum], problem: Any) -> Callable[[Campaign], Callable[[Any], dict[str, str]]]:
    """A shelf's `checker` that refuses the name of any of the `others`, since a typed effect could mean either."""

    def check(entry: Any) -> dict[str, str]:
        taken = {plain(name) for other in lists.known(others) for name in wordings(other)}
        if not isinstance(entry.name, str) or plain(entry.name) not in taken:
            return {}
        return {"name": f"{problem} " + _("Effects could not tell the two apart, so use another name.")}

    return lambda campaign: check


def _quotable(name: str) -> str:
    """A sentence has the name in quotes, and bars divide an ability's line."""
    return " ".join(re.sub(f"[{QUOTES}]", " ", name).replace("|", "/").split())


def spellings(name: Text) -> set[str]:
    """How an effect may have an entry's name."""
    return {name, _quotable(name)} if isinstance(name, str) else wordings(name)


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
        keys = NameIndex((typed, key) for key, name in names for typed in spellings(name))
        for shelf in _holders(campaign):
            for entry in shelf.read(campaign).values():
                found = (keys.exactly(word(effect.name)) for effect in effects_of(entry) if self._names(effect))
                yield from (Use(key, shelf.name(entry), Hold.NEEDS) for key in found if key)

    def renamed(self, campaign: Campaign, names: Mapping[str, Text]) -> None:
        quotable = {old: _quotable(name) if isinstance(name, str) else name for old, name in names.items()}
        new = NameIndex((typed, name) for old, name in quotable.items() for typed in spellings(old))

        def follow(effect: Effect) -> Effect:
            return (
                replace(effect, name=new.exactly(word(effect.name)) or effect.name) if self._names(effect) else effect
            )

        for shelf in _holders(campaign):
            followed = {key: (entry, _mapped(entry, follow)) for key, entry in shelf.read(campaign).items()}
            if changed := {key: now for key, (was, now) in followed.items() if now != was}:
                shelf.write_many(campaign, changed)
