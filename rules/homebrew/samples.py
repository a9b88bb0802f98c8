"""A made-up character, and how a check would go for them across the range of a stat."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations, groupby

from rules.expressions import NoOdds, Pool
from rules.expressions.limits import bounds
from rules.frozen import replace
from rules.homebrew import formulas, outcomes, vocabulary
from rules.homebrew.attempts import Attempt, names_before_outcome, names_used
from rules.homebrew.belongings import enemy_sheet, with_gear
from rules.homebrew.counting import throws
from rules.homebrew.definition import AskKind, Check, Creation, Definition, Field, FieldKind, Holder, Starting
from rules.homebrew.figures import MAX
from rules.homebrew.formulas import Term
from rules.homebrew.outcomes import Case, Plan
from rules.homebrew.sheets import Sheet, Value
from rules.homebrew.state import Character, Fight, Foe, Table
from rules.words import Refused, Text, say

MOST_POINTS = 11
MOST_TOTALS = 40
AROUND = 3  # how far each way an unbounded figure is tried


def character(definition: Definition) -> Sheet:
    """With each array shared out in order, and the first gear on offer."""
    values: dict[str, Value] = {}
    for section in definition.sections:
        own = (one for one in definition.fields_of(Holder.CHARACTERS) if one.section == section.key)
        assigned = (one for one in own if one.creation is Creation.ASSIGNED)
        values |= {one.key + MAX * one.is_meter: value for one, value in zip(assigned, section.array, strict=False)}
    always = [gear for gear in definition.gear if gear.starting is Starting.ALWAYS]
    picked = [gear for gear in definition.gear if gear.starting is Starting.PICKED][: definition.picks]
    return with_gear(Sheet(values), *(*always, *picked)[:10])


@dataclass(frozen=True)
class Survey:
    """`columns` have, for each value of the name `axis`, the chance of each outcome and last of none.

    A check with no outcomes has instead the chances of its `totals`. `remark` says why the columns stop short.
    """

    axes: dict[str, Text]
    axis: str = ""
    columns: Sequence[tuple[str, Sequence[Fraction]]] = ()
    totals: Sequence[tuple[int, Fraction]] = ()
    advice: Sequence[Text] = ()
    remark: Text = ""


def _attempt(definition: Definition, check: Check) -> Attempt:
    foe = enemy_sheet(definition, definition.enemies[0]) if definition.enemies else Sheet(enemy=True)
    own, fight = Character("own", "", sheet=character(definition)), Fight("", (Foe("foe", "", foe, secret=False),))
    who, target = ("foe", "own") if check.holder is Holder.ENEMIES else ("own", "foe")
    return Attempt(Table((own,), definition, fight=fight), check, who, {}, target)


def _spread(low: int, high: int) -> list[int]:
    step = next(
        step for size in range(9) for one in (1, 2, 5) if (high - low) // (step := one * 10**size) < MOST_POINTS
    )
    return list(range(low + -low % step, high + 1, step)) or [low]


def _range(attempt: Attempt, field: Field | None, now: int) -> list[int]:
    """Between its bounds. Failing those, what it can be given, rolled as or rolled under, or else around its value."""
    low, high = now - AROUND, now + AROUND
    if field and field.kind is FieldKind.TICK:
        return [0, 1]
    if field and field.kind is FieldKind.CHOICE:
        return sorted({option.value for option in field.options})[:MOST_POINTS]
    rolled = formulas.expression(field.start if field else "", lambda name: Term("", attempt.number(name)))
    dice = rolled if rolled.pools or not attempt.check.low_is_good else attempt.plan().dice
    if dice.pools and not any(pool.explodes for pool in dice.pools):
        low, high = (int(end) for end in bounds(dice.root))
    if field and field.creation is Creation.ASSIGNED:
        array = next((one.array for one in attempt.own.definition.sections if one.key == field.section), ())
        low, high = (min(array), max(array) + 1) if array else (low, high)
    if field and field.minimum is not None and field.maximum is not None:
        return _spread(field.minimum, field.maximum)
    return _spread(field.bounded(low), field.bounded(high)) if field else _spread(low, high)


def _points(definition: Definition, attempt: Attempt, name: str) -> list[Term]:
    """The values to try for a name, each with its label."""
    ask = next((one for one in attempt.check.asks if name == f"ask.{one.key}"), None)
    if ask and ask.kind is AskKind.ADVANTAGE:
        return [Term(label, value) for label, value in (("−", -1), ("=", 0), ("+", 1))]
    if ask and ask.kind is AskKind.CHOICE:
        return [Term(str(value), value) for value in sorted({one.value for one in ask.options})[:MOST_POINTS]]
    key = (ask.among or ("",))[0] if ask else name.removesuffix(MAX).rpartition(".")[2]
    field = definition.field.get(key)
    if field and field.sizes:
        return [Term(f"d{size}", size if name.endswith(MAX) else Pool(1, size)) for size in field.sizes]
    values = [0, 1] if key in definition.condition else _range(attempt, field, attempt.number(name))
    return [Term(str(value).replace("-", "−"), value) for value in values]


def survey(definition: Definition, check: Check, axis: str = "") -> Survey:
    """Across `axis`, or the first stat that the check reads. Everything else is as the sample character has it."""
    known = vocabulary.for_check(definition, check, dice=False)
    read = [*names_before_outcome(check), *(f"ask.{one.key}" for one in check.asks if one.kind is AskKind.ADVANTAGE)]
    stats = [f"ask.{one.key}" for one in check.asks if one.kind is AskKind.STAT and f"ask.{one.key}" in read]
    axes = {name: known[name] for name in (*stats, *read) if name in known} if check.outcomes else {}
    found = Survey(axes, axis if axis in axes else next(iter(axes), ""), advice=list(_unused(check)))
    attempt, columns = _attempt(definition, check), []
    cases: list[Case] = []
    try:
        if not check.outcomes:
            return replace(found, totals=_totals(attempt.plan())) if check.dice else found
        for point in _points(definition, attempt, found.axis) if found.axis else [Term("", 0)]:
            attempt.terms[found.axis] = point
            columns.append((point.label, outcomes.shares(plan := attempt.plan())))
            cases += outcomes.cases(plan)
    except (NoOdds, Refused) as error:
        found = replace(found, remark=error.reason)
    return replace(found, columns=columns, advice=[*(_advice(check, cases) if cases else ()), *found.advice])


def _totals(plan: Plan) -> list[tuple[int, Fraction]]:
    ways: dict[int, int] = {}
    for throw, count in throws(plan.dice, ()):
        ways[throw.total] = ways.get(throw.total, 0) + count
    every = sum(ways.values())
    likeliest = sorted(ways, key=lambda total: -ways[total])[:MOST_TOTALS]
    return [(total, Fraction(ways[total], every)) for total in sorted(likeliest)]


def _unused(check: Check) -> Iterator[Text]:
    used = {*names_used(check), *(effect.what for effect in check.every_effect)}
    for ask in check.asks:
        if ask.kind is not AskKind.ADVANTAGE and f"ask.{ask.key}" not in used:
            yield say("design.unused_answer", name=ask.label)


def _runs(totals: set[int]) -> tuple[str, ...]:
    runs = [
        [total for _at, total in run] for _gap, run in groupby(enumerate(sorted(totals)), lambda one: one[1] - one[0])
    ]
    told = [f"{run[0]}…{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs[:6]]
    return (*(one.replace("-", "−") for one in told), *["…"] * (len(runs) > len(told)))


def _advice(check: Check, cases: list[Case]) -> Iterator[Text]:
    """Two outcomes overlap only if they compare the same things: a natural 20 is meant to come before a total.

    Nor is it an overlap if the first lies wholly within the second, as "at least 10" before "at least 7".
    """
    if gaps := {total for case in cases if not case.fitting for total in case.totals}:
        yield say("design.gap", totals=_runs(gaps))
    compared = [{one.name for one in outcome.when} for outcome in check.outcomes]
    for first, second in combinations(range(len(check.outcomes)), 2):
        both = {
            total for case in cases if case.fitting[:1] == (first,) and second in case.fitting for total in case.totals
        }
        apart = any(first in case.fitting and second not in case.fitting for case in cases)
        if both and apart and compared[first] == compared[second] != set():
            labels = check.outcomes[first].label, check.outcomes[second].label
            yield say("design.overlap", first=labels[0], second=labels[1], totals=_runs(both))
    for at, outcome in enumerate(check.outcomes):
        if not any(case.fitting[:1] == (at,) for case in cases):
            shadowed = any(at in case.fitting for case in cases)
            yield say("design.shadowed" if shadowed else "design.never", name=outcome.label)
