"""Holding back what a secret roll does to the sheets, until the GM releases it."""

from collections.abc import Iterator
from contextlib import suppress

from rules.frozen import replace
from rules.held_rolls import HeldRoll
from rules.homebrew import editing
from rules.homebrew.belongings import packed
from rules.homebrew.definition import FieldKind
from rules.homebrew.state import PARTY, Edit, HeldCheck, Table
from rules.notes import Result, note
from rules.words import Refused


def _edits(before: Table, after: Table, who: str) -> Iterator[Edit]:
    old, new = before.sheet_of(who), after.sheet_of(who)
    for item in ("", *(item.key for item in old.items)) if old != new else ():
        was, now = (editing.figures_of(table, who, item) for table in (before, after))
        for field in (one for one in now.fields if one.kind not in (FieldKind.SKILLS, FieldKind.DERIVED)):
            if was.base(key := field.key) != now.base(key):
                yield Edit(who, item, key, was.base(key), now.base(key), full=now.unharmed(field))
    counts = {one.key: one.count for one in old.items}
    for one in new.items:
        if more := one.count - counts.get(one.key, 0):
            yield Edit(who, "", "", 0, 0, gained=replace(one, count=more))
    for key, skills in new.skills.items():
        was_held = old.skills.get(key, {})
        changed = (name for name, value in skills.items() if was_held.get(name, value) != value)
        for name in changed:
            full = after.figures(who).unharmed(after.definition.field[key], name)
            yield Edit(who, "", key, was_held[name], skills[name], name, full)
    for key in sorted({*old.conditions} ^ {*new.conditions}):
        yield Edit(who, "", key, int(key in old.conditions), int(key in new.conditions))


def hold(before: Table, result: Result[Table], roll: HeldRoll) -> Table:
    """The table as it was before the roll, with the roll's edits held apart."""
    everyone = (PARTY, *(one.id for one in before.fighters))
    if not (edits := tuple(edit for who in everyone for edit in _edits(before, result.state, who))):
        return before
    held = HeldCheck(roll.id, roll.roller, roll.rolls, edits, before.battle.id if before.fighting else "")
    return replace(before, held_rolls=(*before.held_rolls, held))


def _apply(table: Table, edit: Edit) -> Result[Table]:
    """A number moves by as much as the roll moved it, from wherever it now stands."""
    if item := edit.gained:
        said = note("item.added", who=table.name_of(edit.who), quantity=item.count, item=item.name)
        sheet = packed(table.sheet_of(edit.who), item)
        return Result.of(table.with_sheet(edit.who, sheet), *table.about(edit.who, said))
    if edit.key in table.definition.condition:
        return (editing.give if edit.after else editing.lift)(table, edit.who, edit.key)
    figures = editing.figures_of(table, edit.who, edit.item)
    field, value = editing.field_of(figures, edit.key), edit.after
    if edit.skill:
        now = figures.skills(edit.key)[edit.skill]
        moved = int(value) if field.sizes else now + int(value) - int(edit.before)
        return editing.set_skill(table, edit.who, edit.key, edit.skill, moved, edit.full)
    if field.is_meter or field.kind is FieldKind.NUMBER:
        value = figures.gauge(edit.key).moved(int(value) - int(edit.before)).value
    return editing.set_value(table, edit.who, edit.key, value, edit.item, edit.full)


def release(table: Table, held: HeldCheck) -> Result[Table]:
    result = Result.of(table)
    for edit in held.edits:
        if not table.foe(edit.who) or table.battle.id == held.fight:
            with suppress(Refused, KeyError, ValueError):  # its holder, its item or its field has gone or changed
                result = result.then(_apply, edit)
    return result
