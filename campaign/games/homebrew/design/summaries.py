"""Each part of a definition in one line, for the designer's lists."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from django.utils.text import capfirst
from django.utils.translation import gettext as _

from campaign.characters.homebrew.typed_formulas import labelled
from campaign.core.wording import word
from campaign.games.homebrew.design.effects import CheckEffects
from rules.frozen import replace
from rules.homebrew import vocabulary
from rules.homebrew.definition import (
    Ask,
    Check,
    CheckOutcome,
    Condition,
    Creation,
    Definition,
    Enemy,
    Field,
    FieldKind,
    Gear,
    Holder,
    Starting,
)
from rules.homebrew.figures import MAX
from rules.homebrew.formulas import with_labels
from rules.homebrew.redesign import Address
from rules.homebrew.sheets import Value
from rules.words import signed

FIELD_ICONS = {
    FieldKind.NUMBER: "hash",
    FieldKind.DIE: "pentagon",
    FieldKind.POOL: "heart",
    FieldKind.TRACK: "grid-2x2-check",
    FieldKind.TICK: "square-check",
    FieldKind.CHOICE: "list",
    FieldKind.TEXT: "feather",
    FieldKind.SKILLS: "list-plus",
    FieldKind.DERIVED: "sigma",
    FieldKind.DICE: "dices",
}


@dataclass(frozen=True)
class Line:
    where: Address
    label: str
    icon: str
    summary: str
    secret: bool = False


def _line(kind: str, part: Any, icon: str, *facts: Any, check: str = "") -> Line:
    summary = " · ".join(word(fact) for fact in facts if fact)
    return Line(Address(kind, part.key, check), part.label, icon, capfirst(summary))


class Summaries:
    def __init__(self, game: Definition) -> None:
        self.game = game
        self.labels = labelled(vocabulary.for_holder(game, Holder.ITEMS))

    def field(self, field: Field) -> Line:
        rolled = field.start if field.creation is Creation.ROLLED or field.is_meter else ""
        whose = field.holder if field.holder in (Holder.CHARACTERS, Holder.ENEMIES) else ""
        made = field.creation if field.creation in (Creation.ROLLED, Creation.ASSIGNED) else ""
        formula = with_labels(field.formula or rolled, self.labels)
        return _line("field", field, FIELD_ICONS[field.kind], field.kind, made, formula, whose)

    def check(self, check: Check) -> Line:
        if not check.dice:
            return _line("check", check, "sparkles", CheckEffects(self.game, check).text_of(check.effects))
        labels = labelled(vocabulary.for_check(self.game, check))
        parts = {"dice": with_labels(check.dice, labels), "against": with_labels(check.against, labels)}
        rolled = _("%(dice)s, against %(against)s") % parts if check.against else parts["dice"]
        return _line("check", check, "swords" if check.attack else "dices", rolled)

    def ask(self, check: Check, ask: Ask) -> Line:
        offered = [*(self.game.field[key].label for key in ask.among), *(option.label for option in ask.options)]
        return _line("ask", ask, "message-circle-question-mark", ", ".join(offered) or ask.kind, check=check.key)

    def outcome(self, check: Check, outcome: CheckOutcome) -> Line:
        labels = labelled(vocabulary.for_check(self.game, check, dice=False, thrown=True))
        tests = [f"{labels[one.name]} {word(one.sign)} {with_labels(one.value, labels)}" for one in outcome.when]
        effects = CheckEffects(self.game, check).text_of(outcome.effects)
        icon = {"success": "check", "failure": "x", "fumble": "skull"}.get(outcome.tone, "star")
        return _line("outcome", outcome, icon, tests or _("any other throw"), effects, check=check.key)

    def condition(self, condition: Condition) -> Line:
        named = {one.key: one.label for one in self.game.fields} | {one.key: one.label for one in self.game.checks}
        shifts = (f"{named[shift.what]} {signed(shift.amount)}" for shift in condition.shifts)
        out = _("out of the fight") if condition.takes_out else ""
        return _line("condition", condition, "activity", *shifts, out, condition.lasts)

    def _values(self, values: Mapping[str, Value]) -> Iterable[str]:
        for key, value in values.items():
            if (field := self.game.field.get(key.removesuffix(MAX))) and field.kind is not FieldKind.TEXT:
                chosen = next((option.label for option in field.options if option.key == value), "")
                yield f"{field.label} {chosen or 'd' * bool(field.sizes) + with_labels(word(value), self.labels)}"

    def gear(self, gear: Gear) -> Line:
        starting = gear.starting is not Starting.NO and gear.starting
        line = _line("gear", gear, "backpack", *self._values(gear.values), starting)
        return replace(line, secret=self.game.is_secret(gear))

    def enemy(self, enemy: Enemy) -> Line:
        carried = (gear.label for gear in self.game.gear if gear.key in enemy.gear)
        return _line("enemy", enemy, "skull", *self._values(enemy.values), *carried)
