"""What an outcome or an action does to sheets."""

from collections.abc import Sequence
from typing import NamedTuple

from rules import expressions, meters
from rules.dice import Dice, at_least_zero
from rules.effects import Whom
from rules.frozen import replace
from rules.homebrew import belongings, editing, formulas
from rules.homebrew.attempts import Attempt
from rules.homebrew.definition import OF_GEAR, WITH_AMOUNT, Effect, Field, FieldKind, Holder, SheetChange
from rules.homebrew.figures import Figures, nearest
from rules.homebrew.state import PARTY, Table
from rules.homebrew.vocabulary import SECTION
from rules.notes import Audience, Note, Result, note
from rules.words import Refused, Text, say

RESTORABLE = (SheetChange.HARM, SheetChange.SPEND)
NEVER_NEGATIVE = (SheetChange.HARM, SheetChange.HEAL, SheetChange.SPEND)


class FollowUp(NamedTuple):
    """A check that someone must now make. If it asks for a stat and offers `stat`, that is the answer."""

    check: str
    who: str
    target: str = ""
    stat: str = ""


def any_dice(notes: Sequence[Note]) -> bool:
    """Once dice have fallen nothing may be refused, or their roller could throw again until they liked the result."""
    return any(one.roll and one.roll.dice for one in notes)


def skipped(table: Table, who: str, check_label: str, refusal: Refused) -> tuple[Note, ...]:
    """What the log says in place of a refusal that came too late."""
    return table.about(who, note("homebrew.skipped", check=check_label, problem=refusal.reason))


def _receivers(table: Table, attempt: Attempt, whom: Whom) -> list[str]:
    if whom in (Whom.USER, Whom.TARGET):
        return [attempt.target if attempt.target and whom is Whom.TARGET else attempt.who]
    if whom is Whom.OTHERS:
        return [one.id for one in table.fighters if one.id != attempt.who]
    allies, enemies = table.sides(attempt.who)
    return allies if whom is Whom.ALLIES else enemies


def require_affordable(table: Table, attempt: Attempt) -> None:
    """Refuse a check whose own costs cannot be paid, before its dice are thrown."""
    for effect in attempt.check.effects:
        if _receivers(table, attempt, effect.whom) != [attempt.who]:
            continue
        field, name = table.definition.field.get(effect.what), table.name_of(attempt.who)
        if effect.change is SheetChange.USE_UP:
            label = table.definition.gear_by_key[effect.what].label
            if not belongings.named(attempt.own.sheet, label):
                raise Refused("homebrew.lacks_item", who=name, item=label)
        elif effect.change is SheetChange.SPEND and field and attempt.own.has(field) and not field.sizes:
            cost = None if "@{roll." in effect.amount else formulas.expression(effect.amount, attempt.term)
            if cost and not cost.pools:
                meters.paid(name, attempt.own.gauge(field.key), expressions.value(cost))


def apply(
    so_far: Result[Table], attempt: Attempt, effects: Sequence[Effect], dice: Dice
) -> tuple[Result[Table], list[FollowUp]]:
    """Amounts are worked out from the sheets as they were before the check."""
    applier = _Applier(so_far, attempt, dice)
    for effect in effects:
        applier.apply(effect)
    return Result(applier.table, tuple(applier.notes)), applier.follow_ups


class _Applier:
    def __init__(self, so_far: Result[Table], attempt: Attempt, dice: Dice) -> None:
        self.table, self.notes, self.attempt, self.dice = so_far.state, list(so_far.notes), attempt, dice
        self.definition = self.table.definition
        self.follow_ups: list[FollowUp] = []

    def apply(self, effect: Effect) -> None:
        """An effect on the party's field, or on the item in use, happens once whomever it names."""
        field = None if effect.change in OF_GEAR else self.changeable_field(effect.what)
        once = field is not None and field.holder in (Holder.PARTY, Holder.ITEMS)
        for who in (self.attempt.who,) if once else _receivers(self.table, self.attempt, effect.whom):
            try:
                self.apply_to(who, effect, field)
            except Refused as refusal:
                if who == self.attempt.who and not any_dice(self.notes):
                    raise
                about = self.attempt.who if self.attempt.secret else who
                self.notes += skipped(self.table, about, self.attempt.check.label, refusal)

    def apply_to(self, who: str, effect: Effect, field: Field | None) -> None:
        if effect.change is SheetChange.ROLL:
            target = self.attempt.target if who == self.attempt.who else self.attempt.who
            self.follow_ups.append(FollowUp(effect.what, who, target))
        elif effect.change is SheetChange.GIVE:
            self.keep(editing.give(self.table, who, effect.what))
        elif effect.change is SheetChange.LIFT:
            self.keep(editing.lift(self.table, who, effect.what))
        elif effect.change is SheetChange.GAIN:
            item = belongings.item_from(self.definition.gear_by_key[effect.what], self.table.sheet_of(who))
            self.keep(belongings.gain(self.table, who, item))
        elif effect.change is SheetChange.USE_UP:
            self.keep(belongings.use_up(self.table, who, self.definition.gear_by_key[effect.what].label))
        elif effect.what.startswith(SECTION):
            self.restore_section(who, effect)
        elif (skill := self.answered(effect.what).partition(":"))[2]:
            self.change_skill(who, self.definition.field[skill[0]], skill[2], effect)
        elif field and self.figures(who).has(field):
            amount = self.amount(effect, who, field) if effect.change in WITH_AMOUNT else 0
            self.change_field(who, field, effect.change, amount)

    def keep(self, result: Result[Table]) -> None:
        self.table = result.state
        self.notes += result.notes

    def restore_section(self, who: str, effect: Effect) -> None:
        figures = self.table.figures(who)
        for field in (one for one in figures.fields if SECTION + one.section == effect.what):
            if field.is_changeable:
                self.change_field(who, field, SheetChange.RESTORE, 0)
            elif field.kind is FieldKind.SKILLS:
                for name in figures.skills(field.key):
                    self.change_skill(who, field, name, effect)

    def answered(self, what: str) -> str:
        """The stat that was chosen, if `what` names a question. Otherwise `what` itself."""
        return self.attempt.answers[what.removeprefix("ask.")] if what.startswith("ask.") else what

    def changeable_field(self, what: str) -> Field | None:
        field = self.definition.field.get(self.answered(what))
        return field if field and field.is_changeable else None

    def figures(self, who: str) -> Figures:
        """As the sheet now stands, with the item in use if they are the one who uses it and it is still there."""
        figures, used = self.table.figures(who), self.attempt.own.item
        held = (one for one in figures.sheet.items if used and who == self.attempt.who and one.key == used.key)
        return figures.of(item) if (item := next(held, None)) else figures

    def amount(self, effect: Effect, who: str, field: Field) -> int:
        """The log shows its sum if it has dice, or more than one name."""
        expression, names = formulas.expression(effect.amount, self.attempt.term), formulas.names_in(effect.amount)
        purpose = say("homebrew.amount", who=self.table.name_of(_holder(who, field)), what=field.label)
        roll = formulas.with_reason(expressions.roll(expression, self.dice, purpose))
        roll = at_least_zero(roll) if effect.change in NEVER_NEGATIVE else roll
        if roll.dice or len(names) > 1:
            self.notes.append(Note(purpose, roll, Audience.GMS if self.attempt.reveals(*names) else Audience.EVERYONE))
        return roll.total

    def change_field(self, who: str, field: Field, change: SheetChange, amount: int) -> None:
        figures = self.figures(who)
        before = figures.gauge(field.key)
        full = max(before.value, before.value if (known := figures.unharmed(field)) is None else known)
        worse = 1 if field.kind is FieldKind.TRACK else -1
        if change is SheetChange.SPEND and who == self.attempt.who and not field.sizes and not any_dice(self.notes):
            meters.paid(self.table.name_of(_holder(who, field)), before, amount)  # after dice, it takes what is left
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
        if value != before.value:
            self.store(who, field, before.value, value, full if change in RESTORABLE and not field.is_meter else None)
        if field.is_meter and moved * worse > 0:
            self.drained(who, field, before, abs(moved), by_harm=change is SheetChange.HARM)

    def drained(self, who: str, field: Field, before: meters.Gauge, amount: int, *, by_harm: bool) -> None:
        """An exhausted meter gives its condition. Only harm overflows, or calls for the save."""
        exhausted = before.drained(amount).exhausted
        if exhausted and field.condition and field.holder is not Holder.PARTY:
            self.keep(editing.give(self.table, who, field.condition))
        if by_harm and field.overflow and amount > before.left:
            if self.figures(who).has(into := self.definition.field[field.overflow]):
                self.change_field(who, into, SheetChange.HARM, amount - before.left)
            if field.save and not self.table.figures(who).is_out:
                self.follow_ups.append(FollowUp(field.save, who, stat=field.overflow))
        elif by_harm and field.save and not field.overflow and exhausted:
            self.follow_ups.append(FollowUp(field.save, who, stat=field.key))

    def change_skill(self, who: str, field: Field, name: str, effect: Effect) -> None:
        figures = self.table.figures(holder := _holder(who, field))
        if (before := figures.skills(field.key).get(name)) is None:
            return
        full = max(before, before if (known := figures.unharmed(field, name)) is None else known)
        amount = self.amount(effect, who, replace(field, label=name)) if effect.change in WITH_AMOUNT else full
        moved = amount if effect.change in (SheetChange.HEAL, SheetChange.RAISE) else -amount
        start, moved = (amount, 0) if effect.change in (SheetChange.SET, SheetChange.RESTORE) else (before, moved)
        after = nearest(field.sizes, start, moved) if field.sizes else field.bounded(start + moved)
        if after != before:
            sheet = figures.set_skill(field.key, name, after, full if effect.change in RESTORABLE else None)
            self.table = self.table.with_sheet(holder, sheet)
            self.notes += self.table.about(holder, _changed(self.table.name_of(holder), name, field, before, after))

    def store(self, who: str, field: Field, before: int, after: int, full: int | None) -> None:
        """Of a secret enemy, players learn only which way the value went."""
        holder, what = _holder(who, field), field.label
        if field.holder is Holder.ITEMS and (item := self.figures(who).item):
            self.table = self.table.with_sheet(who, belongings.set_apart(self.table.sheet_of(who), item))
            what = f"{item.name}: {field.label}"
        self.table = self.table.with_sheet(holder, self.figures(holder).write(field, field.key, after, full))
        name = self.table.name_of(holder)
        self.notes += self.table.about(holder, _changed(name, what, field, before, after))
        if self.table.is_secret(holder):
            self.notes.append(
                note("homebrew.rises" if after > before else "homebrew.falls", who=name, what=field.label)
            )


def _holder(who: str, field: Field) -> str:
    """Whose sheet has the value."""
    return PARTY if field.holder is Holder.PARTY else who


def _changed(who: Text, what: str, field: Field, before: int, after: int) -> Note:
    mark = "d" if field.sizes else ""
    return note("homebrew.changed", who=who, what=what, before=f"{mark}{before}", after=f"{mark}{after}")


def _restored(gauge: meters.Gauge) -> int:
    if gauge.kind is meters.MeterKind.TRACK:
        return max(gauge.minimum, 0)
    return gauge.value if gauge.maximum is None else max(gauge.maximum, gauge.value)
