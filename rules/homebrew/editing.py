"""Changing by hand what a character, an enemy or the party has written down."""

from rules.homebrew import readable
from rules.homebrew.definition import Field, FieldKind
from rules.homebrew.figures import MAX, Figures
from rules.homebrew.sheets import Item, Value, set_condition
from rules.homebrew.state import PARTY, Table
from rules.notes import Result, note
from rules.words import NameIndex, Refused, Text, say


def item_of(table: Table, who: str, key: str) -> Item:
    for item in table.sheet_of(who).items:
        if item.key == key:
            return item
    raise Refused("refused.item_gone")


def figures_of(table: Table, who: str, item: str = "") -> Figures:
    figures = table.figures(who)
    return figures.of(item_of(table, who, item)) if item else figures


def field_of(figures: Figures, key: str) -> Field:
    """The field of a value's key, which may be that of a meter's maximum."""
    for field in figures.fields:
        if field.key == key or (field.is_meter and field.key + MAX == key):
            return field
    raise Refused("homebrew.gone")


def set_value(table: Table, who: str, key: str, value: Value, item: str = "", full: int | None = None) -> Result[Table]:
    figures = figures_of(table, who, item)
    field, before = field_of(figures, key), figures.base(key)
    changed = table.with_sheet(who, figures.set(key, value, full))
    if (after := figures_of(changed, who, item).base(key)) == before:
        return Result.of(table)
    what: Text = field.label if key == field.key else say("field.maximum", name=field.label)
    what = say("value.owned", item=what, who=item_of(table, who, item).name) if item else what
    was, now = (readable.value(table.definition, field, one) or say("value.none") for one in (before, after))
    edited = note("sheet.edited", who=table.name_of(who), what=what, before=was, after=now)
    return Result.of(changed, *table.about(who, edited))


def move_meter(table: Table, who: str, key: str, amount: int) -> Result[Table]:
    """A meter that this exhausts gives its condition. Unlike harm from an effect, nothing overflows."""
    figures = table.figures(who)
    if not (field := field_of(figures, key)).is_meter or key != field.key:
        raise Refused("meter.gone")
    before = figures.gauge(key)
    after = before.moved(amount)
    result = set_value(table, who, key, after.value)
    exhausts = after.exhausted and not before.exhausted and field.condition in table.definition.condition
    return result.then(give, who, field.condition) if exhausts and who != PARTY else result


def set_skill(table: Table, who: str, key: str, name: str, value: int | None, full: int | None = None) -> Result[Table]:
    """With no value, the skill is struck out."""
    figures = table.figures(who)
    if (field := field_of(figures, key)).kind is not FieldKind.SKILLS:
        raise Refused("homebrew.gone")
    old = figures.skills(key)
    name = NameIndex((one, one) for one in old).exactly(name) or name
    changed = table.with_sheet(who, figures.set_skill(key, name, value, full))
    values = old.get(name), changed.figures(who).skills(key).get(name)
    if values[0] == values[1]:
        return Result.of(table)
    before, after = (
        say("value.none") if one is None else readable.value(table.definition, field, one) for one in values
    )
    edited = note("sheet.edited", who=table.name_of(who), what=name, before=before, after=after)
    return Result.of(changed, *table.about(who, edited))


def give(table: Table, who: str, key: str) -> Result[Table]:
    sheet = table.fighter(who).sheet
    if key not in table.definition.condition:
        raise Refused("homebrew.gone")
    if key in sheet.conditions:
        return Result.of(table)
    given = note("homebrew.given", who=table.name_of(who), condition=table.definition.condition[key].label)
    return Result.of(table.with_sheet(who, set_condition(sheet, key, True)), given)


def lift(table: Table, who: str, key: str) -> Result[Table]:
    sheet = table.fighter(who).sheet
    if key not in sheet.conditions or key not in table.definition.condition:
        return Result.of(table)
    lifted = note("homebrew.lifted", who=table.name_of(who), condition=table.definition.condition[key].label)
    return Result.of(table.with_sheet(who, set_condition(sheet, key, False)), lifted)
