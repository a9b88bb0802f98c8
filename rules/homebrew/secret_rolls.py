"""Holding back what a secret roll does to the sheets, until the GM releases it."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress

from rules.frozen import replace
from rules.held_rolls import HeldRoll
from rules.homebrew import belongings, editing
from rules.homebrew.definition import FieldKind
from rules.homebrew.state import PARTY, Edit, HeldCheck, Table
from rules.notes import Result
from rules.words import Refused


def _edits(before: Table, after: Table, who: str) -> Iterator[Edit]:
    old, new = before.sheet_of(who), after.sheet_of(who)
    kept = {one.key for one in old.items} & {one.key for one in new.items}
    for item in ("", *sorted(kept)) if old != new else ():
        was, now = (editing.figures_of(table, who, item) for table in (before, after))
        for field in now.fields:  # a value that was not written, and only follows others, will follow them again
            if was.stored(field) != now.stored(field):
                yield Edit(who, item, field.key, was.base(field.key), now.base(field.key), full=now.unharmed(field))
    more = Counter[str]()
    for sign, sheet in ((-1, old), (1, new)):
        for one in sheet.items:
            more[one.name] += sign * one.count
    for one in {one.name: one for one in (*old.items, *new.items) if more[one.name]}.values():
        yield Edit(who, "", "", 0, 0, gained=replace(one, count=more[one.name]))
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


def _apply(table: Table, edit: Edit, start: Table) -> Result[Table]:
    """A number moves by as much as the roll moved it, from where it stood at the `start` of the release."""
    if edit.gained and edit.gained.count > 0:
        return belongings.gain(table, edit.who, edit.gained)
    if edit.gained:
        return belongings.use_up(table, edit.who, edit.gained.name, -edit.gained.count)
    if edit.item:
        item = editing.item_of(table, edit.who, edit.item)
        table = table.with_sheet(edit.who, belongings.set_apart(table.sheet_of(edit.who), item))
    if edit.key in table.definition.condition:
        return (editing.give if edit.after else editing.lift)(table, edit.who, edit.key)
    figures = editing.figures_of(table, edit.who, edit.item)
    field, value = editing.field_of(figures, edit.key), edit.after
    if edit.skill:
        now = figures.skills(edit.key)[edit.skill]
        moved = int(value) if field.sizes else now + int(value) - int(edit.before)
        return editing.set_skill(table, edit.who, edit.key, edit.skill, moved, edit.full)
    if field.is_meter or field.kind is FieldKind.NUMBER:
        gauge, stood = figures.gauge(edit.key), editing.figures_of(start, edit.who, edit.item).gauge(edit.key).value
        value = gauge.moved(stood + int(value) - int(edit.before) - gauge.value).value
    return editing.set_value(table, edit.who, edit.key, value, edit.item, edit.full)


def release(table: Table, held: HeldCheck) -> Result[Table]:
    """Meters go last, since the other edits may move their maxima."""
    result, meters = Result.of(table), {field.key for field in table.definition.fields if field.is_meter}
    for edit in sorted(held.edits, key=lambda edit: edit.key in meters):
        if not table.foe(edit.who) or table.battle.id == held.fight:
            with suppress(Refused, KeyError, ValueError):  # its holder, its item or its field has gone or changed
                result = result.then(_apply, edit, table)
    return result
