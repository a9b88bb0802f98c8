"""Enemies in story words: "three wolves", then "one of the wolves", "another" and "the last one"."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext, ngettext

from campaign.core.wording import word
from campaign.journal.drafts.grammar import Noun, language
from rules.words import Phrase

NAMED, UNKNOWN = "foe.named", "foe.unknown"
COUNTED, COUNTED_UNKNOWN = "foe.count", "foe.unknown_count"


def is_foe(value: Any) -> bool:
    return isinstance(value, Phrase) and value.code in (NAMED, UNKNOWN)


def _name(foe: Phrase) -> Any:
    """None for a creature that the players have not identified."""
    return foe.params.get("name")


@dataclass
class _Kind:
    """The enemies of one name. `met` is 0 if they joined the fight before the telling began."""

    name: Any
    met: int = 0
    fallen: int = 0


class Foes:
    """Those of one fight. It knows only what the public notes said, so it can give no name away.

    If `brief`, a kind that has just been named is not named again.
    """

    def __init__(self, names: Mapping[str, Any], *, brief: bool = False) -> None:
        self._names, self._brief = names, brief
        self._kinds: list[_Kind] = []
        self._just_named: _Kind | None = None

    def _kind(self, name: Any) -> _Kind:
        if not (found := next((kind for kind in self._kinds if kind.name == name), None)):
            self._kinds.append(found := _Kind(name))
        return found

    def _noun(self, kind: _Kind, count: int = 1) -> Noun:
        if kind.name is None:
            return language().noun(gettext("creature"), kind=True)
        starter = isinstance(kind.name, Phrase)
        name = word(kind.name, self._names if starter and kind.name.code in self._names else None)
        return language().noun(name, kind=starter or max(count, kind.met, kind.fallen) > 1)

    def change_subject(self) -> None:
        self._just_named = None

    def meet(self, counted: Iterable[Phrase]) -> tuple[str, ...]:
        """Take in those who join the fight, and say who they are. The unknown come last, as their words are long."""
        said = []
        for group in sorted(counted, key=lambda one: one.code == COUNTED_UNKNOWN):
            count: Any = group.params.get("count", 1)
            kind = self._kind(_name(group))
            kind.met += count
            some = language().some(self._noun(kind), count)
            if kind.name is None:
                some = ngettext("%(some)s that none of us could name", "%(some)s that none of us could name", count) % {
                    "some": some
                }
            said.append(some)
        return tuple(said)

    def identify(self, named: Iterable[Phrase]) -> tuple[str, ...]:
        """Some of the unknown creatures turn out to be these."""
        unknown, said = self._kind(None), []
        for group in (one for one in named if _name(one) is not None):
            count: Any = group.params.get("count", 1)
            kind, moved = self._kind(_name(group)), min(count, unknown.met - unknown.fallen)
            unknown.met, kind.met = unknown.met - moved, kind.met + moved
            said.append(language().some(self._noun(kind, count), count))
        return tuple(said)

    def one(self, foe: Phrase) -> str:
        kind = self._kind(_name(foe))
        return language().say({0: "a", 1: "the"}.get(kind.met, "one of"), self._noun(kind))

    def fall(self, fallen: Iterable[Phrase]) -> tuple[str, ...]:
        names = [_name(foe) for foe in fallen]
        kinds = [(self._kind(name), names.count(name)) for at, name in enumerate(names) if names.index(name) == at]
        said = []
        for kind, count in kinds:
            form = _form(kind, count, named=self._brief and kind is self._just_named)
            kind.fallen += count
            said.append(language().say(form, self._noun(kind), count))
            self._just_named = kind
        self._just_named = self._just_named if len(kinds) == 1 else None
        return tuple(said)


def counted_in_words(phrase: Phrase, names: Mapping[str, Any]) -> Phrase:
    """The phrase with "two wolves" for each "2 × Wolf" among its `foes`."""
    foes = phrase.params.get("foes")
    if not isinstance(foes, tuple):
        return phrase
    told = (Foes(names).meet([one])[0] if isinstance(one, Phrase) and one.code == COUNTED else one for one in foes)
    return Phrase(phrase.code, {**phrase.params, "foes": tuple(told)})


def _form(kind: _Kind, count: int, *, named: bool) -> str:
    """How to refer to `count` more of a kind as they fall. It is `named` if the last sentence was about it."""
    left, single = kind.met - kind.fallen - count, count == 1
    if left < 0:  # they were not seen to arrive, or have fallen before
        return ("the" if kind.met == 1 else "a") if single else "several"
    if not kind.fallen and not left:
        return {1: "the", 2: "both"}.get(count, "all")
    if not kind.fallen:
        return "one of" if single else "some of"
    if left:
        return ("another" if single else "more") + ("" if named else " of")
    if named and kind.met == 2:
        return "other"
    return ("last" if single else "rest") + ("" if named else " of")
