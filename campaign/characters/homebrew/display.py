"""A sheet as plain values for its templates, so that a region is drawn again only when what it shows has changed."""

from collections.abc import Sequence
from typing import Any

from campaign.characters.homebrew.fields import choices_of, value_field
from campaign.characters.roster import Card
from rules.frozen import replace
from rules.homebrew import readable
from rules.homebrew.definition import Condition, Definition, Field, FieldKind, Lasts, Section
from rules.homebrew.figures import MAX, Figures
from rules.homebrew.sheets import Item, Sheet
from rules.homebrew.state import Character
from rules.meters import Gauge
from rules.words import Text, say

Context = dict[str, Any]
TILES = (FieldKind.NUMBER, FieldKind.DIE, FieldKind.DERIVED, FieldKind.DICE, FieldKind.CHOICE)
NO_HEADING = Section("", "")
METERS_ON_A_CARD = 3


def _entry(key: str, label: Text, value: Any, shown: Text = "", **more: Any) -> Context:
    """What `_entry.html` edits, and a tile shows."""
    usual = {"kind": "number", "options": [], "signed": False, "shifted": False}
    return usual | {"key": key, "label": label, "value": value, "shown": shown} | more


def entry(figures: Figures, field: Field) -> Context:
    """`shown` counts conditions, and `value`, which is the one to edit, does not."""
    definition, now, base = figures.definition, figures.value(field.key), figures.base(field.key)
    has_names = field.kind is FieldKind.DICE and "@" in str(base)
    return _entry(
        field.key,
        field.label,
        value_field(definition, field).prepare_value(base) if has_names else base,
        readable.value(definition, field, now),
        kind=field.kind.value,
        options=choices_of(field),
        signed=field.minimum is None or field.minimum < 0,
        shifted=now != base,
        unshifted=readable.value(definition, field, base) if now != base else "",
    )


def gauges(figures: Figures, fields: Sequence[Field] | None = None) -> list[Gauge]:
    return [figures.gauge(field.key) for field in (figures.fields if fields is None else fields) if field.is_meter]


def _skills(figures: Figures, field: Field) -> Context:
    options = [*choices_of(field), ("", say("value.none"))] if field.sizes else []
    skills = [
        _entry(name, name, value, readable.value(figures.definition, field, value), options=options, signed=True)
        for name, value in figures.skills(field.key).items()
    ]
    return {"key": field.key, "label": field.label, "sizes": field.sizes, "skills": skills}


def values(figures: Figures, fields: Sequence[Field]) -> Context:
    """What `_values.html` draws."""

    def entries(*kinds: FieldKind) -> list[Context]:
        return [entry(figures, field) for field in fields if field.kind in kinds]

    tiles = entries(*TILES)
    own_maximum = [f for f in fields if f.is_meter and not f.formula and figures.gauge(f.key).maximum is not None]
    maxima = [_entry(f.key + MAX, say("field.maximum", name=f.label), figures.base(f.key + MAX)) for f in own_maximum]
    return {
        "gauges": gauges(figures, fields),
        "tiles": tiles,
        "ticks": entries(FieldKind.TICK),
        "lists": [_skills(figures, field) for field in fields if field.kind is FieldKind.SKILLS],
        "texts": (texts := entries(FieldKind.TEXT)),
        "editable": [*(one for one in tiles if one["kind"] != FieldKind.DERIVED), *maxima, *texts],
        "hints": [(field.label, field.text) for field in fields if field.text],
    }


def grouped(figures: Figures) -> list[tuple[Section, list[Field]]]:
    """The sections that have something in them. Fields that are in none come first."""
    found = dict[str, list[Field]]()
    for field in figures.fields:
        found.setdefault(field.section, []).append(field)
    return [(one, found[one.key]) for one in (NO_HEADING, *figures.definition.sections) if one.key in found]


def sections(definition: Definition, sheet: Sheet, party: Sheet | None = None) -> list[Context]:
    """For `_sections.html`, and for paper."""
    figures = Figures(definition, sheet, party or Sheet())
    return [{"key": one.key, "label": one.label, "values": values(figures, own)} for one, own in grouped(figures)]


def item(figures: Figures, held: Item) -> Context:
    own = figures.of(held)
    drawn, meters = values(own, own.fields), [entry(own, field) for field in own.fields if field.is_meter]
    facts = [one for one in (*drawn["tiles"], *drawn["ticks"], *drawn["texts"], *meters) if one["value"]]
    return {"item": held, "facts": facts, "editable": [*meters, *drawn["editable"], *drawn["ticks"]]}


def facts(figures: Figures) -> list[tuple[Text, Text]]:
    """An enemy's figures and the names of its items."""
    drawn = values(figures, figures.fields)
    listed = (*drawn["tiles"], *drawn["ticks"], *(skill for one in drawn["lists"] for skill in one["skills"]))
    carried = ((held.name, "") for held in figures.sheet.items)
    return [*((one["label"], one["shown"]) for one in listed if one["value"] != ""), *carried]


def loads(figures: Figures) -> list[Context]:
    return [{"label": field.label, "used": used, "limit": limit} for field, used, limit in figures.loads]


def standing(figures: Figures) -> Context:
    """What a card, a plate on the board and the television show of someone."""
    return {"gauges": gauges(figures)[:METERS_ON_A_CARD], "conditions": [one.label for one in figures.conditions]}


def without_values(card: Card[Character]) -> Card[Character]:
    """For a region that shows only who they are."""
    one = card.sheet
    return replace(card, sheet=Character(one.id, one.name, one.about, away=one.away))


def condition(definition: Definition, one: Condition) -> Context:
    named = ((definition.field.get(shift.what) or definition.check.get(shift.what), shift) for shift in one.shifts)
    shifts = [(part.label, shift.amount) for part, shift in named if part]
    lasts = None if one.lasts is Lasts.UNTIL_LIFTED else one.lasts
    return vars(one) | {"shifts": shifts, "lasts": lasts}


def conditions(definition: Definition, sheet: Sheet) -> Context:
    """What `_conditions.html` draws."""
    held = [condition(definition, one) for one in definition.conditions if one.key in sheet.conditions]
    return {"held": held, "others": [(c.key, c.label) for c in definition.conditions if c.key not in sheet.conditions]}
