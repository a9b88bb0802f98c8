"""Reading and changing a sheet by its definition."""

from __future__ import annotations

from functools import cached_property

from rules import expressions
from rules.dice import Dice, Roll
from rules.expressions import Pool, SheetName
from rules.frozen import replace
from rules.homebrew import formulas
from rules.homebrew.definition import Condition, Definition, Field, FieldKind, Formula, Holder
from rules.homebrew.formulas import NOTHING, Term
from rules.homebrew.limits import MOST, require_no_secret
from rules.homebrew.sheets import Item, Sheet, Value
from rules.meters import MAX_VALUE, Gauge, MeterKind
from rules.words import NameIndex, Phrase, Refused, require_range

MAX = ".max"
FULL = ".full"
WRITTEN = (FieldKind.TEXT, FieldKind.CHOICE, FieldKind.DICE)


def nearest(sizes: tuple[int, ...], sides: int, steps: int = 0) -> int:
    """The size nearest to `sides`, moved by some steps."""
    at = min(range(len(sizes)), key=lambda place: abs(sizes[place] - sides))
    return sizes[min(max(at + steps, 0), len(sizes) - 1)]


class Figures:
    """One sheet's values, each worked out when first asked for. With an `item`, its fields are read too.

    Reading never fails: a value that is missing, or of the wrong sort, is read as its field's start, and a formula that
    cannot be worked out as 0. Without a `party`, the party's fields are read from `sheet` too.
    """

    def __init__(
        self, definition: Definition, sheet: Sheet, party: Sheet | None = None, item: Item | None = None
    ) -> None:
        self.definition, self.sheet, self.item = definition, sheet, item
        self.party = sheet if party is None else party
        self._terms: dict[str, Term] = {}
        self._owner = self

    def of(self, item: Item) -> Figures:
        figures = Figures(self.definition, self.sheet, self.party, item)
        figures._owner = self._owner
        return figures

    @property
    def fields(self) -> tuple[Field, ...]:
        holder = Holder.ITEMS if self.item else Holder.ENEMIES if self.sheet.enemy else Holder.CHARACTERS
        return self.definition.fields_of(holder)

    def has(self, field: Field) -> bool:
        if field.holder is Holder.ITEMS:
            return self.item is not None
        return field.holder is not (Holder.CHARACTERS if self.sheet.enemy else Holder.ENEMIES)

    @cached_property
    def conditions(self) -> list[Condition]:
        return [one for one in self.definition.conditions if one.key in self.sheet.conditions]

    def shifts(self, key: str) -> list[tuple[int, str]]:
        """What each condition adds to this field or check, with its label."""
        return [(shift.amount, one.label) for one in self.conditions for shift in one.shifts if shift.what == key]

    def _shift(self, key: str) -> int:
        return sum(amount for amount, _label in self.shifts(key)) if self.sheet.conditions else 0

    def stored(self, field: Field, suffix: str = "") -> Value | None:
        """What is written for the field, if anything is."""
        holder = (
            self.item if field.holder is Holder.ITEMS else self.party if field.holder is Holder.PARTY else self.sheet
        )
        return holder.values.get(field.key + suffix) if holder else None

    def _worked_out(self, formula: Formula) -> int:
        try:
            return formulas.number(formula, self.number)
        except Refused:
            return 0

    def _start(self, field: Field) -> int:
        """The field's starting value. If that is rolled, a middling result."""
        try:
            return formulas.middling(formulas.expression(field.start, lambda name: Term("", self.number(name))))
        except Refused:
            return 0

    def base(self, key: str) -> Value:
        """A field's value before conditions, which is the one to edit."""
        field = self.definition.field[key.removesuffix(MAX)]
        if key.endswith(MAX):
            return self._maximum(field) or 0
        stored = self.stored(field)
        match field.kind:
            case FieldKind.DICE if "{{" in str(stored):  # it was prose, and this would show its secrets
                return field.start
            case FieldKind.TEXT | FieldKind.DICE:
                chosen = (option.label for option in field.options if option.key == stored)  # when it was a choice
                return field.start if stored is None else next(chosen, str(stored))
            case FieldKind.CHOICE:
                keys = [option.key for option in field.options]
                if isinstance(stored, str) and stored not in keys:  # it was typed as text
                    stored = NameIndex((option.label, option.key) for option in field.options).exactly(stored)
                return next((one for one in (stored, field.start, *keys) if one in keys), "") or ""
            case FieldKind.DERIVED:
                return stored if self.sheet.enemy and isinstance(stored, int) else self._worked_out(field.formula)
            case FieldKind.POOL | FieldKind.TRACK:
                return self.gauge(key).value
        number = stored if isinstance(stored, int) and field.kind is not FieldKind.SKILLS else self._start(field)
        if field.kind is FieldKind.TICK:
            return int(number > 0)
        return nearest(field.sizes, number) if field.sizes else number

    def value(self, key: str) -> Value:
        field, base = self.definition.field[key], self.base(key)
        if isinstance(base, str) or field.is_meter or field.kind is FieldKind.TICK:
            return base
        return nearest(field.sizes, base, self._shift(key)) if field.sizes else base + self._shift(key)

    def _maximum(self, field: Field) -> int | None:
        own = self.stored(field, MAX)
        if isinstance(own, int) and (self.sheet.enemy or not field.formula):
            return own
        return self._worked_out(field.formula) if field.formula else self._start(field) if field.start else None

    def gauge(self, key: str) -> Gauge:
        """A meter, or any other number as one that is never exhausted. A condition shifts a meter's maximum."""
        field = self.definition.field[key]
        if not field.is_meter:
            low = -MAX_VALUE if field.minimum is None else field.minimum
            base = self.base(key)
            return Gauge(key, field.label, MeterKind.FIGURE, base if isinstance(base, int) else 0, field.maximum, low)
        low, maximum, value = field.minimum or 0, self._maximum(field), self.stored(field)
        if maximum is not None:
            maximum = min(max(maximum + self._shift(key), low), MAX_VALUE)
        if not isinstance(value, int):
            full = field.kind is FieldKind.POOL and maximum is not None
            value = self._start(field) if field.formula and field.start else (maximum or 0) if full else max(low, 0)
        return Gauge(key, field.label, MeterKind(field.kind.value), value, maximum, low)

    def unharmed(self, field: Field, skill: str = "") -> int | None:
        """What a figure or a skill was before harm, if harm has lowered it."""
        full = self.stored(field, f":{skill}{FULL}" if skill else FULL)
        return full if isinstance(full, int) else None

    def skills(self, key: str) -> dict[str, int]:
        """A list's skills, before conditions. `skill` gives what one is worth in a roll."""
        sheet = self.party if self.definition.field[key].holder is Holder.PARTY else self.sheet
        return sheet.skills.get(key, {})

    def skill(self, key: str, name: str) -> Term:
        """One that is not on the sheet is worth its list's start."""
        field, own = self.definition.field[key], self.skills(key)
        name = NameIndex((one, one) for one in own).find(name) or name
        value = own.get(name, self._start(field))
        if field.sizes:
            return Term(name or field.label, Pool(1, nearest(field.sizes, value, self._shift(key))))
        return Term(name or field.label, value + self._shift(key))

    def term(self, name: str) -> Term:
        """What a formula's name stands for. Something that this sheet does not have is 0."""
        if self._owner is not self and not name.startswith("item."):
            return self._owner.term(name)
        if name not in self._terms:
            self._terms[name] = NOTHING  # so that even a circle in a sheet's own formulas would end
            self._terms[name] = self._term(name)
        return self._terms[name]

    def _term(self, name: str) -> Term:
        scope, _dot, key = name.removesuffix(MAX).rpartition(".")
        if (field := self.definition.field.get(key)) is None:
            condition = self.definition.condition.get(key)
            return Term(condition.label, int(key in self.sheet.conditions)) if condition else NOTHING
        if scope in ("carried", "equipped"):
            chosen = [one for one in self._items if one.item and (one.item.equipped or scope == "carried")]
            return Term(field.label, sum(one.number(f"item.{key}") * one.item.count for one in chosen if one.item))
        if not self.has(field) or field.kind is FieldKind.TEXT:
            return Term(field.label, 0)
        if name.endswith(MAX) and field.is_meter:
            return Term(field.label, self.gauge(key).maximum or 0)
        value = self.value(key)
        if field.kind is FieldKind.CHOICE:
            return next((Term(one.label, one.value) for one in field.options if one.key == value), NOTHING)
        is_die = field.sizes and not name.endswith(MAX)
        return Term(field.label, Pool(1, int(value)) if is_die else value)

    @cached_property
    def _items(self) -> list[Figures]:
        return [self.of(item) for item in self.sheet.items]

    def number(self, name: str) -> int:
        return formulas.figure(self.term(name))

    def roll(self, formula: Formula, dice: Dice, purpose: Phrase) -> Roll:
        return formulas.with_reason(expressions.roll(formulas.expression(formula, self.term), dice, purpose))

    @property
    def loads(self) -> list[tuple[Field, int, int]]:
        """Each limit on what can be carried: its field, how much is carried, and how much may be."""
        limited = [one for one in self.definition.fields_of(Holder.ITEMS) if one.limit]
        return [(one, self.number(f"carried.{one.key}"), self._worked_out(one.limit)) for one in limited]

    @property
    def is_out(self) -> bool:
        spent = (one.takes_out and one.is_meter and self.gauge(one.key).exhausted for one in self.fields)
        return any(one.takes_out for one in self.conditions) or any(spent)

    @property
    def sheet_names(self) -> list[SheetName]:
        terms = []
        for field in (*self.fields, *self.definition.fields_of(Holder.PARTY)):
            if field.kind is FieldKind.SKILLS:
                terms += [self.skill(field.key, name) for name in self.skills(field.key)]
            elif field.kind is not FieldKind.TEXT:
                terms.append(Term(field.label, self.term(field.key).value))
        return [SheetName(label, value) for label, value in terms if not isinstance(value, str)]

    def set(self, key: str, value: Value, full: int | None = None) -> Sheet:
        """The sheet with a value that someone typed, or `Refused`. With an `item`, its field is set."""
        if (field := self.definition.field.get(key.removesuffix(MAX))) is None:
            raise Refused("homebrew.gone")
        if field.kind is FieldKind.CHOICE and value not in [option.key for option in field.options]:
            raise Refused("homebrew.gone", about="value")
        if field.kind in WRITTEN:
            require_no_secret(str(value), about="value")
            return self.write(field, key, str(value))
        if not isinstance(value, int):
            raise Refused("homebrew.not_number", about="value", what=field.label)
        if key.endswith(MAX):
            require_range(value, max(field.minimum or 0, 0), MAX_VALUE)
        elif field.sizes:
            value = nearest(field.sizes, value)
        elif field.kind is FieldKind.TICK:
            value = int(value > 0)
        else:
            gauge = self.gauge(key)
            require_range(value, min(gauge.minimum, gauge.value), max(gauge.highest, gauge.value))
        return self.write(field, key, value, full)

    def write(self, field: Field, key: str, value: Value, full: int | None = None) -> Sheet:
        """`full` is what restoring would bring it back to."""
        if self.item and field.holder is Holder.ITEMS:
            item = replace(self.item, values=_with_full({**self.item.values, key: value}, key, value, full))
            return replace(self.sheet, items=tuple(item if old.key == item.key else old for old in self.sheet.items))
        return replace(self.sheet, values=_with_full({**self.sheet.values, key: value}, key, value, full))

    def set_skill(self, key: str, name: str, value: int | None, full: int | None = None) -> Sheet:
        """With no value, the skill is removed."""
        field, own = self.definition.field[key], dict(self.skills(key))
        name = NameIndex((one, one) for one in own).exactly(name) or name
        if value is None:
            own.pop(name, None)
        elif name not in own and len(own) >= MOST["skills"]:
            raise Refused("refused.too_many", most=MOST["skills"])
        elif field.sizes:
            own[name] = nearest(field.sizes, value)
        else:
            low = -MAX_VALUE if field.minimum is None else field.minimum
            require_range(value, low, MAX_VALUE if field.maximum is None else field.maximum)
            own[name] = value
        values = _with_full(self.sheet.values, f"{key}:{name}", own.get(name, ""), full)
        return replace(self.sheet, values=values, skills={**self.sheet.skills, key: own})


def _with_full(values: dict[str, Value], key: str, value: Value, full: int | None) -> dict[str, Value]:
    """The values with `key.full`, which is what this one was before harm, for as long as it is still lower."""
    known = values.get(key + FULL) if full is None else full
    others = {name: one for name, one in values.items() if name != key + FULL}
    return (
        {**others, key + FULL: known} if isinstance(known, int) and isinstance(value, int) and value < known else others
    )
