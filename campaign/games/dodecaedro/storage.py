"""How the Dodecaedro's state is stored as pieces, and whether pieces from an archive make one that can be played."""

from collections.abc import Mapping, Sequence
from typing import Any

from campaign.core import codec
from rules.dodecaedro.fight import MAX_ENEMIES
from rules.dodecaedro.state import Adventurer, Fight, HouseRules, Table

KINDS: dict[str, type] = {"adventurer": Adventurer, "fight": Fight}


def assemble(pieces: Sequence[Any], house_rules: Mapping[str, Any]) -> Table:
    return Table(
        characters=tuple(piece for piece in pieces if isinstance(piece, Adventurer)),
        fight=next((piece for piece in pieces if isinstance(piece, Fight)), None),
        house=codec.parse(HouseRules, house_rules),
    )


def pieces(table: Table) -> Sequence[Any]:
    return [*table.characters, *filter(None, [table.fight])]


def is_valid(table: Table) -> bool:
    groups = table.fight.groups if table.fight else ()
    return sum(abs(rank.size) for group in groups for rank in group.ranks) <= MAX_ENEMIES
