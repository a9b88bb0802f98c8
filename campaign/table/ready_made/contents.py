"""How a game describes its ready adventure. Its texts are lazy, so that they can be found in every language."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, is_dataclass
from typing import Any
from uuid import UUID

from django.utils.functional import Promise
from PIL import Image

from campaign.core.models import Campaign
from campaign.table.staging import Stage

Drawing = Callable[[], Image.Image]


@dataclass(frozen=True)
class ReadyCharacter:
    """`sheet` is what the game's `ReadyMade.create` needs. Players read `about` as they choose."""

    sheet: Mapping[str, Any]
    about: Any
    portrait: Drawing


@dataclass(frozen=True)
class ReadyPage:
    """`picture` is a key of `ReadyMade.pictures`, and `within` the name of an earlier page."""

    kind: str
    name: Any
    text: Any
    picture: str = ""
    within: Any = ""
    secret: bool = False


@dataclass(frozen=True)
class ReadyScene:
    """`notes` are a `Scene`'s texts. `starts` gives its other columns, such as its fight, for one campaign."""

    notes: Mapping[str, Any]
    picture: str = ""
    starts: Callable[[Campaign], Mapping[str, Any]] = lambda campaign: {}


@dataclass(frozen=True, kw_only=True)
class ReadyMade:
    """`adventure` has an `Adventure`'s texts. The first of the `pictures` goes to a campaign that has none."""

    blurb: Any
    adventure: Mapping[str, Any]
    scenes: Sequence[ReadyScene]
    first_check: Mapping[str, Any]  # the arguments of the game's `check.call`
    choose_check: Callable[[Any], Mapping[str, Any]] | None = None  # the rest, where they depend on the state
    characters: Sequence[ReadyCharacter]
    create: Callable[[Stage, Mapping[str, Any]], str]  # makes a character by commands, and returns its id
    removal: str = "character.remove"  # the command that deletes one
    pictures: Mapping[str, Drawing] = field(default_factory=dict)
    pages: Sequence[ReadyPage] = ()
    prepare: Callable[[Campaign], Iterable[UUID]] = lambda campaign: ()  # adds maps and fights, and gives their ids
    leave_map: Callable[[Any], Any] = lambda state: state  # the state without what it had on a map that is removed
    more_texts: Any = ()  # those that the functions above write

    def texts(self) -> Iterator[Promise]:
        return _lazy_texts(self)


def _lazy_texts(value: Any) -> Iterator[Promise]:
    if isinstance(value, Promise):
        yield value
    elif is_dataclass(value):
        yield from _lazy_texts(vars(value))
    elif isinstance(value, Mapping | tuple | list):
        for part in value.values() if isinstance(value, Mapping) else value:
            yield from _lazy_texts(part)


def worded(values: Mapping[str, Any]) -> dict[str, Any]:
    """With each lazy text in the active language, ready to be stored."""
    return {name: str(value) if isinstance(value, Promise) else value for name, value in values.items()}
