"""Changes of HP and MP, and what follows from them: fainting, waking and death (R8, R62)."""

from rules.frozen import replace
from rules.notes import Result, note, told
from rules.ryuutama.state import Table
from rules.ryuutama.traveller import Status, Traveller

STATUS_NOTES = {Status.STANDING: "status.woke", Status.UNCONSCIOUS: "status.fainted", Status.DEAD: "status.died"}


def put(table: Table, traveller: Traveller) -> Result[Table]:
    """Store a changed sheet, and say so if the traveller fainted, woke or died."""
    result = told(table.with_traveller(traveller))
    if traveller.status is table.traveller(traveller.id).status:
        return result
    return result.noting(note(STATUS_NOTES[traveller.status], who=traveller.name))


def set_points(
    table: Table, who: str, *, hp: int | None = None, mp: int | None = None, dies: bool = False
) -> Result[Table]:
    old = table.traveller(who)
    new = replace(old, hp=old.hp if hp is None else hp, mp=old.mp if mp is None else mp, dead=old.dead or dies)
    if new is old:
        return told(table)
    changes = (("change.hp", old.hp, new.hp), ("change.mp", old.mp, new.mp))
    notes = [note(code, who=old.name, before=before, after=after) for code, before, after in changes if before != after]
    return told(table, *notes).then(put, new)
