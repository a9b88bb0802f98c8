"""The forms of a roll or an action, of its questions and of its outcomes."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.utils.translation import gettext as _

from campaign.characters.homebrew.typed_formulas import FormulaField, labelled
from campaign.core.effects.fields import EffectsField
from campaign.core.forms import hidden, one_of, tick
from campaign.games.homebrew.design.effects import CheckEffects
from campaign.games.homebrew.design.field_form import ON_SHEETS
from campaign.games.homebrew.design.name_picker import grouped
from campaign.games.homebrew.design.part_form import Label, Options, PartForm, PlainText, choice_of, number
from rules.dice import Outcome
from rules.frozen import replace
from rules.homebrew import vocabulary
from rules.homebrew.attempts import needs_target
from rules.homebrew.definition import STAT_ASKS, Ask, AskKind, Check, CheckOutcome, Comparison, Holder, Sign, Variant
from rules.homebrew.limits import MAX_ANSWER, MOST
from rules.homebrew.vocabulary import dice_names, stat_fields

TONES = (Outcome.CRITICAL, Outcome.SUCCESS, Outcome.FAILURE, Outcome.FUMBLE)


class _OfCheck(PartForm):
    @property
    def check(self) -> Check:
        return self.game.check.get(self.where.check or self.where.key, Check("", ""))

    def effects(self, title: str) -> None:
        hint = "" if needs_target(self.check) else _("This is aimed at nobody, so the target is whoever makes it.")
        language = CheckEffects(self.game, self.check)
        self.row(effects=EffectsField(language, label=title, help_text=hint, can_preview=False))

    def comparison(self, name: str, title: str, labels: Mapping[str, str], old: Comparison | None) -> None:
        fields = {
            name: (choice_of(title, grouped(labels)), old.name if old else ""),
            f"{name}_sign": (one_of(Sign, label=_("Comparison")), old.sign if old else Sign.AT_LEAST),
            f"{name}_value": (FormulaField(labels, dice=False, label=_("Number or formula")), old.value if old else ""),
        }
        self.row(**fields)

    def compared(self, name: str) -> Comparison | None:
        data = self.cleaned_data
        return Comparison(data[name], data[f"{name}_sign"], data[f"{name}_value"]) if data.get(name) else None

    def clean(self) -> None:
        data = self.cleaned_data
        for name in [name.removesuffix("_sign") for name in self.fields if name.endswith("_sign")]:
            if data.get(name) and data.get(f"{name}_value") == "":
                self.add_error(f"{name}_value", _("Say what it is compared with."))
            if data.get(name) and data.get(f"{name}_dice") == "":
                self.add_error(f"{name}_dice", _("Say what is rolled then."))


class CheckForm(_OfCheck):
    kind = "check"

    def add_fields(self) -> None:
        check = self.check
        labels, dice = labelled(vocabulary.for_check(self.game, check)), dice_names(self.game, check)
        self.row(label=Label())
        hint = _("Such as 2d6 + a stat. With no dice, it is an action.")
        self.row(dice=FormulaField(labels, dice_names=dice, label=_("What is rolled"), help_text=hint))
        hint = _("A number to reach or stay under, or an opposing roll. It can be left empty.")
        self.row(against=FormulaField(labels, dice_names=dice, label=_("What it is rolled against"), help_text=hint))
        if check.effects or not check.outcomes:
            self.effects(_("What it always does"))
        self.group(_("Who makes it, and when"), folded=True)
        self.row(text=PlainText(_("What players are told about it")))
        self.row(holder=(one_of(ON_SHEETS, label=_("Who can make it")), check.holder))
        self.row(attack=tick(_("It is an attack, offered on the board")))
        self.row(aimed=tick(_("It is aimed at someone")))
        self.row(low_is_good=tick(_("Low rolls are the good ones")))
        if "effects" not in self.fields:
            self.group(_("Costs, and other things that it always does"), folded=True)
            self.effects(_("Effects"))
        figures = labelled(vocabulary.for_check(self.game, check, dice=False))
        self.group(_("A special face"), folded=not check.watched)
        hint = _("Outcomes can always ask about ones, top faces and doubles. Name any other face here.")
        self.row(watched=FormulaField(figures, dice=False, label=_("Number or formula"), help_text=hint))
        self.group(_("Other dice in some cases"), folded=not check.variants)
        for at, variant in enumerate((*check.variants, None)[: MOST["variants"]]):
            self.comparison(f"case{at}", _("When"), figures, variant.when if variant else None)
            instead = FormulaField(labels, dice_names=dice, label=_("Roll instead"))
            self.row(**{f"case{at}_dice": (instead, variant.dice if variant else "")})

    def fingerprint(self, part: Check | None) -> str:
        """Its questions and outcomes have forms of their own."""
        return super().fingerprint(part and replace(part, asks=(), outcomes=()))

    def to_part(self, key: str) -> Check:
        cases = [
            (self.compared(f"case{at}"), self.cleaned_data.get(f"case{at}_dice", "")) for at in range(MOST["variants"])
        ]
        own = self.cleaned(
            "label", "text", "dice", "against", "watched", "effects", "holder", "attack", "aimed", "low_is_good"
        )
        return replace(self.check, key=key, variants=tuple(Variant(when, dice) for when, dice in cases if when), **own)

    def destination(self, new_id: str) -> str:
        """A new one's own page has its questions and outcomes still to add."""
        is_new = self.old is None and self.saved_key
        return self.list_url(replace(self.where, check=self.saved_key) if is_new else self.where)


class OutcomeForm(_OfCheck):
    kind = "outcome"

    def add_fields(self) -> None:
        old: CheckOutcome = self.old or CheckOutcome("", "", (Comparison("roll.total", Sign.AT_LEAST, ""),))
        tones = TONES if old.tone in TONES else (*TONES, old.tone)
        self.row(label=Label(), tone=(one_of(tones, label=_("It counts as")), old.tone))
        hint = _("With nothing chosen, it takes every throw that no earlier outcome has taken.")
        self.group(_("When it happens"), hint=hint)
        labels = labelled(vocabulary.for_check(self.game, self.check, dice=False, thrown=True))
        for at in range(MOST["when"]):
            if at == max(len(old.when), 2):
                self.group(_("More comparisons"), folded=True)
            self.comparison(f"when{at}", _("And when") if at else _("When"), labels, (*old.when[at:], None)[0])
        self.group()
        self.row(text=PlainText(_("What the table is told")))
        self.effects(_("What it does"))

    def to_part(self, key: str) -> CheckOutcome:
        when = tuple(filter(None, (self.compared(f"when{at}") for at in range(MOST["when"]))))
        return CheckOutcome(key, when=when, **self.cleaned("label", "tone", "text", "effects"))


class AskForm(_OfCheck):
    kind = "ask"
    ask_kind = hidden()

    def add_fields(self) -> None:
        old: Ask = self.old or Ask("", "")
        self.chosen_kind = next((one for one in AskKind if one == self.given.get("ask_kind")), old.kind)
        self.initial["ask_kind"] = self.chosen_kind.value
        usual = {AskKind.STAT: _("Stat"), AskKind.NUMBER: _("Modifier"), AskKind.ADVANTAGE: _("Advantage")}
        hint = _("One die more is thrown, and the best or the worst are kept. Dice that are counted gain or lose one.")
        hint = hint if self.chosen_kind is AskKind.ADVANTAGE else _("In formulas, this name stands for the answer.")
        self.row(label=(Label(help_text=hint), old.label or usual.get(self.chosen_kind, "")))
        if self.chosen_kind in STAT_ASKS:
            theirs = (
                Holder.ENEMIES if self.chosen_kind is AskKind.STAT and self.check.holder is Holder.CHARACTERS else None
            )
            choices = [
                (one.key, one.label)
                for one in stat_fields(self.game)
                if one.holder is not theirs or one.key in old.among
            ]
            self.row(
                among=forms.MultipleChoiceField(
                    label=_("To choose from"), choices=choices, widget=forms.CheckboxSelectMultiple
                )
            )
        if self.chosen_kind is AskKind.CHOICE:
            self.row(options=(Options(old.options), old.options))
        if self.chosen_kind in (AskKind.CHOICE, AskKind.NUMBER):
            self.row(default=number(_("Its usual value"), min_value=-MAX_ANSWER, max_value=MAX_ANSWER))

    def to_part(self, key: str) -> Ask:
        data: dict[str, Any] = self.cleaned_data
        among, options = tuple(data.get("among", ())), data.get("options", ())
        return Ask(key, data["label"], self.chosen_kind, among, options, data.get("default") or 0)
