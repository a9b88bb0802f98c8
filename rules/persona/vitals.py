"""HP, SP and stance, and what follows from a change to them (P27, P30, P31)."""

from rules.frozen import replace
from rules.notes import Result, note
from rules.persona.fighters import Foe
from rules.persona.knowledge import hide_figures
from rules.persona.state import Table
from rules.persona.tables import Stance

LOWER = {Stance.UP: Stance.DOWN, Stance.DOWN: Stance.DIZZY, Stance.DIZZY: Stance.DIZZY}
HIGHER = {Stance.DIZZY: Stance.DOWN, Stance.DOWN: Stance.UP}


def set_hp(table: Table, who: str, hp: int) -> Result[Table]:
    """Set a fighter's HP, within its limits. One who falls to 0 loses their stance and their ailments."""
    old = table.fighter(who)
    new = replace(old, hp=min(max(hp, 0), old.max_hp))
    if new.hp == old.hp:
        return Result.of(table)
    notes = [hide_figures(note("pool.hp", who=old.name, before=old.hp, after=new.hp), old)]
    if not new.hp:
        new = replace(new, stance=Stance.UP, ailments={})
        notes.append(note("foe.defeated" if isinstance(old, Foe) else "status.fainted", who=old.name))
    elif not old.hp:
        notes.append(note("status.woke", who=old.name))
    return Result.of(table.with_fighter(new), *notes)


def set_sp(table: Table, who: str, sp: int) -> Result[Table]:
    old = table.fighter(who)
    new = replace(old, sp=min(max(sp, 0), old.max_sp))
    if new.sp == old.sp:
        return Result.of(table)
    return Result.of(
        table.with_fighter(new), hide_figures(note("pool.sp", who=old.name, before=old.sp, after=new.sp), old)
    )


def set_stance(table: Table, who: str, stance: Stance) -> Result[Table]:
    old = table.combatant(who)
    if not old.hp or stance is old.stance:
        return Result.of(table)
    falls = "fall.shaken_off" if old.stance is Stance.DIZZY else "fall.down"
    code = {Stance.UP: "fall.up", Stance.DOWN: falls, Stance.DIZZY: "fall.dizzy"}[stance]
    return Result.of(table.with_fighter(replace(old, stance=stance)), note(code, who=old.name))


def knock_down(table: Table, who: str) -> Result[Table]:
    return set_stance(table, who, LOWER[table.fighter(who).stance])


def recover(table: Table, who: str) -> Result[Table]:
    """Raise a fighter by one stance: from dizzy to down, or from down to standing."""
    return set_stance(table, who, HIGHER[table.fighter(who).stance])
