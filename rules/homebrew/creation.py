"""A new character: what is typed, picked, shared out or rolled."""

from collections import Counter
from collections.abc import Sequence

from rules import roster
from rules.dice import Dice, Roll
from rules.frozen import replace
from rules.homebrew.belongings import item_from, packed
from rules.homebrew.definition import Creation, Definition, Field, FieldKind, Holder, Starting
from rules.homebrew.figures import MAX, Figures
from rules.homebrew.sheets import Sheet, Value
from rules.homebrew.state import Character, Table
from rules.meters import MAX_VALUE
from rules.notes import Note, Result, note
from rules.words import Refused, say

FIGURES = (FieldKind.NUMBER, FieldKind.DIE, FieldKind.POOL, FieldKind.TRACK)


def key_of(field: Field) -> str:
    """The key of the value that creation sets. For a meter that is its maximum, since it starts full or empty."""
    return field.key + MAX if field.is_meter else field.key


def methods(definition: Definition) -> list[tuple[Field, Creation]]:
    """How each field is filled in, apart from those that a formula gives. What cannot be rolled or shared is typed."""
    unshared, found = Counter({section.key: len(section.array) for section in definition.sections}), []
    for field in definition.fields_of(Holder.CHARACTERS):
        is_figure = field.kind in FIGURES
        possible = {
            Creation.ROLLED: (is_figure and field.start) or (field.kind is FieldKind.CHOICE and len(field.options) > 1),
            Creation.ASSIGNED: is_figure and unshared[field.section] > 0,
        }
        if field.kind is not FieldKind.DERIVED and not (field.is_meter and field.formula):
            found.append((field, field.creation if possible.get(field.creation, True) else Creation.TYPED))
            unshared[field.section] -= found[-1][1] is Creation.ASSIGNED
    return found


def _require_fair(figures: Figures) -> None:
    """Each section's array is shared out, and its points are not overspent."""
    definition, chosen = figures.definition, figures.sheet.values
    for section in definition.sections:
        own = [(field, method) for field, method in methods(definition) if field.section == section.key]
        left = list(section.array)
        for field in (field for field, method in own if method is Creation.ASSIGNED):
            if (value := chosen.get(key_of(field))) not in left:
                raise Refused("creation.array", about=key_of(field), values=tuple(map(str, section.array)))
            left.remove(int(value))
        bought = [field.key for field, method in own if method is Creation.TYPED and field.kind is FieldKind.NUMBER]
        spent = sum(int(figures.base(key)) for key in bought)
        if bought and section.points is not None and spent > section.points:
            raise Refused("creation.points", about=bought[-1], name=section.label, spent=spent, most=section.points)


def _rolled(figures: Figures, field: Field, name: str, dice: Dice) -> tuple[Value, Note]:
    """A total that the field cannot hold becomes the nearest that it can."""
    said = say("check.rolled", who=name, check=field.label)
    if field.kind is FieldKind.CHOICE:
        roll = Roll(dice.roll([len(field.options)], said))
        option = field.options[roll.total - 1]
        return option.key, note("creation.drawn", roll, who=name, what=field.label, result=option.label)
    roll = figures.roll(field.start, dice, said)
    total = max(roll.total, field.minimum or 0, 0) if field.is_meter else field.bounded(roll.total)
    return min(max(total, -MAX_VALUE), MAX_VALUE), Note(said, roll)


def _equipped(definition: Definition, sheet: Sheet, picks: Sequence[str]) -> Sheet:
    if len(picks) > definition.picks:
        raise Refused("refused.pick_at_most", about="gear", most=definition.picks)
    # Picked gear is listed first, because a roll uses the first suitable item unless its roller chooses another.
    for gear in sorted(definition.gear, key=lambda one: one.key not in picks):
        if gear.starting is Starting.ALWAYS or (gear.starting is Starting.PICKED and gear.key in picks):
            sheet = packed(sheet, item_from(gear, sheet))
    return sheet


def create(table: Table, new: Character, picks: Sequence[str], dice: Dice) -> Result[Table]:
    """The sheet of `new` has what its player chose.

    The other starting values are written down too, so that the sheet stays as it is if the GM later changes them.
    """
    definition, chosen = table.definition, new.sheet.values
    if not definition.name:
        raise Refused("creation.no_game")
    _require_fair(Figures(definition, new.sheet, table.shared))
    sheet, notes = _equipped(definition, new.sheet, picks), []
    for field, method in methods(definition):
        figures, key = Figures(definition, sheet, table.shared), key_of(field)
        if method is Creation.ROLLED:
            value, said = _rolled(figures, field, new.name, dice)
            sheet = figures.set(key, value)
            notes.append(said)
        elif key not in chosen and field.kind in FIGURES and field.start:
            sheet = figures.write(field, key, figures.base(key))
    return roster.join(table, replace(new, sheet=sheet)).noting(*notes)
