"""Foundry's JSON, in which any value may be missing or of the wrong type."""

import json
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any, TypeVar

from rules.ryuutama.tables import Condition, Season, Stat, Terrain, Weather
from rules.texts import excerpt, key, one_line, storable
from rules.words import Phrase, Refused, Text, say

E = TypeVar("E", bound=StrEnum)
Plain = Callable[[str], str]  # the words of some HTML
MAX_DEPTH = 40
MAX_VALUES = 500_000
MAX_TEXT = 20_000
MAX_NAME = 60
NAMES_LISTED = 30
GAP = re.compile(r"\s*")
# Foundry's names, where they are not ours.
ALIASES: dict[str, StrEnum] = {
    "strength": Stat.STR,
    "dexterity": Stat.DEX,
    "intelligence": Stat.INT,
    "spirit": Stat.SPI,
    "injury": Condition.INJURED,
    "poison": Condition.POISONED,
    "sickness": Condition.SICK,
    "exhaustion": Condition.TIRED,
    "muddled": Condition.DAZED,
    "shock": Condition.SHOCKED,
    "fall": Season.AUTUMN,
    "highlands": Terrain.HILLS,
    "rockyterrain": Terrain.ROCKY,
    "mountains": Terrain.MOUNTAIN,
    "clearskies": Weather.CLEAR,
    "strongwind": Weather.WIND,
    "fog": Weather.MIST,
    "deepfog": Weather.FOG,
    "darkness": Weather.DARK,
    "hurricane": Weather.STORM,
}
PLACES: tuple[Terrain | Weather, ...] = (*Terrain, *Weather)
# Reaver01's system numbers them, as they are in a new world's settings. It has no clear or cloudy weather.
REAVER_PLACES: dict[str, Terrain | Weather] = {
    **{f"terrain{number}": one for number, one in enumerate(Terrain, 1)},
    **{f"weather{number}": one for number, one in enumerate(list(Weather)[2:], 1)},
}


@dataclass(frozen=True)
class Node:
    """A JSON value, with its path for error messages. A missing value is None.

    `seen` has the path of everything that has been looked at in its document, so that the rest can be listed.
    """

    value: Any
    path: str = ""
    seen: set[str] = field(default_factory=set, compare=False)

    def _child(self, value: Any, path: str) -> "Node":
        self.seen.add(path := f"{self.path}.{path}".lstrip("."))
        return Node(value, path, self.seen)

    def __getitem__(self, path: str) -> "Node":
        value = self.value
        for name in path.split("/"):
            value = value.get(name) if isinstance(value, dict) else None
        return self._child(value, path.replace("/", "."))

    def __bool__(self) -> bool:
        return bool(self.value)

    def __iter__(self) -> Iterator["Node"]:
        """The children of a list or of an object."""
        held = enumerate(self.value) if isinstance(self.value, list) else ()
        for name, value in self.value.items() if isinstance(self.value, dict) else held:
            yield self._child(value, storable(str(name)[:MAX_NAME]))

    @property
    def text(self) -> str:
        return storable(self.value[:MAX_TEXT]).strip() if isinstance(self.value, str) else ""

    @property
    def name(self) -> str:
        return one_line(self["name"].text)[:MAX_NAME].strip()

    @property
    def system(self) -> "Node":
        """The document's game data, which older versions of Foundry call `data`."""
        return self["system"] or self["data"]

    def number(self, low: int, high: int, default: int | None = None) -> int:
        """The value as a whole number within these bounds. Text is accepted, since Foundry's forms often save it so."""
        if self.value in (None, "") and default is not None:
            return default
        whole = re.fullmatch(r"\s*([-+]?[0-9]{1,12})(\.0*)?\s*", str(self.value))
        if not whole or not low <= int(whole[1]) <= high:
            raise Refused("foundry.number", path=self.path, low=low, high=high)
        return int(whole[1])

    def die(self, sizes: tuple[int, ...]) -> int:
        if (sides := self.number(sizes[0], sizes[-1])) not in sizes:
            raise Refused("foundry.die", path=self.path)
        return sides

    def one_of(self, members: Iterable[E]) -> E | None:
        return named(self.text, members)

    def items(self, *types: str) -> list["Node"]:
        return [item for item in self["items"] if item["type"].text in types]


def named(name: str, members: Iterable[E]) -> E | None:
    wanted = key(name[:MAX_NAME])
    return next((m for m in members if (ALIASES[wanted] is m if wanted in ALIASES else wanted == key(m.value))), None)


def each_of(nodes: Iterable[Node], members: Iterable[E]) -> tuple[E, ...]:
    known = tuple(members)
    return tuple(found for node in nodes if (found := node.one_of(known)))


def listing(what: Phrase, names: Iterable[Text | StrEnum]) -> list[Text]:
    """One line of what was not carried over, if there is anything to name."""
    distinct = tuple(dict.fromkeys(name for name in names if name))
    shown = (*distinct[:NAMES_LISTED], *["…"] * (len(distinct) > NAMES_LISTED))
    return [say("value.labelled", label=what, value=shown)] if shown else []


def labelled(label: Text, value: Text) -> list[Text]:
    return [say("value.labelled", label=label, value=value)] if value else []


def description(document: Node) -> str:
    """Its HTML. A herb has its effect apart."""
    given = document.system["description"]
    return given.text or "\n".join(filter(None, (given["value"].text, given["effect"].text)))


def source(document: Node) -> str:
    return excerpt(document.system["source/custom"].text or document.system["source/book"].text)


def portrait(actor: Node) -> list[Text]:
    """A remark that the portrait was not imported, since an export has only its address. `icons/svg` holds blanks."""
    return [say("foundry.portrait")] if actor["img"] and not actor["img"].text.startswith("icons/svg/") else []


def parse(text: str) -> list[Node]:
    """One document, a list of them, or several in a row as in a compendium's `.db` file.

    Such a file grows by a line for each edit or deletion, and so the last line of an `_id` is the one that counts.
    """
    if sum(map(text.count, ",{[")) > MAX_VALUES:
        raise Refused("foundry.too_large", most=MAX_VALUES)
    found: list[Any] = []
    in_a_row: dict[object, Any] = {}
    decoder, at = json.JSONDecoder(), 0
    try:
        while (at := GAP.match(text, at).end()) < len(text):  # type: ignore[union-attr]
            if text[at] not in "{[":
                raise ValueError
            value, at = decoder.raw_decode(text, at)
            if isinstance(value, list):
                found += value
            elif "$$indexCreated" not in value:
                in_a_row[Node(value)["_id"].text or at] = value
    except ValueError as error:
        raise Refused("foundry.json", line=text.count("\n", 0, getattr(error, "pos", at)) + 1) from None
    except RecursionError:
        raise Refused("foundry.too_deep", most=MAX_DEPTH) from None
    found += [value for value in in_a_row.values() if not value.get("$$deleted")]
    _require_shallow(found)
    return [Node(value) for value in found]


def _require_shallow(level: list[Any]) -> None:
    for _depth in range(MAX_DEPTH):
        holders = [one.values() if isinstance(one, dict) else one for one in level if isinstance(one, dict | list)]
        level = [inner for holder in holders for inner in holder]
    if any(isinstance(one, dict | list) for one in level):
        raise Refused("foundry.too_deep", most=MAX_DEPTH)


def is_krbz(actor: Node) -> bool:
    """Whether an actor is of krbz999's system. Both systems have the same id, so only their data tells them apart."""
    return bool(actor.system["abilities/strength"])


def _is_actor(actor: Node, *types: str) -> bool:
    return actor["type"].text in types and (is_krbz(actor) or bool(actor.system["attributes/str"]))


def is_traveller(actor: Node) -> bool:
    return _is_actor(actor, "traveler", "character")


def is_monster(actor: Node) -> bool:
    return _is_actor(actor, "monster")


def starting_stats(actor: Node, sizes: tuple[int, ...]) -> dict[Stat, int]:
    if is_krbz(actor):
        names = {stat: name for name, stat in ALIASES.items() if isinstance(stat, Stat)}
        return {stat: actor.system[f"abilities/{names[stat]}/value"].die(sizes) for stat in Stat}
    return {stat: actor.system[f"attributes/{stat}/base"].die(sizes) for stat in Stat}
