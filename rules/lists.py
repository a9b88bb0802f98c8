"""Lists that a campaign can add to and change, such as its terrains.

The state refers to an entry by its key, a member of an `OpenEnum`, and the rules look the key up in a `Listed`.
"""

import re
from collections.abc import Callable, Collection, Iterable
from enum import StrEnum
from itertools import count
from typing import Any, Self, TypeVar
from weakref import WeakValueDictionary

from rules.words import OWN, Phrase, family

K = TypeVar("K", bound="OpenEnum")
E = TypeVar("E")
OWN_KEY = re.compile(r"([a-z_]+)[0-9]{0,4}:([^\x00-\x1f]{1,60})")
_own_members: WeakValueDictionary[str, Any] = WeakValueDictionary()  # one of each, so that `is` compares them


class OpenEnum(StrEnum):
    """Its declared members are the game's standard entries, and `Terrain("terrain:Sea")` is one of a campaign's own.

    Such a key holds the name that its entry was first given, so it can be read even where the entry is unknown.
    """

    @classmethod
    def _missing_(cls, value: object) -> Any:
        if not isinstance(value, str) or not (found := OWN_KEY.fullmatch(value)) or found[1] != family(cls):
            return None
        member = str.__new__(cls, value)
        member._name_, member._value_ = found[2], str(value)
        return _own_members.setdefault(member._value_, member)

    def __reduce_ex__(self, protocol: Any) -> Any:
        return type(self), (self._value_,)

    @classmethod
    def new(cls, name: str, taken: Collection[str] = ()) -> Self:
        """The key for a campaign's own entry of this name."""
        name = re.sub(r"[\x00-\x1f]", " ", name)[:60]
        keys = (f"{family(cls)}{number or ''}:{name}" for number in count())
        return cls(next(key for key in keys if key not in taken))

    @classmethod
    def named_by(cls, phrase: Phrase) -> Self:
        """The member that a note names: the reverse of `term`."""
        return cls(str(phrase.params["key"]) if phrase.code == OWN else phrase.code.partition(".")[2])


class Listed(dict[K, E]):
    """A list's entries by `key`, with the `removed` ones, which go on working where they are already in play.

    Only the keys in `offered` can be chosen anew. An unknown key gets the entry that `stand_in` makes for it.
    Many states share one, so nothing may change it.
    """

    def __init__(self, entries: Iterable[E], stand_in: Callable[[K], E], removed: Iterable[E] = ()) -> None:
        super().__init__((entry.key, entry) for entry in entries)  # type: ignore[attr-defined]
        self.offered: tuple[K, ...] = tuple(self)
        self.stand_in = stand_in
        for entry in removed:
            self.setdefault(entry.key, entry)  # type: ignore[attr-defined]

    def __missing__(self, key: K) -> E:
        return self.stand_in(key)

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(self.offered)
