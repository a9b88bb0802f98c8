"""What the rules say, as codes and parameters that each reader gets in their own language."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import field
from enum import StrEnum
from functools import lru_cache
from typing import Generic, TypeVar

from rules.frozen import record

T = TypeVar("T")


@record
class Phrase:
    """A code with its parameters. A plain string among them is something a user typed."""

    code: str
    params: dict[str, int | str | Phrase | tuple[str | Phrase, ...]] = field(default_factory=dict)


JOINED = "text.joined"  # the code of a phrase that is its `parts`, one straight after another
OWN = "text.own"  # the code of a campaign's own entry in a list, with its `key` and the `name` that it was first given
Text = str | Phrase
Param = int | Text | tuple[Text, ...]
PLAIN_TYPES = frozenset({int, str, Phrase})


def family(enum: type) -> str:
    return re.sub(r"(?<=[a-z])(?=[A-Z])", "_", enum.__name__).lower()


@lru_cache(maxsize=8_192, typed=True)  # members of two enums are equal if their values are
def term(member: StrEnum) -> Phrase:
    """The name of an enum member: `ItemKind.TENT` is the phrase `item_kind.tent`."""
    if type(member).__members__.get(member.name) is not member:
        return Phrase(OWN, {"key": member.value, "name": member.name})
    return Phrase(f"{family(type(member))}.{member.value}")


def say(code: str, /, **params: Param) -> Phrase:
    return phrase(code, params) if params else _bare(code)


def phrase(code: str, params: dict[str, Param]) -> Phrase:
    """A phrase with these parameters. It keeps the dict, in which it replaces each enum member with its `term`."""
    for name, value in params.items():
        if type(value) in PLAIN_TYPES:
            continue
        if isinstance(value, StrEnum):
            params[name] = term(value)
        elif isinstance(value, tuple):
            params[name] = tuple(term(part) if isinstance(part, StrEnum) else part for part in value)
    return Phrase(code, params)


@lru_cache(maxsize=4_096)
def _bare(code: str) -> Phrase:
    return Phrase(code)


def signed(value: int) -> str:
    """A number with a plus sign, or with a typographic minus sign."""
    return f"{value:+}".replace("-", "−")


_APOSTROPHES = str.maketrans("’‘ʼ´“”", "''''\"\"")


def name_key(text: str) -> str:
    """The key by which names are compared. It ignores case, spacing and curly quotes, but Peña and Pena differ."""
    return " ".join(unicodedata.normalize("NFKC", text.translate(_APOSTROPHES)).casefold().split())


def fold(text: str) -> str:
    """Text without accents, case or curly quotes, for finding what people type. Names are told apart by `name_key`."""
    plain = unicodedata.normalize("NFKD", text.translate(_APOSTROPHES))
    return "".join(c for c in plain if not unicodedata.combining(c)).casefold()


class NameIndex(Generic[T]):
    """Finds things by a typed name. The exact name wins, and one that differs only in accents is the fallback."""

    def __init__(self, named: Iterable[tuple[str, T]]) -> None:
        """Of two things with one name, the first is found."""
        self._exact: dict[str, T] = {}
        self._loose: dict[str, T] = {}
        for name, thing in named:
            key = name_key(name)
            self._exact.setdefault(key, thing)
            self._loose.setdefault(fold(key), thing)

    def exactly(self, name: str) -> T | None:
        return self._exact.get(name_key(name))

    def find(self, name: str) -> T | None:
        key = name_key(name)
        return self._exact[key] if key in self._exact else self._loose.get(fold(key))


class Refused(Exception):
    """The rules do not allow this. `about` names the argument at fault, where there is one."""

    def __init__(self, code: str, /, *, about: str = "", **params: Param) -> None:
        super().__init__(code)
        self.reason = say(code, **params)
        self.about = about


def require_range(value: int, low: int, high: int, *, about: str = "value") -> None:
    if not low <= value <= high:
        raise Refused("refused.range", about=about, low=low, high=high)
