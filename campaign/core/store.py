"""Reading a campaign's game state, and writing the pieces of it that changed."""

import json
import threading
from collections.abc import Sequence
from functools import lru_cache
from typing import Any, TypedDict
from uuid import UUID

from django.db.models import Q, QuerySet, TextField
from django.db.models.functions import Cast
from django.db.models.sql import Query

from campaign.core import codec, lists, patches
from campaign.core.fields import as_stored
from campaign.core.models import Campaign, Event, Piece
from campaign.core.prepared import prepared, prepared_write, updating
from campaign.core.signals import named
from campaign.core.validation import playable
from rules import roster

LARGEST_KEPT = 20_000  # characters of a piece's JSON


class Change(TypedDict):
    """What a command did to one piece. A piece that is out of play counts as None, so it enters and leaves whole."""

    kind: str
    uuid: str
    version: int
    edits: list[patches.Edit]


class Changes(list[Change]):
    """The list is what an event stores. `data` has each of those pieces as it now is, by id, for its own row."""

    def __init__(self) -> None:
        super().__init__()
        self.data: dict[str, Any] = {}


def _parse(campaign: Campaign, kind: str, version: int, data: Any) -> Any:
    game = campaign.game
    if version != game.version:
        raise ValueError(f"A {kind} is stored in format {version}, and this Andanzas reads format {game.version}.")
    return codec.parse(game.kinds[kind], data)


@prepared
def _in_play(campaign: UUID) -> QuerySet[Piece, tuple[int, str, int, str]]:
    pieces = Piece.objects.filter(campaign=campaign, in_play=True)
    return pieces.values_list("pk", "kind", "version", Cast("data", TextField()))


@lru_cache(maxsize=128)
def _last_read(row: int, thread: int) -> list[Any]:
    """What a row last held, and that piece. Each thread has its own, since a piece caches figures as it is used."""
    return [None, None]


def _read(campaign: Campaign, row: int, kind: str, version: int, text: str) -> Any:
    """A command changes few pieces, so the others are not parsed again."""
    if len(text) > LARGEST_KEPT:
        return _parse(campaign, kind, version, json.loads(text))
    kept, stored = _last_read(row, threading.get_ident()), (campaign.game_name, kind, version, text)
    if kept[0] != stored:
        kept[:] = stored, _parse(campaign, kind, version, json.loads(text))
    return kept[1]


def _assemble(campaign: Campaign, pieces: Sequence[Any]) -> Any:
    state, own = campaign.game.assemble(pieces, campaign.house_rules), lists.of(campaign).by_kind
    return campaign.game.with_lists(state, own) if own else state


def load(campaign: Campaign) -> Any:
    rows = _in_play(campaign.pk)
    state = _assemble(campaign, [_read(campaign, *row) for row in rows])
    return roster.tell_apart(state).state  # two characters may have been stored under one name


def diff(campaign: Campaign, before: Any, after: Any) -> Changes:
    game, changes = campaign.game, Changes()
    kinds = {cls: kind for kind, cls in game.kinds.items()}
    old, new = ({piece.id: piece for piece in game.pieces(state)} for state in (before, after))
    for uuid, piece in (old | new).items():
        if old.get(uuid) is not new.get(uuid) and old.get(uuid) != new.get(uuid):
            was, now = (codec.dump(pieces[uuid]) if uuid in pieces else None for pieces in (old, new))
            changes.append(
                Change(kind=kinds[type(piece)], uuid=uuid, version=game.version, edits=patches.diff(was, now))
            )
            changes.data[uuid] = now
    return changes


@prepared_write
def _rewrite(campaign: UUID, uuid: UUID, version: int, data: str) -> Query:
    return updating(Piece.objects.filter(campaign=campaign, uuid=uuid), data=data, version=version, in_play=True)


def write(campaign: Campaign, changes: Changes) -> None:
    for change in changes:
        uuid, version, data = change["uuid"], change["version"], changes.data[change["uuid"]]
        if data is None:
            campaign.pieces.filter(uuid=uuid).update(in_play=False)
        elif not _rewrite(campaign.pk, UUID(uuid), version, as_stored(data)):
            campaign.pieces.create(uuid=uuid, kind=change["kind"], version=version, data=data)
    for change in changes:
        if change["kind"] == campaign.game.sheet_kind and (data := changes.data[change["uuid"]]):
            for edit in change["edits"]:
                if edit["at"] == ["name"] or (edit["before"] is None and not edit["at"]):
                    former = edit["before"] or ""
                    named.send(None, campaign=campaign, character=change["uuid"], name=data["name"], former=former)


def reverted(campaign: Campaign, state: Any, events: Sequence[Event]) -> Any:
    """The state, with each piece that these events changed as it was before the first of them to change it.

    Raises `ValueError` if their edits do not lead to such pieces, as can happen with an archive that was tampered with.
    """
    game, newest_first = campaign.game, sorted(events, key=lambda event: -event.pk)
    first_change = {change["uuid"]: event.pk for event in newest_first for change in event.changes}
    rows = {str(row.uuid): row for row in campaign.pieces.filter(Q(in_play=True) | Q(uuid__in=first_change))}
    data = {uuid: row.data if row.in_play else None for uuid, row in rows.items()}
    # An edit fits only the piece that its own event left. Later events may have altered that piece for good: an undo
    # settles under today's house rules, and orders can follow a redo. So the edits of every later event go back too.
    for pk, changes in campaign.events.filter(pk__gte=newest_first[-1].pk).values_list("pk", "changes").iterator(100):
        for change in changes:
            if pk >= first_change.get(change["uuid"], pk + 1):
                data[change["uuid"]] = patches.revert(data[change["uuid"]], change["edits"])
    pieces = {piece.id: piece for piece in game.pieces(state) if piece.id not in first_change}
    for uuid in first_change:
        if data[uuid] is not None:
            pieces[uuid] = _parse(campaign, rows[uuid].kind, rows[uuid].version, data[uuid])
    in_order = [pieces[uuid] for uuid in rows if uuid in pieces]
    if any(piece.id != uuid for uuid, piece in pieces.items()) or not playable(game, in_order, campaign.house_rules):
        raise ValueError("The edits lead to a game that cannot be played.")
    return _assemble(campaign, in_order)


def characters(campaign: Campaign) -> Sequence[Any]:
    return campaign.game.characters(load(campaign))
