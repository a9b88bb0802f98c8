"""Whether a definition can be played. It is checked when it changes or is imported, so that playing it never fails."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from graphlib import CycleError, TopologicalSorter
from typing import Any

from rules.expressions import Pool
from rules.expressions.limits import MAX_SIDES
from rules.homebrew import formulas, vocabulary
from rules.homebrew.definition import (
    PIECE_ID,
    Ask,
    AskKind,
    Check,
    Comparison,
    Definition,
    Effect,
    Field,
    FieldKind,
    Formula,
    Holder,
    SheetChange,
    TurnOrder,
)
from rules.homebrew.effects import WITH_AMOUNT
from rules.homebrew.formulas import Term
from rules.homebrew.sheets import Value
from rules.meters import MAX_VALUE
from rules.texts import excerpt, one_line, storable
from rules.words import Refused, Text, say

KEY = re.compile("[a-z][a-z0-9_]{0,39}")
PICTURE = re.compile("[0-9a-f]{10}")
RESERVED = ("item", "target", "ask", "roll", "carried", "equipped", "max", "new")
MAX_LABEL = 60
MAX_TEXT = 2_000
MAX_FORMULA = 400
MAX_DEPTH = 12  # of values that are worked out from one another
MOST = {
    "sections": 12,
    "fields": 100,
    "checks": 60,
    "conditions": 40,
    "gear": 150,
    "enemies": 100,
    "retired": 100,
    "options": 60,
    "steps": 12,
    "array": 20,
    "asks": 6,
    "variants": 4,
    "outcomes": 10,
    "when": 4,
    "effects": 8,
    "shifts": 8,
    "values": 200,
    "skills": 60,
}
STAT_KINDS = set(FieldKind) - {FieldKind.TEXT, FieldKind.DICE}


class Fault(Refused):
    """A `problem`, and the `places` that lead to it, from the outermost."""

    def __init__(self, places: tuple[Text, ...], problem: Text) -> None:
        where = places[0]
        for place in places[1:]:
            where = say("design.within", outer=where, inner=place)
        super().__init__("design.fault", place=where, problem=problem)
        self.places, self.problem, self.where = places, problem, where


@contextmanager
def at(code: str, name: str = "") -> Iterator[None]:
    """Names the place of any refusal inside it."""
    try:
        yield
    except Refused as refusal:
        place = say(f"design_part.{code}", name=excerpt(storable(name), MAX_LABEL))
        if isinstance(refusal, Fault):
            raise Fault((place, *refusal.places), refusal.problem) from None
        raise Fault((place,), refusal.reason) from None


def _count(**lists: Collection[Any]) -> None:
    for name, parts in lists.items():
        if len(parts) > MOST[name]:
            raise Refused("design.too_many", most=MOST[name], number=len(parts), what=name)


def _numbers(*numbers: int | None, low: int = -MAX_VALUE, high: int = MAX_VALUE) -> None:
    if any(number is not None and not low <= number <= high for number in numbers):
        raise Refused("refused.range", low=low, high=high)


def _label(label: str) -> None:
    if not 0 < len(label) <= MAX_LABEL or label != one_line(storable(label)):
        raise Refused("design.label", most=MAX_LABEL)


def _text(text: str, *, public: bool = True) -> None:
    if len(text) > MAX_TEXT or text != storable(text):
        raise Refused("design.text", most=MAX_TEXT)
    if public and "{{" in text:
        raise Refused("design.no_secrets")


def _parts(place: str, parts: Sequence[Any], taken: set[str]) -> None:
    for part in parts:
        with at(place, part.label or part.key):
            if not KEY.fullmatch(part.key) or part.key in RESERVED:
                raise Refused("design.key", key=excerpt(storable(part.key)), reserved=RESERVED)
            if part.key in taken:
                raise Refused("design.key_taken", key=part.key)
            _label(part.label)
            _text(getattr(part, "text", ""), public=place != "enemy")
        taken.add(part.key)


def _one_of(name: str, known: Collection[str], *, optional: bool = False) -> None:
    if name not in known and (name or not optional):
        raise Refused("design.unknown", name=excerpt(storable(name)))


def require_formula(
    formula: Formula, names: Collection[str], *, dice: bool = True, dice_names: Collection[str] = ()
) -> None:
    """It is tried with a few values for its names, since a limit may be passed with some and not with others."""
    if len(formula) > MAX_FORMULA or formula != storable(formula):
        raise Refused("expression.too_long", most=MAX_FORMULA)
    for name in formulas.names_in(formula):
        _one_of(name, names)
    refusals = []
    for sample in (2, 3, 7):
        terms = {
            name: Term("", Pool(1, 6) if dice and name in dice_names else sample) for name in formulas.names_in(formula)
        }
        try:
            if formulas.expression(formula, terms.__getitem__).pools and not dice:
                raise Refused("expression.has_dice")
        except Refused as refusal:
            if refusal.reason.code == "expression.whole":
                raise
            refusals.append(refusal)
    if len(refusals) == 3:
        raise refusals[0]


def dice_names(definition: Definition, check: Check | None = None) -> set[str]:
    """The names that may stand for a die."""
    keys = {field.key for field in definition.fields if field.sizes}
    asked = {f"ask.{ask.key}" for ask in (check.asks if check else ()) if keys & set(ask.among)}
    return asked | {prefix + key for key in keys for prefix in ("", "item.", "target.")}


def validate(definition: Definition) -> None:
    """Raises `Fault` at the first problem."""
    with at("game"):
        _one_of(definition.id, [PIECE_ID])
        _label(definition.name or "-")
        _text(definition.text)
        _count(**{name: getattr(definition, name) for name in MOST if hasattr(definition, name)})
        _numbers(definition.picks, low=0, high=MOST["gear"])
    shared: set[str] = set()
    _parts("field", (*definition.fields, *definition.retired), shared)
    _parts("check", definition.checks, shared)
    _parts("condition", definition.conditions, shared)
    for place, parts in (("section", definition.sections), ("gear", definition.gear), ("enemy", definition.enemies)):
        _parts(place, parts, set())
    _Validator(definition).everything()


class _Validator:
    def __init__(self, definition: Definition) -> None:
        self.game, self.dice = definition, dice_names(definition)
        self.names = {holder: vocabulary.for_holder(definition, holder) for holder in Holder}

    def everything(self) -> None:
        game = self.game
        for section in game.sections:
            with at("section", section.label):
                _count(array=section.array)
                _numbers(*section.array, section.points)
        for field in game.fields:
            with at("field", field.label):
                self.field(field)
        self.circles()
        for check in game.checks:
            with at("check", check.label):
                self.check(check)
        for condition in game.conditions:
            with at("condition", condition.label):
                _count(shifts=condition.shifts)
                for shift in condition.shifts:
                    _one_of(shift.what, [*game.field, *game.check])
                    _numbers(shift.amount)
        for gear in game.gear:
            with at("gear", gear.label):
                self.values(gear.values)
        for enemy in game.enemies:
            with at("enemy", enemy.label):
                self.values(enemy.values)
                _one_of(enemy.picture, PICTURE.findall(enemy.picture), optional=True)
                _count(gear=enemy.gear, fields=enemy.skills)
                for key in enemy.gear:
                    _one_of(key, [gear.key for gear in game.gear])
                for key, skills in enemy.skills.items():
                    _one_of(key, KEY.findall(key))
                    _count(skills=skills)
                    _numbers(*skills.values())
                    for name in skills:
                        _label(name)
        with at("turns"):
            if game.turns.order is TurnOrder.ROLL and not game.turns.initiative:
                raise Refused("design.no_initiative")
            names = vocabulary.of_sheet(game, dice=True) | vocabulary.of_party(game)
            require_formula(game.turns.initiative, names, dice_names=self.dice)

    def values(self, values: Mapping[str, Value]) -> None:
        _count(values=values)
        for key, value in values.items():
            _one_of(key.removesuffix(".max"), KEY.findall(key))
            field = self.game.field.get(key)
            if isinstance(value, int):
                _numbers(value)
            elif field and field.kind is FieldKind.DICE:
                with at("field", field.label):
                    require_formula(value, self.names[field.holder], dice_names=self.dice)
            else:
                _text(value, public=False)

    def field(self, field: Field) -> None:
        game, names = self.game, self.names[field.holder]
        _one_of(field.section, [section.key for section in game.sections], optional=True)
        _count(options=field.options, steps=field.steps)
        _parts("option", field.options, set())
        _numbers(field.minimum, field.maximum, *(option.value for option in field.options))
        _numbers(*field.steps, low=2, high=MAX_SIDES)
        if list(field.steps) != sorted(set(field.steps)):
            raise Refused("design.steps")
        if field.minimum is not None and field.maximum is not None and field.minimum > field.maximum:
            raise Refused("design.bounds")
        if field.kind is FieldKind.CHOICE and not field.options:
            raise Refused("design.no_options")
        if field.kind is FieldKind.DERIVED and not field.formula:
            raise Refused("design.no_formula")
        if field.kind is FieldKind.SKILLS and field.holder is Holder.ITEMS:
            raise Refused("design.item_skills")
        if field.kind is FieldKind.TEXT:
            _text(field.start)
        elif field.kind is FieldKind.CHOICE:
            _one_of(field.start, [option.key for option in field.options], optional=True)
        else:
            require_formula(field.start, names, dice_names=self.dice if field.kind is FieldKind.DICE else ())
        require_formula(field.formula, names, dice=False)
        require_formula(field.limit, self.names[Holder.CHARACTERS], dice=False)
        _one_of(field.overflow, [one.key for one in game.fields if one.is_changeable], optional=True)
        _one_of(field.save, game.check, optional=True)
        _one_of(field.condition, game.condition, optional=True)

    def circles(self) -> None:
        def sources(field: Field) -> list[str]:
            start = "" if field.kind in (FieldKind.TEXT, FieldKind.DICE) else field.start
            keys = [name.removesuffix(".max").rpartition(".")[2] for name in formulas.names_in(field.formula + start)]
            return [key for key in keys if key in self.game.field]

        fields = self.game.fields
        self.ordered({one.key: sources(one) for one in fields}, "design.circle")
        self.ordered({one.key: [one.overflow] if one.overflow else [] for one in fields}, "design.overflow_circle")

    def ordered(self, graph: dict[str, list[str]], code: str) -> None:
        depths: dict[str, int] = {}
        try:
            for key in TopologicalSorter(graph).static_order():
                depths[key] = max((depths[source] + 1 for source in graph[key]), default=0)
                if depths[key] > MAX_DEPTH:
                    with at("field", self.game.field[key].label):
                        raise Refused("design.too_deep", most=MAX_DEPTH)
        except CycleError as error:
            labels = [self.game.field[key].label for key in reversed(error.args[1])]
            with at("field", labels[0]):
                raise Refused(code, circle=" → ".join(labels)) from None

    def check(self, check: Check) -> None:
        game, dice = self.game, dice_names(self.game, check)
        _count(asks=check.asks, variants=check.variants, outcomes=check.outcomes)
        _one_of(check.holder, (Holder.EVERYONE, Holder.CHARACTERS, Holder.ENEMIES))
        _parts("ask", check.asks, set())
        _parts("outcome", check.outcomes, set())
        if not check.dice and (check.against or check.outcomes or check.variants):
            raise Refused("design.no_dice")
        for ask in check.asks:
            with at("ask", ask.label):
                self.ask(ask)
        before, after = vocabulary.for_check(game, check), vocabulary.for_check(game, check, thrown=True)
        figures = vocabulary.for_check(game, check, dice=False, thrown=True)
        with at("dice"):
            require_formula(check.dice, before, dice_names=dice)
            require_formula(check.watched, figures.keys() & before.keys(), dice=False)
            for variant in check.variants:
                self.comparison(variant.when, figures.keys() & before.keys())
                require_formula(variant.dice, before, dice_names=dice)
        with at("against"):
            require_formula(check.against, before, dice_names=dice)
        self.effects(check, check.effects, after, dice)
        for outcome in check.outcomes:
            with at("outcome", outcome.label):
                _count(when=outcome.when)
                for comparison in outcome.when:
                    self.comparison(comparison, figures)
                self.effects(check, outcome.effects, after, dice)

    def ask(self, ask: Ask) -> None:
        _count(options=ask.options, fields=ask.among)
        _parts("option", ask.options, set())
        _numbers(ask.default, *(option.value for option in ask.options), low=-9_999, high=9_999)
        for key in ask.among:
            _one_of(key, [one.key for one in stat_fields(self.game)])
        if ask.kind in (AskKind.STAT, AskKind.TARGET_STAT) and not ask.among:
            raise Refused("design.no_stats")
        if ask.kind is AskKind.CHOICE and not ask.options:
            raise Refused("design.no_options")

    def comparison(self, comparison: Comparison, names: Collection[str]) -> None:
        _one_of(comparison.name, names)
        require_formula(comparison.value, names, dice=False)

    def effects(self, check: Check, effects: Sequence[Effect], names: Collection[str], dice: set[str]) -> None:
        with at("effects"):
            _count(effects=effects)
            for effect in effects:
                if effect.change is SheetChange.ROLL:
                    _one_of(effect.what, self.game.check)
                elif effect.change in (SheetChange.GIVE, SheetChange.LIFT):
                    _one_of(effect.what, self.game.condition)
                else:
                    _one_of(effect.what, vocabulary.changeable(self.game, check, effect.change))
                if effect.change in WITH_AMOUNT and not effect.amount:
                    raise Refused("design.no_amount")
                require_formula(effect.amount, names, dice_names=dice)


def stat_fields(definition: Definition) -> list[Field]:
    """Those that a roller can be asked to choose among."""
    return [field for field in definition.fields if field.kind in STAT_KINDS and field.holder is not Holder.ITEMS]


def is_valid(definition: Definition) -> bool:
    try:
        validate(definition)
    except Refused:
        return False
    return True
