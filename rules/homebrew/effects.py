"""What an outcome or an action does to sheets."""

from collections.abc import Sequence
from typing import NamedTuple

from rules import expressions, meters
from rules.dice import Dice, at_least_zero
from rules.effects import Whom
from rules.frozen import replace
from rules.homebrew import formulas
from rules.homebrew.attempts import Attempt, Situation
from rules.homebrew.belongings import named, packed, set_apart, with_item
from rules.homebrew.definition import OF_GEAR, Definition, Effect, Field, FieldKind, Gear, Holder, SheetChange
from rules.homebrew.figures import Figures, item_from, nearest
from rules.homebrew.sheets import set_condition
from rules.homebrew.vocabulary import SECTION
from rules.notes import Audience, Note, Result, note
from rules.words import Refused, Text, say

WITH_AMOUNT = (
    SheetChange.HARM,
    SheetChange.HEAL,
    SheetChange.SPEND,
    SheetChange.RAISE,
    SheetChange.LOWER,
    SheetChange.SET,
)
RESTORABLE = (SheetChange.HARM, SheetChange.SPEND)
NEVER_NEGATIVE = (SheetChange.HARM, SheetChange.HEAL, SheetChange.SPEND)


class Call(NamedTuple):
    """A check that someone must now make. If it asks for a stat and `stat` is among them, that one is used."""

    check: str
    who: str
    target: str = ""
    stat: str = ""


def receivers(situation: Situation, attempt: Attempt, whom: Whom) -> list[str]:
    actor = attempt.actor
    if whom in (Whom.USER, Whom.TARGET):
        return [attempt.target.id if attempt.target and whom is Whom.TARGET else actor.id]
    party, foes = list(situation.party), [one.id for one in situation.actors.values() if one.sheet.enemy]
    allies, enemies = (foes, party) if actor.sheet.enemy else (party, foes)
    others = [who for who in (*party, *foes) if who != actor.id]
    return allies if whom is Whom.ALLIES else enemies if whom is Whom.ENEMIES else others


def _gear(definition: Definition, key: str) -> Gear:
    return next(one for one in definition.gear if one.key == key)


def require_affordable(situation: Situation, attempt: Attempt) -> None:
    """A check's own costs are looked at before its dice are thrown."""
    for effect in attempt.check.effects:
        field = situation.definition.field.get(effect.what)
        own = receivers(situation, attempt, effect.whom) == [attempt.actor.id]
        if effect.change is SheetChange.USE_UP and own:
            label = _gear(situation.definition, effect.what).label
            if not named(attempt.actor.sheet, label):
                raise Refused("homebrew.lacks_item", who=attempt.actor.name, item=label)
        if field and effect.change is SheetChange.SPEND and own and attempt.own.has(field):
            cost = formulas.expression(effect.amount, attempt.term)
            if not cost.pools and "@{roll." not in effect.amount and not field.sizes:
                meters.paid(attempt.actor.name, attempt.own.gauge(field.key), expressions.value(cost))


def apply(
    start: Result[Situation], attempt: Attempt, effects: Sequence[Effect], dice: Dice
) -> tuple[Result[Situation], list[Call]]:
    """Amounts are worked out from the sheets as they were before the check."""
    run = _Run(start, attempt, dice)
    for effect in effects:
        run.effect(effect)
    return Result(run.situation, tuple(run.notes)), run.calls


class _Run:
    def __init__(self, start: Result[Situation], attempt: Attempt, dice: Dice) -> None:
        self.situation, self.notes, self.attempt, self.dice = start.state, list(start.notes), attempt, dice
        self.definition = start.state.definition
        self.calls: list[Call] = []

    def effect(self, effect: Effect) -> None:
        actor, target = self.attempt.actor.id, self.attempt.target.id if self.attempt.target else ""
        field = None if effect.change in OF_GEAR else self.field(effect.what)
        once = field is not None and field.holder in (Holder.PARTY, Holder.ITEMS)
        for who in (actor,) if once else receivers(self.situation, self.attempt, effect.whom):
            if effect.change is SheetChange.ROLL:
                self.calls.append(Call(effect.what, who, target if who == actor else actor))
            elif effect.change in (SheetChange.GIVE, SheetChange.LIFT):
                self.condition(who, effect.what, effect.change is SheetChange.GIVE)
            elif effect.change is SheetChange.GAIN:
                self.gain(who, effect.what)
            elif effect.change is SheetChange.USE_UP:
                self.use_up(who, effect.what)
            elif effect.what.startswith(SECTION):
                self.restore_section(who, effect)
            elif (skill := self.chosen(effect.what).partition(":"))[2]:
                self.skill(who, self.definition.field[skill[0]], skill[2], effect)
            elif field and self.figures(who).has(field):
                amount = self.amount(effect, who, field) if effect.change in WITH_AMOUNT else 0
                self.change(who, field, effect.change, amount)

    def gain(self, who: str, key: str) -> None:
        actor, gear = self.situation.actor(who), _gear(self.definition, key)
        try:
            self.situation = self.situation.with_sheet(who, packed(actor.sheet, item_from(gear, actor.sheet)))
        except Refused as full:  # a refusal would let the dice be thrown again
            said = Note(full.reason)
        else:
            said = note("item.added", who=actor.name, quantity=1, item=gear.label)
        self.notes.append(said.only_for(Audience.GMS) if actor.secret else said)

    def use_up(self, who: str, key: str) -> None:
        actor = self.situation.actor(who)
        if item := named(actor.sheet, _gear(self.definition, key).label):
            self.situation = self.situation.with_sheet(who, with_item(actor.sheet, replace(item, count=item.count - 1)))
            said = note("homebrew.used_up", who=actor.name, item=item.name)
            self.notes.append(said.only_for(Audience.GMS) if actor.secret else said)

    def restore_section(self, who: str, effect: Effect) -> None:
        for field in self.situation.figures(who).fields:
            if SECTION + field.section == effect.what and field.is_changeable:
                self.change(who, field, SheetChange.RESTORE, 0)
            elif SECTION + field.section == effect.what and field.kind is FieldKind.SKILLS:
                for name in self.situation.figures(who).skills(field.key):
                    self.skill(who, field, name, effect)

    def chosen(self, what: str) -> str:
        """For a question about a stat, its answer."""
        asks = (ask for ask in self.attempt.check.asks if what == f"ask.{ask.key}")
        return next((self.attempt.answers[ask.key] for ask in asks), what)

    def field(self, what: str) -> Field | None:
        field = self.definition.field.get(self.chosen(what))
        return field if field and field.is_changeable else None

    def figures(self, who: str) -> Figures:
        figures, used = self.situation.figures(who), self.attempt.own.item
        held = (one for one in figures.sheet.items if used and who == self.attempt.actor.id and one.key == used.key)
        return figures.of(item) if (item := next(held, None)) else figures

    def amount(self, effect: Effect, who: str, field: Field) -> int:
        """Its sum is shown if it has dice, or is more than one figure."""
        expression = formulas.expression(effect.amount, self.attempt.term)
        purpose = say("homebrew.amount", who=self.name(who, field), what=field.label)
        roll = formulas.with_reason(expressions.roll(expression, self.dice, purpose))
        roll = at_least_zero(roll) if effect.change in NEVER_NEGATIVE else roll
        if roll.dice or len(formulas.names_in(effect.amount)) > 1:
            secret = self.attempt.reveals(*formulas.names_in(effect.amount))
            self.notes.append(Note(purpose, roll, Audience.GMS if secret else Audience.EVERYONE))
        return roll.total

    def name(self, who: str, field: Field) -> Text:
        return say("homebrew.the_party") if field.holder is Holder.PARTY else self.situation.actor(who).name

    def condition(self, who: str, key: str, held: bool) -> None:
        actor = self.situation.actor(who)
        if (sheet := set_condition(actor.sheet, key, held)) is not actor.sheet:
            self.situation = self.situation.with_sheet(who, sheet)
            label = self.definition.condition[key].label
            self.notes.append(note("homebrew.given" if held else "homebrew.lifted", who=actor.name, condition=label))

    def change(self, who: str, field: Field, change: SheetChange, amount: int) -> None:
        figures = self.figures(who)
        before = figures.gauge(field.key)
        full = max(before.value, before.value if (known := figures.unharmed(field)) is None else known)
        worse = 1 if field.kind is FieldKind.TRACK else -1
        # Once dice have fallen nothing is refused, or they could be thrown again: a cost then takes what there is.
        if change is SheetChange.SPEND and who == self.attempt.actor.id and not (field.sizes or self.attempt.thrown):
            meters.paid(self.name(who, field), before, amount)
        moved = {
            SheetChange.HARM: worse * amount,
            SheetChange.SPEND: worse * amount,
            SheetChange.HEAL: -worse * amount,
            SheetChange.RAISE: amount,
            SheetChange.LOWER: -amount,
            SheetChange.SET: amount - before.value,
            SheetChange.RESTORE: (_restored(before) if field.is_meter else full) - before.value,
        }[change]
        if field.sizes and change in (SheetChange.SET, SheetChange.RESTORE):
            value = nearest(field.sizes, before.value + moved)
        elif field.sizes:
            value = nearest(field.sizes, before.value, moved)
        elif field.kind is FieldKind.TICK:
            value = int(before.value + moved > 0)
        else:
            value = before.moved(moved).value
        self.store(who, field, before.value, value, full if change in RESTORABLE and not field.is_meter else None)
        if not field.is_meter or moved * worse <= 0:
            return
        exhausted = replace(before, value=value).exhausted
        if exhausted and field.condition and field.holder is not Holder.PARTY:
            self.condition(who, field.condition, True)
        if change is SheetChange.HARM and field.overflow and amount > before.left:
            if figures.has(into := self.definition.field[field.overflow]):
                self.change(who, into, change, amount - before.left)
            if field.save and not self.figures(who).is_out:
                self.calls.append(Call(field.save, who, stat=field.overflow))
        elif change is SheetChange.HARM and field.save and not field.overflow and exhausted:
            self.calls.append(Call(field.save, who, stat=field.key))

    def skill(self, who: str, field: Field, name: str, effect: Effect) -> None:
        figures, actor = self.situation.figures(who), self.situation.actor(who)
        if (before := figures.skills(field.key).get(name)) is None:
            return
        full = max(before, before if (known := figures.unharmed(field, name)) is None else known)
        amount = self.amount(effect, who, replace(field, label=name)) if effect.change in WITH_AMOUNT else full
        moved = amount if effect.change in (SheetChange.HEAL, SheetChange.RAISE) else -amount
        start, moved = (amount, 0) if effect.change in (SheetChange.SET, SheetChange.RESTORE) else (before, moved)
        after = nearest(field.sizes, start, moved) if field.sizes else field.bounded(start + moved)
        if after != before:
            sheet = figures.set_skill(field.key, name, after, full if effect.change in RESTORABLE else None)
            self.situation = self.situation.with_sheet(who, sheet)
            mark = "d" if field.sizes else ""
            said = note("homebrew.changed", who=actor.name, what=name, before=f"{mark}{before}", after=f"{mark}{after}")
            self.notes.append(said.only_for(Audience.GMS) if actor.secret else said)

    def store(self, who: str, field: Field, before: int, after: int, full: int | None) -> None:
        if before == after:
            return
        if field.holder is Holder.ITEMS and (item := self.figures(who).item):
            self.situation = self.situation.with_sheet(who, set_apart(self.situation.actor(who).sheet, item))
        figures = self.figures(who)
        if field.holder is Holder.PARTY:
            shared = Figures(self.definition, self.situation.shared).write(field, field.key, after, full)
            self.situation = replace(self.situation, shared=shared)
        else:
            self.situation = self.situation.with_sheet(who, figures.write(field, field.key, after, full))
        name, mark = self.name(who, field), "d" if field.sizes else ""
        what = f"{figures.item.name}: {field.label}" if figures.item and field.holder is Holder.ITEMS else field.label
        said = note("homebrew.changed", who=name, what=what, before=f"{mark}{before}", after=f"{mark}{after}")
        if field.holder is not Holder.PARTY and self.situation.actor(who).secret:
            vague = note("homebrew.rises" if after > before else "homebrew.falls", who=name, what=field.label)
            self.notes += [said.only_for(Audience.GMS), vague]
        else:
            self.notes.append(said)


def _restored(gauge: meters.Gauge) -> int:
    if gauge.kind is meters.MeterKind.TRACK:
        return max(gauge.minimum, 0)
    return gauge.value if gauge.maximum is None else max(gauge.maximum, gauge.value)
