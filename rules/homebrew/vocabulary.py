"""The names that a formula may use where it stands, each with its words."""

from rules.homebrew.definition import STAT_ASKS, Check, Definition, Field, FieldKind, Holder, SheetChange
from rules.homebrew.facts import FACTS, NEED_TARGET, Fact
from rules.words import Text, say, term

Names = dict[str, Text]
SECTION = "section."
UNNAMED = (FieldKind.TEXT, FieldKind.SKILLS)


def _of(fields: list[Field], dice: bool) -> Names:
    names: Names = {}
    for field in fields:
        if field.kind not in UNNAMED and (dice or field.kind is not FieldKind.DICE):
            names[field.key] = field.label
        if field.is_meter or field.kind is FieldKind.DIE:
            names[f"{field.key}.max"] = say("named.maximum" if field.is_meter else "named.sides", name=field.label)
    return names


def _within(scope: str, names: Names) -> Names:
    return {f"{scope}.{name}": say(f"named.{scope}", name=label) for name, label in names.items()}


def of_party(definition: Definition, *, dice: bool = False) -> Names:
    return _of(list(definition.fields_of(Holder.PARTY)), dice)


def of_item(definition: Definition, *, dice: bool = False) -> Names:
    return _within("item", _of(list(definition.fields_of(Holder.ITEMS)), dice))


def of_sheet(definition: Definition, *, dice: bool = False) -> Names:
    """A character's or an enemy's own names. With `dice`, those of fields that hold dice of their own too."""
    own = [field for field in definition.fields if field.holder not in (Holder.ITEMS, Holder.PARTY)]
    items = definition.fields_of(Holder.ITEMS)
    summed: Names = {one.key: one.label for one in items if one.kind not in (*UNNAMED, FieldKind.DICE, FieldKind.DIE)}
    conditions: Names = {one.key: one.label for one in definition.conditions}
    return _of(own, dice) | conditions | _within("carried", summed) | _within("equipped", summed)


def for_holder(definition: Definition, holder: Holder) -> Names:
    """What a field's own formulas can name. An item reads its owner."""
    if holder is Holder.PARTY:
        return of_party(definition)
    return of_sheet(definition) | of_party(definition) | (of_item(definition) if holder is Holder.ITEMS else {})


def of_throw(check: Check) -> Names:
    if not check.dice:
        return {}
    lacking = (*(() if check.against else NEED_TARGET), *(() if check.watched else (Fact.WATCHED,)))
    return {name: term(fact) for name, fact in FACTS.items() if fact not in lacking}


def of_asks(check: Check) -> Names:
    return {f"ask.{ask.key}": ask.label for ask in check.asks}


def for_check(definition: Definition, check: Check, *, dice: bool = True, thrown: bool = False) -> Names:
    """Once the dice are `thrown`, they can be asked about."""
    sheet = of_sheet(definition, dice=dice)
    shared = of_party(definition, dice=dice) | of_item(definition, dice=dice)
    return (of_throw(check) if thrown else {}) | of_asks(check) | sheet | shared | _within("target", sheet)


def changeable(definition: Definition, check: Check, change: SheetChange) -> Names:
    """What its effects can change in this way. A whole section can be restored at once."""
    asked: Names = {
        f"ask.{ask.key}": say("named.chosen", name=ask.label) for ask in check.asks if ask.kind in STAT_ASKS
    }
    sections = definition.sections if change is SheetChange.RESTORE else ()
    whole: Names = {SECTION + one.key: say("named.section", name=one.label) for one in sections}
    return (
        {
            field.key: say("named.item", name=field.label) if field.holder is Holder.ITEMS else field.label
            for field in definition.fields
            if field.is_changeable
        }
        | asked
        | whole
    )


def dice_names(definition: Definition, check: Check | None = None) -> set[str]:
    """The names that may stand for a die."""
    keys = {field.key for field in definition.fields if field.sizes}
    asked = {f"ask.{ask.key}" for ask in (check.asks if check else ()) if keys & set(ask.among)}
    return asked | {prefix + key for key in keys for prefix in ("", "item.", "target.")}


def stat_fields(definition: Definition) -> list[Field]:
    """Those that a roller can be asked to choose among."""
    figures = (field for field in definition.fields if field.kind not in (FieldKind.TEXT, FieldKind.DICE))
    return [field for field in figures if field.holder is not Holder.ITEMS]
