"""Changes of HP and MP, and what follows from them: fainting, waking and death (R8, R62)."""

from rules.frozen import replace
from rules.notes import Note, Result, note
from rules.ryuutama.state import Table
from rules.ryuutama.traveller import Status, Traveller

STATUS_NOTES = {Status.STANDING: "status.woke", Status.UNCONSCIOUS: "status.fainted", Status.DEAD: "status.died"}


def put(table: Table, traveller: Traveller) -> Result[Table]:
    """Store a changed sheet, and say so if the traveller fainted, woke or died."""
    return _put(table, table.traveller(traveller.id), traveller, [])


def _put(table: Table, old: Traveller, new: Traveller, notes: list[Note]) -> Result[Table]:
    if new.status is not old.status:
        notes = [*notes, note(STATUS_NOTES[new.status], who=new.name)]
    return Result.of(table.with_traveller(new), *notes)


def set_points(
    table: Table, who: str, *, hp: int | None = None, mp: int | None = None, dies: bool = False
) -> Result[Table]:
    old = table.traveller(who)
    new = replace(old, hp=old.hp if hp is None else hp, mp=old.mp if mp is None else mp, dead=old.dead or dies)
    if new is old:
        return Result.of(table)
    changes = (("change.hp", old.hp, new.hp), ("change.mp", old.mp, new.mp))
    notes = [note(code, who=old.name, before=before, after=after) for code, before, after in changes if before != after]
    return _put(table, old, new, notes)
