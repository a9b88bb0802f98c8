"""How the state of a game of one's own is stored as pieces."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from rules.adventures import Tale
from rules.calendar import Calendar
from rules.homebrew import validation
from rules.homebrew.definition import Definition
from rules.homebrew.fight import MAX_FOES
from rules.homebrew.sheets import Sheet
from rules.homebrew.state import Character, Fight, HeldCheck, Table
from rules.trail import Trail


@dataclass(frozen=True)
class Shared:
    """The party's own sheet."""

    id: str = "00000000-0000-4000-8000-00000000def2"
    sheet: Sheet = field(default_factory=Sheet)


KINDS: dict[str, type] = {
    "definition": Definition,
    "character": Character,
    "shared": Shared,
    "fight": Fight,
    "held_roll": HeldCheck,
    "tale": Tale,
    "trail": Trail,
    "calendar": Calendar,
}
UNUSED = (None, Definition(), Shared(), Trail(), Calendar())


def assemble(pieces: Sequence[Any], house_rules: Mapping[str, Any]) -> Table:
    single: dict[type, Any] = {type(piece): piece for piece in (*UNUSED, *pieces)}
    return Table(
        characters=tuple(piece for piece in pieces if isinstance(piece, Character)),
        definition=single[Definition],
        shared=single[Shared].sheet,
        fight=single.get(Fight),
        held_rolls=tuple(piece for piece in pieces if isinstance(piece, HeldCheck)),
        tales=tuple(piece for piece in pieces if isinstance(piece, Tale)),
        trail=single[Trail],
        calendar=single[Calendar],
    )


def pieces(table: Table) -> Sequence[Any]:
    single = (table.definition, Shared(sheet=table.shared), table.fight, table.trail, table.calendar)
    return [*table.characters, *table.held_rolls, *table.tales, *(piece for piece in single if piece not in UNUSED)]


def is_valid(table: Table) -> bool:
    return validation.is_valid(table.definition) and (table.fight is None or len(table.fight.foes) <= MAX_FOES)
