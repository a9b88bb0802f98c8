"""Someone about to make a check: what they are asked, and what its formulas' names then stand for."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from rules.expressions import Expression, Pool, limits
from rules.expressions.tree import Applied, Chain, Keep, Node, Number
from rules.frozen import replace
from rules.homebrew import facts, formulas
from rules.homebrew.definition import (
    OF_GEAR,
    STAT_ASKS,
    Ask,
    AskKind,
    Check,
    Definition,
    Field,
    FieldKind,
    Formula,
    Holder,
)
from rules.homebrew.facts import FACTS, NEED_TARGET, Throw
from rules.homebrew.figures import MAX
from rules.homebrew.formulas import NOTHING, Term
from rules.homebrew.limits import MAX_ANSWER
from rules.homebrew.outcomes import ROLL, Plan, holds, names_compared
from rules.homebrew.sheets import Item, Sheet
from rules.homebrew.state import Table
from rules.words import Refused, Text, require_range, say

ITEM = "item"  # the key of the question of which item is used
TARGET = "target."
ADVANTAGES = {"-1": say("homebrew.disadvantage"), "0": say("homebrew.no_advantage"), "1": say("homebrew.advantage")}


@dataclass(frozen=True)
class Question:
    """Its answer is one of its `options`' values, or a whole number if its kind is `NUMBER`."""

    key: str
    label: Text
    kind: AskKind
    options: tuple[tuple[str, Text], ...] = ()
    default: str = ""


def names_before_outcome(check: Check) -> Iterator[str]:
    """The names that decide its outcome, and so its odds."""
    for formula in (check.dice, check.against, check.watched, *(variant.dice for variant in check.variants)):
        yield from formulas.names_in(formula)
    yield from names_compared(*(variant.when for variant in check.variants))
    yield from names_compared(*(one for outcome in check.outcomes for one in outcome.when))


def names_used(check: Check) -> Iterator[str]:
    yield from names_before_outcome(check)
    for effect in check.every_effect:
        yield from formulas.names_in(effect.amount)


def needs_target(check: Check) -> bool:
    return (
        check.aimed
        or check.attack
        or any(ask.kind is AskKind.TARGET_STAT for ask in check.asks)
        or any(name.startswith(TARGET) for name in names_used(check))
    )


def item_fields(definition: Definition, check: Check) -> list[str]:
    """The keys of the items' fields that the check reads or changes. If there are any, it asks for an item."""
    named = [name.split(".")[1] for name in names_used(check) if name.startswith("item.")]
    used = {*named, *(effect.what for effect in check.every_effect if effect.change not in OF_GEAR)}
    return [one.key for one in definition.fields_of(Holder.ITEMS) if one.key in used]


def _stats(definition: Definition, ask: Ask, sheet: Sheet | None) -> Iterator[tuple[str, Text]]:
    for key in ask.among:
        if (one := definition.field[key]).kind is not FieldKind.SKILLS:
            yield key, one.label
            continue
        yield from ((f"{key}:{name}", name) for name in (sheet.skills.get(key, ()) if sheet else ()))
        yield f"{key}:", say("homebrew.untrained", skills=one.label)


def _serves(item: Item, fields: list[Field]) -> bool:
    """Whether the item has a value in any of these fields, either its own or the field's default."""
    return any(item.values.get(one.key, item.values.get(one.key + MAX, one.start or one.formula)) for one in fields)


def questions(
    definition: Definition, check: Check, sheet: Sheet | None, target_sheet: Sheet | None = None
) -> list[Question]:
    """Without a sheet, its skills and items are not offered."""
    found = []
    if keys := item_fields(definition, check):
        fields = [definition.field[key] for key in keys]
        items = sorted(sheet.items if sheet else (), key=lambda item: not item.equipped)
        fit: list[tuple[str, Text]] = [(item.key, item.name) for item in items if _serves(item, fields)]
        options = (*fit, ("", say("homebrew.no_item")))
        found.append(Question(ITEM, say("homebrew.with_item"), AskKind.CHOICE, options, options[0][0]))
    for ask in check.asks:
        if ask.kind is AskKind.NUMBER:
            found.append(Question(ask.key, ask.label, ask.kind, default=str(ask.default)))
        elif ask.kind is AskKind.ADVANTAGE:
            found.append(Question(ask.key, ask.label, ask.kind, tuple(ADVANTAGES.items()), "0"))
        else:
            own = tuple((option.key, option.label) for option in ask.options)
            whose = sheet if ask.kind is AskKind.STAT else target_sheet
            options = own if ask.kind is AskKind.CHOICE else tuple(_stats(definition, ask, whose))
            # A skill is never added unless it is chosen.
            plain = next(value for value, _label in options if not value.partition(":")[2])
            usual = next((one.key for one in ask.options if one.value == ask.default), plain)
            found.append(Question(ask.key, ask.label, ask.kind, options, usual))
    return found


class Attempt:
    """`who` makes the check, and `target` is empty if it is aimed at nobody.

    `answers` are by each question's key, and one that is left out takes its default.
    """

    def __init__(self, table: Table, check: Check, who: str, answers: Mapping[str, str], target: str = "") -> None:
        self.check, self.who, self.target = check, who, target
        self.own, self.theirs = table.figures(who), table.figures(target) if target else None
        self.secret, self.target_secret = table.is_secret(who), table.is_secret(target)
        self.thrown: tuple[Throw, Throw, int] | None = None  # ours, the opposing one, and the watched face
        asked = questions(table.definition, check, self.own.sheet, self.theirs.sheet if self.theirs else None)
        self.answers = {one.key: answers.get(one.key, one.default) or _blank(one) for one in asked}
        if key := self.answers.get(ITEM):
            if (item := next((item for item in self.own.sheet.items if item.key == key), None)) is None:
                raise Refused("homebrew.gone", about=ITEM)
            self.own = self.own.of(item)
        self.terms = {f"ask.{ask.key}": self._answer(ask, self.answers[ask.key]) for ask in check.asks}

    def _answer(self, ask: Ask, answer: str) -> Term:
        if ask.kind is AskKind.NUMBER:
            if not formulas.WHOLE.fullmatch(answer := answer.removeprefix("+")):
                raise Refused("homebrew.not_number", about=ask.key, what=ask.label)
            require_range(int(answer), -MAX_ANSWER, MAX_ANSWER, about=ask.key)
            return Term(ask.label, int(answer))
        if ask.kind is AskKind.ADVANTAGE and answer in ADVANTAGES:
            return Term(ask.label, int(answer))
        key, is_skill, skill = answer.partition(":")
        if ask.kind in STAT_ASKS and key in ask.among and bool(is_skill) == self._is_skills(key):
            if (figures := self.own if ask.kind is AskKind.STAT else self.theirs) is None:
                return NOTHING
            return figures.skill(key, skill[:60]) if is_skill else figures.term(key)
        if option := next((one for one in ask.options if one.key == answer), None):
            return Term(option.label, option.value)
        raise Refused("homebrew.gone", about=ask.key)

    def _is_skills(self, key: str) -> bool:
        return self.own.definition.field[key].kind is FieldKind.SKILLS

    def term(self, name: str) -> Term:
        if name in self.terms:
            return self.terms[name]
        if name.startswith(ROLL):
            if self.thrown is None or name not in FACTS:
                return NOTHING
            return Term(self.check.label, facts.read(FACTS[name], *self.thrown))
        if not name.startswith(TARGET):
            return self.own.term(name)
        found = self.theirs.term(name.removeprefix(TARGET)) if self.theirs else NOTHING
        return Term(found.label, formulas.prefixed(found.value, TARGET)) if isinstance(found.value, str) else found

    def number(self, name: str) -> int:
        return formulas.figure(self.term(name))

    def reveals(self, *names: str) -> bool:
        """Whether these names' values would give away a secret sheet's."""
        if self.secret or not self.target_secret:
            return self.secret
        theirs = {f"ask.{ask.key}" for ask in self.check.asks if ask.kind is AskKind.TARGET_STAT}
        about_throw = [FACTS[name] for name in names if name in FACTS]
        rolled = self.formula * bool(about_throw) + self.check.against * any(one in NEED_TARGET for one in about_throw)
        return any(name.startswith(TARGET) or name in theirs for name in (*names, *formulas.names_in(rolled)))

    @property
    def formula(self) -> Formula:
        return next((one.dice for one in self.check.variants if holds(one.when, self.number)), self.check.dice)

    @property
    def advantage(self) -> int:
        return sum(self.number(f"ask.{ask.key}") for ask in self.check.asks if ask.kind is AskKind.ADVANTAGE)

    def plan(self) -> Plan:
        dice = formulas.expression(self.formula, self.term)
        if self.advantage and dice.pools:
            dice = replace(dice, root=_swapped(dice.root, dice.pools[0], self._advantaged(dice.pools[0])))
            limits.check(dice)
        if shifts := self.own.shifts(self.check.key):
            added = tuple(("+", Number(amount, label)) for amount, label in shifts)
            dice = Expression(Chain(dice.root, added), dice.notation)
        return Plan.of(self.check, dice, formulas.expression(self.check.against, self.term), self.number)

    def _advantaged(self, pool: Pool) -> Pool:
        """Dice that are counted gain or lose one. Of any others, one more is thrown and as many as before are kept."""
        if pool.successes is not None and not pool.keep:
            return replace(pool, count=max(pool.count + self.advantage, 1))
        highest = (self.advantage > 0) != self.check.low_is_good
        ranks = pool.keep.ranks(pool.count) if pool.keep else range(pool.count)
        if len(ranks) < pool.count and (ranks.start > 0) != highest:
            return replace(pool, count=pool.count - 1, keep=Keep(len(ranks), not highest))
        keep = Keep(len(ranks), highest)
        return replace(pool, count=pool.count + abs(self.advantage), keep=keep, compounds=bool(pool.explodes))

    @property
    def title(self) -> Text:
        """The check's label, with the stats, options and item that were chosen. Choosing no skill adds nothing."""
        asks = (ask for ask in self.check.asks if ask.kind in (AskKind.STAT, AskKind.CHOICE))
        parts: list[Text] = [
            self.terms[f"ask.{ask.key}"].label for ask in asks if not self.answers[ask.key].endswith(":")
        ]
        parts += [self.own.item.name] if self.own.item else []
        parts += [ADVANTAGES["1" if self.advantage > 0 else "-1"]] if self.advantage else []
        named = tuple(filter(None, parts))
        return say("homebrew.check_with", check=self.check.label, parts=named) if named else self.check.label


def _blank(question: Question) -> str:
    """What an empty answer means."""
    return "" if question.key == ITEM else "0" if question.kind is AskKind.NUMBER else question.default


def _swapped(node: Node, old: Pool, new: Pool) -> Node:
    if isinstance(node, Chain):
        return Chain(
            _swapped(node.first, old, new), tuple((sign, _swapped(part, old, new)) for sign, part in node.rest)
        )
    if isinstance(node, Applied):
        return Applied(node.function, _swapped(node.operand, old, new))
    return new if node is old else node
