"""The difference between two JSON values, as edits that can be applied forwards or backwards.

docs/archives.md describes an edit. Objects keep the order of their keys, which JSON Patch and its libraries ignore.
"""

from collections import Counter
from collections.abc import Collection, Hashable, Iterable, Iterator, Sequence
from itertools import groupby
from typing import Any, NotRequired, TypedDict

from pydantic_core import to_json

# An object with one of these keys is replaced whole, so that a phrase is never parted from its parameters.
PHRASE_KEYS = frozenset({"code", "params"})


class Edit(TypedDict):
    """The value at the path `at` was `before`, and became `after`.

    With an `index`, that value is a list or an object, which at that position lost `before` and gained `after`.
    """

    at: list[str | int]
    index: NotRequired[int]
    before: Any
    after: Any


class Mismatch(ValueError):
    """An edit does not fit the value that it is applied to."""


def diff(before: Any, after: Any) -> list[Edit]:
    return list(_edits(before, after, []))


def _edits(before: Any, after: Any, at: list[str | int]) -> Iterator[Edit]:
    if before == after and to_json(before) == to_json(after):  # == alone overlooks the order of keys
        return
    if type(before) is not type(after) or not (_has_parts(before) and _has_parts(after)):
        yield Edit(at=at, before=before, after=after)
        return
    old, new, kind = _parts(before), _parts(after), type(before)
    kept = _in_the_same_order(old, new)
    for index, run in reversed(_runs(old, kind, without=kept)):
        yield Edit(at=at, index=index, before=run, after=kind())
    for index, run in _runs(new, kind, without=kept):
        yield Edit(at=at, index=index, before=kind(), after=run)
    for index, key in enumerate(new):
        if key in kept:
            yield from _edits(old[key], new[key], [*at, key if kind is dict else index])


def _has_parts(value: Any) -> bool:
    return isinstance(value, list) or (isinstance(value, dict) and PHRASE_KEYS.isdisjoint(value))


def _parts(value: Any) -> dict[Any, Any]:
    """Each part under what identifies it: its key in an object, and in a list its `id` or else its whole value."""
    if isinstance(value, dict):
        return value
    parts, seen = {}, Counter[bytes]()
    for item in value:
        name = to_json(item.get("id", item) if isinstance(item, dict) else item)
        seen[name] += 1
        parts[name, seen[name]] = item
    return parts


def _in_the_same_order(old: Iterable[Hashable], new: Iterable[Hashable]) -> set[Hashable]:
    """Keys that both have, in one order. A key that has moved counts as removed and added."""
    positions, kept, last = {key: position for position, key in enumerate(old)}, set(), -1
    for key in new:
        if positions.get(key, -1) > last:
            kept.add(key)
            last = positions[key]
    return kept


def _runs(parts: dict[Any, Any], kind: type, *, without: Collection[Hashable]) -> list[tuple[int, Any]]:
    """Each stretch of neighbouring parts, with the position of its first."""
    runs, index = [], 0
    for left_out, group in groupby(parts.items(), lambda part: part[0] in without):
        run = dict(group)
        if not left_out:
            runs.append((index, run if kind is dict else list(run.values())))
        index += len(run)
    return runs


def apply(value: Any, edits: Sequence[Edit]) -> Any:
    """Returns the edited value, and alters neither argument. Raises `Mismatch`."""
    for edit in edits:
        value = _edited(value, edit["at"], edit, in_a_list=False)
    return value


def revert(value: Any, edits: Sequence[Edit]) -> Any:
    """Returns the value as it was before the edits. Raises `Mismatch`."""
    return apply(value, [edit | {"before": edit["after"], "after": edit["before"]} for edit in reversed(edits)])


def _edited(value: Any, path: Sequence[Any], edit: Edit, *, in_a_list: bool) -> Any:
    """A position does not say what stands there, so within a list an edit must find the value that it replaces."""
    if path:
        step, is_list = path[0], isinstance(value, list)
        _require((is_list and type(step) is int and step < len(value)) or (isinstance(value, dict) and step in value))
        copy = value.copy()
        copy[step] = _edited(value[step], path[1:], edit, in_a_list=in_a_list or is_list)
        return copy
    lost, gained = edit["before"], edit["after"]
    if "index" not in edit:
        _require(value == lost or not in_a_list)
        return gained
    index = edit["index"]
    _require(type(value) is type(gained))
    if isinstance(value, list):
        _require(value[index : index + len(lost)] == lost)
        return [*value[:index], *gained, *value[index + len(lost) :]]
    rest = [(key, item) for key, item in value.items() if key not in lost and key not in gained]
    return dict([*rest[:index], *gained.items(), *rest[index:]])


def _require(fits: bool) -> None:
    if not fits:
        raise Mismatch
