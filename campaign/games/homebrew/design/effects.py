"""A check's effects as sentences, for the shared pickers."""

import re
from collections.abc import Mapping

from django.utils.translation import gettext_lazy as _

from campaign.characters.homebrew.typed_formulas import labelled, read
from campaign.core import store
from campaign.core.effects.language import QUOTES, Clause, EffectLanguage, Part, What, plain
from campaign.core.models import Campaign
from rules.effects import Whom
from rules.homebrew import vocabulary
from rules.homebrew.definition import WITH_AMOUNT, Check, Definition, Effect, SheetChange
from rules.homebrew.formulas import with_labels
from rules.homebrew.limits import MOST
from rules.homebrew.vocabulary import dice_names
from rules.words import Phrase, Text, say, term

TITLES = {
    SheetChange.HARM: _("Harm: lose points, fill a track or step a die down"),
    SheetChange.HEAL: _("Mend: the reverse of harm"),
    SheetChange.RESTORE: _("Restore in full"),
    SheetChange.SPEND: _("Spend, if there is enough"),
    SheetChange.RAISE: _("Add to a figure"),
    SheetChange.LOWER: _("Take from a figure"),
    SheetChange.SET: _("Set a figure"),
    SheetChange.GIVE: _("Give a condition"),
    SheetChange.LIFT: _("Lift a condition"),
    SheetChange.GAIN: _("Gain an item"),
    SheetChange.USE_UP: _("Use up an item"),
    SheetChange.ROLL: _("Make another roll"),
}


def _quotable(labels: Mapping[str, Text]) -> dict[str, str]:
    """Without the quotes and semicolons that would end a name inside a sentence."""
    spelt = labelled(labels)
    return labelled({key: re.sub(f"[{QUOTES};]", "'", text) for key, text in spelt.items()})


class _Quoted(What):
    """A GM's labels and formulas go in quotes, so that neither is taken for a word of the sentence."""

    def phrase(self, subject: str, amount: str) -> Phrase:
        name = f"“{self.subjects[subject]}”" if subject in self.subjects else ""
        return say(self.code, subject=name, amount=amount if re.fullmatch(r"[-+d0-9]*", amount) else f"“{amount}”")


def _what(change: SheetChange, subjects: dict[str, str]) -> What:
    quoted = {plain(f"“{text}”"): key for key, text in subjects.items()}
    amount = "1" if change in WITH_AMOUNT else ""
    return _Quoted(change.value, TITLES[change], term(change).code, subjects, amount=amount, also=quoted)


class CheckEffects(EffectLanguage[Effect]):
    whoms = (Whom.TARGET, Whom.USER, Whom.ALLIES, Whom.ENEMIES, Whom.OTHERS)
    most = MOST["effects"]

    def __init__(self, definition: Definition, check: Check) -> None:
        self.key = check.key
        self.labels = _quotable(vocabulary.for_check(definition, check, thrown=True))
        self.dice = dice_names(definition, check)
        conditions = _quotable({one.key: one.label for one in definition.conditions})
        rolls = _quotable({one.key: one.label for one in definition.checks})
        named = {SheetChange.GIVE: conditions, SheetChange.LIFT: conditions, SheetChange.ROLL: rolls}
        named[SheetChange.GAIN] = named[SheetChange.USE_UP] = _quotable(
            {one.key: one.label for one in definition.gear if not definition.is_secret(one)}
        )
        subjects = {
            one: named[one] if one in named else _quotable(vocabulary.changeable(definition, check, one))
            for one in TITLES
        }
        self.whats = [_what(change, own) for change, own in subjects.items() if own]

    def build(self, clause: Clause, part: str) -> Effect | None:
        amount = read(clause.what.amount.strip(QUOTES), self.labels, dice_names=self.dice)
        return Effect(SheetChange(clause.what.key), clause.what.subject, amount, clause.whom)

    def describe(self, effect: Effect) -> Clause:
        return Clause(Part(effect.change.value, effect.what, with_labels(effect.amount, self.labels)), whom=effect.whom)


def language_of(campaign: Campaign, key: str) -> CheckEffects:
    """`key` is that of the check whose effects they are."""
    definition: Definition = store.load(campaign).definition
    return CheckEffects(definition, definition.check.get(key, Check("", "")))
