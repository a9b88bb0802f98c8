"""Reading a campaign's game state, and writing the pieces of it that changed."""

from collections.abc import Sequence
from typing import Any, TypedDict
from uuid import UUID

from django.db.models import QuerySet

from campaign.core import codec
from campaign.core.models import Campaign, Piece
from campaign.core.prepared import prepared
from rules import roster


class Change(TypedDict):
    """`before` is None for a piece that came into play, and `after` for one that left it."""

    kind: str
    uuid: str
    version: int
    before: Any
    after: Any


def _parse(campaign: Campaign, kind: str, version: int, data: Any) -> Any:
    game = campaign.game
    if version != game.version:
        raise ValueError(f"A {kind} is stored in format {version}, and this Andanzas reads format {game.version}.")
    return codec.parse(game.kinds[kind], data)


@prepared
def _in_play(campaign: UUID) -> QuerySet[Piece, tuple[str, int, Any]]:
    return Piece.objects.filter(campaign=campaign, in_play=True).values_list("kind", "version", "data")


def load(campaign: Campaign) -> Any:
    rows = _in_play(campaign.pk)
    state = campaign.game.assemble([_parse(campaign, *row) for row in rows], campaign.house_rules)
    return roster.tell_apart(state).state  # two characters may have been stored under one name


def diff(campaign: Campaign, before: Any, after: Any) -> list[Change]:
    game = campaign.game
    kinds = {cls: kind for kind, cls in game.kinds.items()}
    old, new = ({piece.id: piece for piece in game.pieces(state)} for state in (before, after))
    return [
        Change(
            kind=kinds[type(piece)],
            uuid=uuid,
            version=game.version,
            before=codec.dump(old[uuid]) if uuid in old else None,
            after=codec.dump(new[uuid]) if uuid in new else None,
        )
        for uuid, piece in (old | new).items()
        if old.get(uuid) != new.get(uuid)
    ]


def write(campaign: Campaign, changes: Sequence[Change]) -> None:
    for change in changes:
        row = campaign.pieces.filter(uuid=change["uuid"])
        if change["after"] is None:
            row.update(in_play=False)
        elif not row.update(data=change["after"], version=change["version"], in_play=True):
            campaign.pieces.create(
                uuid=change["uuid"], kind=change["kind"], version=change["version"], data=change["after"]
            )


def reverted(campaign: Campaign, state: Any, changes: Sequence[Change]) -> Any:
    """The state as it was before these changes."""
    game = campaign.game
    pieces = {piece.id: piece for piece in game.pieces(state)}
    for change in changes:
        if change["before"] is None:
            del pieces[change["uuid"]]
        else:
            pieces[change["uuid"]] = _parse(campaign, change["kind"], change["version"], change["before"])
    return game.assemble(list(pieces.values()), campaign.house_rules)


def characters(campaign: Campaign) -> Sequence[Any]:
    return campaign.game.characters(load(campaign))
