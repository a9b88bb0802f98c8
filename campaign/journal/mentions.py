"""`@name`: a member, called by their account or by one of their characters."""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from campaign.characters import roster
from campaign.core.models import Membership
from campaign.core.visibility import Viewer
from campaign.journal.syntax import LINK
from rules.words import NameIndex, fold

AT = r"(?<![^\W_])(?<![@/\\])@"  # not the one in an address


@dataclass(frozen=True)
class Person:
    """An account, or a character. A character whom nobody plays has no `member`."""

    name: str
    member: Membership | None
    is_character: bool = False


class People:
    """Those who can be mentioned in a campaign. Every member may know of them all."""

    def __init__(self, viewer: Viewer) -> None:
        members = {member.user.username: member for member in viewer.campaign.memberships.select_related("user")}
        sheets = sorted(viewer.campaign.game.characters(viewer.state), key=lambda sheet: sheet.away)
        cards = roster.cards(viewer, sheets).values()
        characters = [Person(card.sheet.name, members.get(card.player), is_character=True) for card in cards]
        accounts = [Person(name, member) for name, member in members.items()]
        self.all = [*characters, *accounts]
        named = [*((one.name, one) for one in (*accounts, *characters)), *_by_first_name(characters)]
        self._index = NameIndex(named)
        spellings = sorted({form for name, _one in named for form in (name, fold(name))}, key=lambda s: (-len(s), s))
        names = "|".join(map(re.escape, spellings))
        self._pattern = re.compile(rf"{LINK.pattern}|{AT}(?P<name>(?i:{names}))(?![-_]*[^\W_])")

    def _person(self, match: re.Match[str]) -> Person | None:
        return self._index.find(match["name"]) if match["name"] else None

    def named_in(self, source: str) -> list[Person]:
        return [person for match in self._pattern.finditer(source) if (person := self._person(match))]

    def replaced(self, source: str, replacement: Callable[[str, Person], str]) -> str:
        """`replacement` is given each name as it was typed, and whose it is."""

        def replace(match: re.Match[str]) -> str:
            return replacement(match["name"], person) if (person := self._person(match)) else match[0]

        return self._pattern.sub(replace, source)


def _by_first_name(characters: Iterable[Person]) -> list[tuple[str, Person]]:
    """Only the first names that no two characters share."""
    named = [(one.name.partition(" ")[0], one) for one in characters]
    counts = Counter(fold(name) for name, _one in named)
    return [(name, one) for name, one in named if counts[fold(name)] == 1]


def without_marks(viewer: Viewer, source: str) -> str:
    """The text as a story shows it, where "@Suzu" is just "Suzu"."""
    return viewer.once(People).replaced(source, lambda name, person: name) if "@" in source else source
