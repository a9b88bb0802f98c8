"""Whether a definition can be played. It is checked when it changes or is imported, so that playing it never fails."""

from collections.abc import Collection, Mapping, Sequence
from graphlib import CycleError, TopologicalSorter

from rules.expressions.limits import MAX_SIDES
from rules.homebrew import formulas, vocabulary
from rules.homebrew.definition import (
    OF_GEAR,
    PIECE_ID,
    STAT_ASKS,
    WITH_AMOUNT,
    Ask,
    AskKind,
    Check,
    Comparison,
    Definition,
    Effect,
    Field,
    FieldKind,
    Holder,
    SheetChange,
    TurnOrder,
)
from rules.homebrew.limits import (
    KEY,
    MAX_ANSWER,
    MAX_DEPTH,
    MOST,
    PICTURE,
    at,
    require_few,
    require_formula,
    require_keys,
    require_known,
    require_label,
    require_text,
    require_within,
)
from rules.homebrew.sheets import Value
from rules.words import Refused


def validate(definition: Definition) -> None:
    """Raises `Fault` at the first problem."""
    with at("game"):
        require_known(definition.id, [PIECE_ID])
        require_label(definition.name or "-")
        require_text(definition.text)
        require_few(**{name: getattr(definition, name) for name in MOST if hasattr(definition, name)})
        require_within(definition.picks, low=0, high=MOST["gear"])
    shared: set[str] = set()
    require_keys("field", (*definition.fields, *definition.retired), shared)
    require_keys("check", definition.checks, shared)
    require_keys("condition", definition.conditions, shared)
    for place, parts in (("section", definition.sections), ("gear", definition.gear), ("enemy", definition.enemies)):
        require_keys(place, parts, set())
    _Validator(definition).everything()


class _Validator:
    def __init__(self, definition: Definition) -> None:
        self.game, self.dice = definition, vocabulary.dice_names(definition)
        self.names = {holder: vocabulary.for_holder(definition, holder) for holder in Holder}

    def everything(self) -> None:
        game = self.game
        for section in game.sections:
            with at("section", section.label):
                require_few(array=section.array)
                require_within(*section.array, section.points)
        for field in game.fields:
            with at("field", field.label):
                self.field(field)
        self.circles()
        for check in game.checks:
            with at("check", check.label):
                self.check(check)
        for condition in game.conditions:
            with at("condition", condition.label):
                require_few(shifts=condition.shifts)
                for shift in condition.shifts:
                    require_known(shift.what, [*game.field, *game.check])
                    require_within(shift.amount)
        for gear in game.gear:
            with at("gear", gear.label):
                self.values(gear.values, public=True)
        for enemy in game.enemies:
            with at("enemy", enemy.label):
                self.values(enemy.values, public=False)
                require_known(enemy.picture, PICTURE.findall(enemy.picture), optional=True)
                require_few(gear=enemy.gear, fields=enemy.skills)
                for key in enemy.gear:
                    require_known(key, game.gear_by_key)
                for key, skills in enemy.skills.items():
                    require_known(key, KEY.findall(key))
                    require_few(skills=skills)
                    require_within(*skills.values())
                    for name in skills:
                        require_label(name)
        with at("turns"):
            if game.turns.order is TurnOrder.ROLL and not game.turns.initiative:
                raise Refused("design.no_initiative")
            names = vocabulary.of_sheet(game, dice=True) | vocabulary.of_party(game)
            require_formula(game.turns.initiative, names, dice_names=self.dice)

    def values(self, values: Mapping[str, Value], *, public: bool) -> None:
        require_few(values=values)
        for key, value in values.items():
            require_known(key.removesuffix(".max"), KEY.findall(key))
            field = self.game.field.get(key)
            if isinstance(value, int):
                require_within(value)
            elif field and field.kind is FieldKind.DICE:
                with at("field", field.label):
                    require_formula(value, self.names[field.holder], dice_names=self.dice)
            else:
                require_text(value, public=public)

    def field(self, field: Field) -> None:
        game, names = self.game, self.names[field.holder]
        require_known(field.section, [section.key for section in game.sections], optional=True)
        require_few(options=field.options, steps=field.steps)
        require_keys("option", field.options, set())
        require_within(field.minimum, field.maximum, *(option.value for option in field.options))
        require_within(*field.steps, low=2, high=MAX_SIDES)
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
            require_text(field.start)
        elif field.kind is FieldKind.CHOICE:
            require_known(field.start, [option.key for option in field.options], optional=True)
        else:
            require_formula(field.start, names, dice_names=self.dice if field.kind is FieldKind.DICE else ())
        require_formula(field.formula, names, dice=False)
        require_formula(field.limit, self.names[Holder.CHARACTERS], dice=False)
        require_known(field.overflow, [one.key for one in game.fields if one.is_changeable], optional=True)
        require_known(field.save, game.check, optional=True)
        require_known(field.condition, game.condition, optional=True)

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
        game, dice = self.game, vocabulary.dice_names(self.game, check)
        require_few(asks=check.asks, variants=check.variants, outcomes=check.outcomes)
        require_known(check.holder, (Holder.EVERYONE, Holder.CHARACTERS, Holder.ENEMIES))
        require_keys("ask", check.asks, set())
        require_keys("outcome", check.outcomes, set())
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
                require_few(when=outcome.when)
                for comparison in outcome.when:
                    self.comparison(comparison, figures)
                self.effects(check, outcome.effects, after, dice)

    def ask(self, ask: Ask) -> None:
        require_few(options=ask.options, fields=ask.among)
        require_keys("option", ask.options, set())
        require_within(ask.default, *(option.value for option in ask.options), low=-MAX_ANSWER, high=MAX_ANSWER)
        for key in ask.among:
            require_known(key, [one.key for one in vocabulary.stat_fields(self.game)])
        if ask.kind in STAT_ASKS and not ask.among:
            raise Refused("design.no_stats")
        if ask.kind is AskKind.CHOICE and not ask.options:
            raise Refused("design.no_options")

    def comparison(self, comparison: Comparison, names: Collection[str]) -> None:
        require_known(comparison.name, names)
        require_formula(comparison.value, names, dice=False)

    def effects(self, check: Check, effects: Sequence[Effect], names: Collection[str], dice: set[str]) -> None:
        with at("effects"):
            require_few(effects=effects)
            for effect in effects:
                if effect.change is SheetChange.ROLL:
                    require_known(effect.what, self.game.check)
                elif effect.change in OF_GEAR:
                    require_known(effect.what, self.game.gear_by_key)
                elif effect.change in (SheetChange.GIVE, SheetChange.LIFT):
                    require_known(effect.what, self.game.condition)
                else:
                    require_known(effect.what, vocabulary.changeable(self.game, check, effect.change))
                if effect.change in WITH_AMOUNT and not effect.amount:
                    raise Refused("design.no_amount")
                require_formula(effect.amount, names, dice_names=dice)


def is_valid(definition: Definition) -> bool:
    try:
        validate(definition)
    except Refused:
        return False
    return True
