"""The games, and how each one's state is made of stored pieces."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from campaign.core import codec
from rules.notes import Result
from rules.ryuutama import play
from rules.ryuutama.state import Day, Fight, Journey, Table
from rules.ryuutama.tables import HouseRules
from rules.ryuutama.traveller import Traveller


@dataclass(frozen=True)
class Game:
    """`kinds` gives each kind of piece its dataclass, whose instances have an `id`."""

    kinds: Mapping[str, type]
    version: int
    assemble: Callable[[Sequence[Any], Mapping[str, Any]], Any]
    pieces: Callable[[Any], Sequence[Any]]
    settle: Callable[[Any], Result[Any]]


def _ryuutama_table(pieces: Sequence[Any], house_rules: Mapping[str, Any]) -> Table:
    single = {type(piece): piece for piece in pieces}
    return Table(
        travellers=tuple(piece for piece in pieces if isinstance(piece, Traveller)),
        journey=single.get(Journey),
        day=single.get(Day),
        fight=single.get(Fight),
        house=codec.parse(HouseRules, house_rules),
    )


def _ryuutama_pieces(table: Table) -> Sequence[Any]:
    return [piece for piece in (*table.travellers, table.journey, table.day, table.fight) if piece]


GAMES = {
    "ryuutama": Game(
        kinds={"traveller": Traveller, "journey": Journey, "day": Day, "fight": Fight},
        version=1,
        assemble=_ryuutama_table,
        pieces=_ryuutama_pieces,
        settle=play.settle,
    ),
}
