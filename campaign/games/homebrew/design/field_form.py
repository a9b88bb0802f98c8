"""The form of one field of the sheet, which asks only what its kind needs."""

import re
from collections.abc import Iterable
from typing import Any

from django import forms
from django.utils.translation import gettext as _

from campaign.characters.homebrew.typed_formulas import FormulaField, labelled
from campaign.core.forms import hidden, one_of, tick
from campaign.core.wording import label
from campaign.games.homebrew.design.part_form import Label, Numbers, Options, PartForm, PlainText, choice_of, number
from rules.frozen import replace
from rules.homebrew import redesign, vocabulary
from rules.homebrew.definition import METERS, USUAL_STEPS, Creation, Definition, Field, FieldKind, Holder
from rules.homebrew.vocabulary import dice_names

ON_SHEETS = (Holder.EVERYONE, Holder.CHARACTERS, Holder.ENEMIES)
BY_FORMULA = "formula"  # for a meter, beside the ways of creation
PLAIN = ("section", "text", "start", "minimum", "maximum", "steps", "options", "formula", "limit")
ON_RUNNING_OUT = ("overflow", "save", "condition", "takes_out")


def kinds_for(holder: Holder) -> list[FieldKind]:
    return [kind for kind in FieldKind if kind is not FieldKind.SKILLS or holder in ON_SHEETS]


def _names_in(typed: str) -> list[str]:
    """“Might, Wits and Heart” is three names, but with no comma “Sword and Board” is one."""
    *names, last = typed.split(",")
    names += re.split(" (?:and|y|e) ", last, maxsplit=1) if names else [last]
    return [name.strip() for name in names if name.strip()]


class FieldForm(PartForm):
    kind = "field"
    field_kind = hidden()

    def add_fields(self) -> None:
        old: Field = self.old or Field("", "", section=str(self.given.get("section", "")))
        given = self.given.get
        self.holder = next((one for one in Holder if one == given("holder") and not self.old), old.holder)
        self.chosen_kind = next((one for one in kinds_for(self.holder) if one == given("field_kind")), old.kind)
        self.initial["field_kind"] = self.chosen_kind.value
        figures = (FieldKind.NUMBER, *METERS)
        alike = self.old and (old.kind is self.chosen_kind or (old.kind in figures and self.chosen_kind in figures))
        self.starting_from = old if alike else Field(old.key, old.label, self.chosen_kind)
        self.labels = labelled(vocabulary.for_holder(self.game, self.holder))
        several = _("To add several alike, put commas between their names.")
        self.row(
            label=Label()
            if self.old or self.chosen_kind is FieldKind.TEXT
            else Label(max_length=400, help_text=several)
        )
        if self.holder in ON_SHEETS:
            sections = choice_of(_("Section"), [(one.key, one.label) for one in self.game.sections])
            self.row(section=(sections, old.section), holder=(one_of(ON_SHEETS, label=_("Who has it")), self.holder))
        else:
            self.fields["holder"], self.initial["holder"] = one_of([self.holder], widget=forms.HiddenInput), self.holder
        add_rows = {
            FieldKind.NUMBER: self._number,
            FieldKind.DIE: self._die,
            FieldKind.POOL: self._meter,
            FieldKind.TRACK: self._meter,
            FieldKind.TICK: self._tick,
            FieldKind.CHOICE: self._choice,
            FieldKind.TEXT: self._text,
            FieldKind.SKILLS: self._skills,
            FieldKind.DERIVED: self._derived,
            FieldKind.DICE: self._dice,
        }
        add_rows[self.chosen_kind](self.starting_from)
        if self.holder is Holder.ITEMS and self.chosen_kind in (FieldKind.NUMBER, FieldKind.DERIVED):
            hint = _("Fill this in for slots or weight. Each sheet then adds up its items.")
            owner = labelled(vocabulary.for_holder(self.game, Holder.CHARACTERS))
            self.row(limit=FormulaField(owner, dice=False, label=_("How much can be carried"), help_text=hint))
        self.group(_("A word of help for players"), folded=not old.text)
        self.row(text=PlainText(_("What it means")))

    def _creation(self, field: Field, *ways: Creation) -> dict[str, Any]:
        asked = one_of(ways or Creation, label=_("For a new character"))
        return {"creation": (asked, field.creation)} if self.holder in ON_SHEETS else {}

    def _start(self, field: Field, title: str, example: str = "") -> tuple[FormulaField, str]:
        return FormulaField(self.labels, label=title, example=example), field.start

    def _bounds(self, field: Field) -> None:
        self.row(minimum=(number(_("At least")), field.minimum), maximum=(number(_("At most")), field.maximum))

    def _number(self, field: Field) -> None:
        self.row(**self._creation(field), start=self._start(field, _("It starts at, or is rolled with"), "0"))
        self._bounds(field)

    def _die(self, field: Field) -> None:
        self.row(steps=(Numbers(_("Its steps, from the smallest"), mark="d"), field.steps or USUAL_STEPS))
        start = f"d{field.start}" if field.start.isdigit() else field.start
        self.row(
            **self._creation(field), start=(FormulaField(self.labels, label=_("It starts at"), example="d6"), start)
        )

    def _meter(self, field: Field) -> None:
        ways = Creation if self.holder in ON_SHEETS else ()
        own = [(way.value, label(way)) for way in ways] or [
            (Creation.TYPED.value, _("Starts at this, and can be changed"))
        ]
        how = forms.ChoiceField(
            label=_("How the maximum is set"), choices=[(BY_FORMULA, _("Always this number or formula")), *own]
        )
        by_formula = field.formula or not (field.start or field.creation is not Creation.TYPED)
        top = FormulaField(self.labels, label=_("Maximum"), example="10")
        self.row(top=(top, field.formula or field.start), how=(how, BY_FORMULA if by_formula else field.creation.value))
        if self.holder in ON_SHEETS:
            others = [
                one for one in self.game.fields if one.is_changeable and one.holder in ON_SHEETS and one is not self.old
            ]
            title = _("When it runs out") if self.chosen_kind is FieldKind.POOL else _("When it is full")
            is_first = not self.old and not any(one.is_meter for one in others)
            self.group(title, folded=not (is_first or any(getattr(field, name) for name in ON_RUNNING_OUT)))
            self.row(takes_out=(tick(_("Its holder is out of the fight")), field.takes_out or is_first))
            self.row(
                overflow=choice_of(_("Further harm goes to"), [(one.key, one.label) for one in others]),
                save=choice_of(_("And then they roll"), [(one.key, one.label) for one in self.game.checks]),
            )
            self.row(
                condition=choice_of(
                    _("They gain the condition"), [(one.key, one.label) for one in self.game.conditions]
                )
            )
        self.group(
            _("If it does not start full or empty, or goes below 0"),
            folded=not (field.minimum or (field.formula and field.start)),
        )
        begins = FormulaField(self.labels, dice=False, label=_("It starts at"))
        self.row(begins=(begins, field.start if field.formula else ""), minimum=(number(_("At least")), field.minimum))

    def _tick(self, field: Field) -> None:
        self.row(
            **self._creation(field, Creation.TYPED, Creation.FIXED),
            ticked=(tick(_("It starts ticked")), field.start == "1"),
        )

    def _choice(self, field: Field) -> None:
        options = self.old.options if self.old else ()
        self.row(options=(Options(options), options))
        self.row(**self._creation(field, Creation.TYPED, Creation.ROLLED, Creation.FIXED))

    def _text(self, field: Field) -> None:
        self.row(**self._creation(field, Creation.TYPED, Creation.FIXED))

    def _skills(self, field: Field) -> None:
        hint = _("Leave it empty if they are numbers.")
        steps = Numbers(_("If skills are dice, their steps"), mark="d", help_text=hint)
        self.row(steps=(steps, field.steps), start=self._start(field, _("A skill that is not listed counts as"), "0"))
        self._bounds(field)

    def _derived(self, field: Field) -> None:
        self.row(formula=(FormulaField(self.labels, dice=False, label=_("Formula"), required=True), field.formula))

    def _dice(self, field: Field) -> None:
        usual = FormulaField(
            self.labels, dice_names=dice_names(self.game), label=_("Unless it has its own"), example="d6"
        )
        self.row(start=(usual, field.start))

    def clean(self) -> None:
        data = self.cleaned_data
        if data.get("begins") and not (data.get("how") == BY_FORMULA and data.get("top")):
            self.add_error("begins", _("This needs a maximum that is always a number or formula."))

    def to_part(self, key: str) -> Field:
        data = self.cleaned_data
        kept = self.starting_from.start if self.chosen_kind in (FieldKind.TEXT, FieldKind.CHOICE) else ""
        field = Field(key, data["label"], self.chosen_kind, data["holder"], start=kept)
        field = replace(field, **self.cleaned("creation", *PLAIN, *ON_RUNNING_OUT))
        if self.chosen_kind is FieldKind.DIE and field.steps == USUAL_STEPS:
            field = replace(field, steps=())
        if self.chosen_kind in METERS and data["how"] == BY_FORMULA:
            return replace(field, formula=data["top"], start=data["begins"])
        if self.chosen_kind in METERS:
            return replace(field, start=data["top"], creation=Creation(data["how"]))
        if self.chosen_kind is FieldKind.TEXT and self.old:
            return replace(field, options=self.old.options)  # sheets hold their keys, and go on showing their labels
        if self.chosen_kind is FieldKind.TICK:
            return replace(field, start="1" if data["ticked"] else "")
        if self.chosen_kind is FieldKind.CHOICE and field.start not in [option.key for option in field.options]:
            return replace(field, start="")
        if field.sizes and field.creation is not Creation.ROLLED and re.fullmatch("[dD][0-9]+", field.start):
            return replace(field, start=field.start[1:])
        return field

    def namesakes(self, definition: Definition, part: Field) -> Iterable[Field]:
        return (one for one in definition.fields if (one.holder is Holder.ITEMS) == (part.holder is Holder.ITEMS))

    def new_definition(self, definition: Definition) -> Definition:
        if self.find_part(definition):
            return super().new_definition(definition)
        typed = self.cleaned_data["label"]
        for name in [typed] if self.chosen_kind is FieldKind.TEXT else _names_in(typed):
            field = replace(self.to_part(redesign.new_key(definition, self.where, name)), label=name)
            self.require_distinct(definition, field)
            definition = redesign.add_field(definition, field)
        return definition
