"""Reading a typed list of creatures, such as `3 × wolf, boar`."""

import re
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import Any

from django import forms
from django.utils.translation import gettext

from campaign.core.wording import word, wordings
from rules.words import Text, fold, name_key

COUNT_FIRST = re.compile(r"([0-9]{1,3}) ?(?:x(?= )|[×*]| ) ?(.+)")
COUNT_LAST = re.compile(r"(.+?) ?(?: x|[×*]) ?([0-9]{1,3})")
ARTICLE = re.compile(r"(?:an?|one|the|una?|el|la) (.+)")
CONJUNCTION = re.compile(r"(?:^| )(?:and|y|e) ", re.I)
SEPARATOR = re.compile(r"([,;+\n])")
MOST_SEPARATORS = 5  # inside one name


@lru_cache(maxsize=4_096)
def _keys(name: str) -> tuple[str, str]:
    """The name as it is told apart from others, and as it is loosely found. Spaces around a comma do not count."""
    key = re.sub(" ?([,;+]) ?", r"\1", name_key(name))
    return key, fold(key)


def _spellings(name: Text) -> list[tuple[str, str]]:
    return [_keys(name)] if isinstance(name, str) else [_keys(one) for one in wordings(name)]


def _readings(part: str) -> Iterator[tuple[str, int]]:
    """As a name and a count. It may all be a name, as "7 Sins" is, so that reading comes first."""
    yield part, 1
    if one := ARTICLE.fullmatch(part):
        yield one[1], 1
    if counted := COUNT_FIRST.fullmatch(part):
        yield counted[2], int(counted[1])
    if counted := COUNT_LAST.fullmatch(part):
        yield counted[1], int(counted[2])


def _singulars(name: str) -> set[str]:
    every_word = (re.sub(rf"{ending}\b", "", name) for ending in ("s", "es"))  # "sapos tetera"
    return {name.removesuffix("s"), name.removesuffix("es"), re.sub("ves$", "f", name), *every_word} - {""}


class _Names:
    def __init__(self, known: Mapping[str, Any]) -> None:
        self.exact: dict[str, list[str]] = {}
        self.loose: dict[str, list[str]] = {}
        for uuid, creature in known.items():
            for key, folded in _spellings(creature.name):
                self.exact.setdefault(key, []).append(uuid)
                self.loose.setdefault(folded, []).append(uuid)

    def whole(self, part: str) -> tuple[list[str], int] | None:
        """The ids and the count for a whole name: as it is spelt, then without accents, then as a plural."""
        readings = list(_readings(_keys(part)[0]))
        for plural in (False, True):
            for index, spelt in ((self.exact, str), (self.loose, fold)):
                for name, count in readings:
                    names = sorted(_singulars(spelt(name))) if plural else [spelt(name)]
                    if found := [uuid for one in names for uuid in index.get(one, ())]:
                        return found, count
        return None

    def partial(self, part: str) -> tuple[list[str], int]:
        *_others, (name, count) = _readings(_keys(part)[1])
        wanted = _singulars(name)
        return [uuid for own, uuids in self.loose.items() if any(one in own for one in wanted) for uuid in uuids], count


def read_groups(typed: str, known: Mapping[str, Any]) -> list[tuple[str, int]]:
    """`3 × wolf, jabalí x2`, as ids and counts. Part of a name will do, in either language, if only one has it.

    A name may have commas in it, so the longest stretch that is a whole name is taken first. An "and"
    separates two names only where the words around it are no creature's name.
    """
    if not typed:
        return []
    names, pieces = _Names(known), SEPARATOR.split(typed)  # the pieces alternate with their separators
    groups: list[tuple[str, int]] = []
    while pieces:
        length, part = 1, pieces[0].strip()
        if _keys(part)[1]:
            stretches = ((n, names.whole("".join(pieces[:n]))) for n in range(2 * MOST_SEPARATORS + 1, 0, -2))
            length, found = next(((n, whole) for n, whole in stretches if whole), (1, None))
            uuids, count = found or names.partial(part)
            if not uuids and CONJUNCTION.search(part):
                groups += read_groups(CONJUNCTION.sub(",", part), known)
            else:
                groups.append((_only(part, list(dict.fromkeys(uuids)), known), count))
        pieces = pieces[length + 1 :]
    return groups


def _only(part: str, uuids: list[str], known: Mapping[str, Any]) -> str:
    if not uuids:
        raise forms.ValidationError(gettext("The catalogue has no “%(name)s”.") % {"name": part})
    if len(uuids) > 1:
        options = "; ".join(word(known[uuid].name) for uuid in uuids[:6])
        raise forms.ValidationError(gettext("“%(name)s” could be: %(options)s.") % {"name": part, "options": options})
    return uuids[0]
