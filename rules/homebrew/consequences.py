"""What a change to the definition would do to each sheet in play. No stored value changes, only how it is read."""

from collections.abc import Iterator

from rules.frozen import replace
from rules.homebrew import readable
from rules.homebrew.definition import Definition, Field, FieldKind, Holder
from rules.homebrew.figures import Figures
from rules.homebrew.state import PARTY, Table
from rules.words import Text, say

MOST_TOLD = 8  # for one sheet
Readings = dict[str, tuple[Text, Text]]  # each value's label, and how it reads


def _reading(figures: Figures, field: Field) -> Text:
    if field.is_meter:
        gauge = figures.gauge(field.key)
        return str(gauge.value) if gauge.maximum is None else f"{gauge.value}/{gauge.maximum}"
    if field.kind is FieldKind.SKILLS:
        skills = figures.skills(field.key).items()
        return ", ".join(f"{name} {readable.value(figures.definition, field, value)}" for name, value in skills) or "—"
    shown = readable.value(figures.definition, field, figures.value(field.key))
    return (shown[:40] or "—") if isinstance(shown, str) else shown


def _readings(table: Table, who: str) -> Readings:
    figures = table.figures(who)
    if who == PARTY:
        return {one.key: (one.label, _reading(figures, one)) for one in table.definition.fields_of(Holder.PARTY)}
    found: Readings = {one.key: (one.label, _reading(figures, one)) for one in figures.fields}
    found |= {one.key: (one.label, say("value.yes")) for one in figures.conditions}
    for field, used, limit in figures.loads:
        found[f"carried.{field.key}"] = (field.label, f"{used}/{limit}")
    for item in figures.sheet.items:
        own = figures.of(item)
        for field in own.fields:
            if field.key in item.values or field.kind is FieldKind.DERIVED:
                found[f"{item.key}.{field.key}"] = (f"{item.name} · {field.label}", _reading(own, field))
    return found


def _relabelled(old: Definition, new: Definition) -> Definition:
    """The old game with the new labels, so that a rename is not taken for a change of value."""
    fields = []
    for field in old.fields:
        now = new.field.get(field.key, field)
        labels = {option.key: option.label for option in now.options}
        options = tuple(replace(option, label=labels.get(option.key, option.label)) for option in field.options)
        fields.append(replace(field, label=now.label, options=options))
    return replace(old, fields=tuple(fields))


def _differences(before: Readings, after: Readings) -> Iterator[Text]:
    for key, (label, was) in before.items():
        if key not in after:
            yield say("design.put_away", what=label, value=was)
        elif after[key][1] != was:
            yield say("design.becomes", what=label, before=was, after=after[key][1])
    yield from (say("design.gains", what=label, value=now) for key, (label, now) in after.items() if key not in before)


def of_change(table: Table, new: Definition) -> list[Text]:
    """A line for each sheet that would read differently. Before anyone plays, there are none."""
    old, changed = replace(table, definition=_relabelled(table.definition, new)), replace(table, definition=new)
    holders = [one.id for one in table.characters] + [one.id for one in table.foes]
    lines: list[Text] = []
    for who in (*holders, PARTY) if holders else ():
        found = tuple(_differences(_readings(old, who), _readings(changed, who)))
        more = (say("design.more", count=len(found) - MOST_TOLD),) if len(found) > MOST_TOLD else ()
        if found:
            lines.append(say("design.sheet_changes", who=table.name_of(who), changes=(*found[:MOST_TOLD], *more)))
    return lines
