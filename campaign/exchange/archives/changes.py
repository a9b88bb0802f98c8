"""Checking the changes in an archive's events, and upgrading those of format 1.

An edit is checked for its shape and for what it holds. Whether it fits its piece is checked when it is undone.
"""

from collections.abc import Mapping
from typing import Any

from campaign.core import patches
from campaign.core.games import installed_games
from campaign.core.store import Change
from campaign.exchange.archives.unpacking import MAX_DEPTH
from campaign.exchange.archives.validation import Line, check_json, parsed, piece_of, require

NAME = "changes"
EDITS_SINCE = 2  # in format 1, a change holds its piece whole, before and after


def read(line: Line, game: str, kinds: Mapping[str, str], archive_format: int) -> list[Change]:
    """An event's changes, as they are stored. `kinds` has the kind of each piece in the archive, by its id."""
    changes = []
    for change in parsed(tuple[Line, ...], line, NAME):
        uuid, version = change.get("uuid"), installed_games()[game].version
        require(isinstance(uuid, str) and uuid in kinds and change.get("kind") == kinds[uuid], NAME)
        require(change.get("version") == version, "version")
        edits = _edits(game, change) if archive_format >= EDITS_SINCE else _edits_between_pieces(game, change)
        changes.append(Change(kind=change["kind"], uuid=change["uuid"], version=version, edits=edits))
    return changes


def _edits_between_pieces(game: str, change: Line) -> list[patches.Edit]:
    require(change.keys() == {"kind", "uuid", "version", "before", "after"}, NAME)
    _check_pieces(game, change)
    return patches.diff(change["before"], change["after"])


def _check_pieces(game: str, change: Line) -> None:
    sides = [side for side in ("before", "after") if change[side] is not None]
    require(sides, NAME)
    for side in sides:
        piece_of(game, change, side, "uuid")


def _edits(game: str, change: Line) -> Any:
    require(change.keys() == Change.__required_keys__, NAME)
    for edit in parsed(tuple[Line, ...], change, "edits"):
        require(edit.keys() - {"index"} == {"at", "before", "after"}, "edits")
        path, before, after = edit["at"], edit["before"], edit["after"]
        require(isinstance(path, list) and len(path) < MAX_DEPTH, "at")
        require(all(_is_position(step) or _is_key(step) for step in path), "at")
        if "index" in edit:
            require(_is_position(edit["index"]), "index")
            require(type(before) is type(after) and isinstance(before, list | dict), "edits")
            require(isinstance(before, list) or all(map(_is_key, before | after)), "edits")
        elif path:  # what a value may hold can depend on its key
            check_json([{path[-1]: before}, {path[-1]: after}], "edits")
        else:
            _check_pieces(game, change | edit)
    return change["edits"]


def _is_position(value: Any) -> bool:
    return type(value) is int and value >= 0


def _is_key(value: Any) -> bool:
    """An edit inside a phrase could leave one that cannot be worded."""
    return isinstance(value, str) and value not in patches.PHRASE_KEYS
