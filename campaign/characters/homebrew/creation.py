"""The form that makes a character, in the sections of the game's own sheet."""

from collections.abc import Sequence
from typing import Any

from django import forms
from django.utils.html import escape
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from campaign.characters import texts
from campaign.characters.commands import NewCharacterForm
from campaign.characters.homebrew import display
from campaign.characters.homebrew.fields import PREFIX, definition_of, value_field
from campaign.core.commands import Play
from campaign.core.forms import lazy_label
from campaign.core.runner import Invalid
from campaign.prose.forms import DocumentForm
from rules.homebrew import creation, readable
from rules.homebrew.belongings import item_from
from rules.homebrew.definition import Creation, Field, FieldKind, Section, Starting
from rules.homebrew.figures import Figures
from rules.homebrew.sheets import Sheet
from rules.homebrew.state import Character, Table
from rules.notes import Result
from rules.words import Refused, Text, say

UNASKED = (Creation.FIXED, Creation.ROLLED)


class Create(NewCharacterForm, DocumentForm):
    name = texts.NAME
    about = texts.ABOUT
    gear = forms.MultipleChoiceField(label=gettext_lazy("Gear"), required=False, widget=forms.CheckboxSelectMultiple)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.definition = definition = definition_of(self.campaign)
        self.methods = creation.methods(definition)
        self.asked = {PREFIX + creation.key_of(field): field for field, method in self.methods if method not in UNASKED}
        self.gear_choices = [gear for gear in definition.gear if gear.starting is Starting.PICKED and definition.picks]
        self.fields["gear"].choices = [(gear.key, gear.label) for gear in self.gear_choices]  # type: ignore[attr-defined]
        arrays, blank = {one.key: list(one.array) for one in definition.sections}, Figures(definition, Sheet())
        for name, field in self.asked.items():
            if (field, Creation.ASSIGNED) in self.methods:
                self.fields[name] = self._shared_out(field)
                self.initial[name] = next(iter(left := arrays[field.section]), None)
                del left[:1]
            else:
                self.fields[name] = value_field(definition, field)
                if field.kind is not FieldKind.SKILLS and (field.start or not field.is_meter):
                    self.initial[name] = blank.base(creation.key_of(field))
            if field.is_meter:
                self.fields[name].label = lazy_label(say("field.maximum", name=field.label))
            self.fields[name].help_text = escape(field.text)
            if field.kind is FieldKind.SKILLS:
                example = _("Climb") + (f" d{field.sizes[0]}" if field.sizes else " 2")
                self.fields[name].widget.attrs["placeholder"] = example

    def _shared_out(self, field: Field) -> forms.Field:
        array = next(section.array for section in self.definition.sections if section.key == field.section)
        choices = [(value, f"d{value}" if field.sizes else value) for value in dict.fromkeys(array)]
        return forms.TypedChoiceField(label=field.label, choices=choices, coerce=int)

    def example(self, number: int) -> dict[str, Any]:
        """The form filled in. Each `number` shares the values out in another way, and picks other things."""

        def rotated(values: Sequence[Any]) -> list[Any]:
            step = -1 if number >= len(values) else 1  # once every rotation has been used, they run backwards
            return [values[(step * at - number) % len(values)] for at in range(len(values))]

        filled = dict(self.initial)
        for section in self.definition.sections:
            shared = [
                field for field, method in self.methods if method is Creation.ASSIGNED and field.section == section.key
            ]
            filled |= zip((PREFIX + creation.key_of(field) for field in shared), rotated(section.array), strict=False)
        choices = {name: field for name, field in self.asked.items() if field.kind is FieldKind.CHOICE}
        filled |= {name: rotated(field.options)[0].key for name, field in choices.items() if field.options}
        return filled | {"gear": [gear.key for gear in rotated(self.gear_choices)[: self.definition.picks]]}

    def sections(self) -> list[dict[str, Any]]:
        """Each with its form's fields, and with what will be rolled."""
        drawn = []
        for section in (*self.definition.sections, Section("", "")):
            own = [(field, method) for field, method in self.methods if field.section == section.key]
            asked = [self[PREFIX + creation.key_of(field)] for field, method in own if method not in UNASKED]
            rolled = [(field.label, self._dice(field)) for field, method in own if method is Creation.ROLLED]
            if asked or rolled:
                array = section.array if any(method is Creation.ASSIGNED for _field, method in own) else ()
                drawn.append({"section": section, "array": array, "asked": asked, "rolled": rolled})
        return drawn

    def gear_options(self) -> list[dict[str, Any]]:
        blank = Figures(self.definition, Sheet())
        return [display.item(blank, item_from(gear, blank.sheet)) | {"key": gear.key} for gear in self.gear_choices]

    def _dice(self, field: Field) -> Text:
        return (
            f"d{len(field.options)}"
            if field.kind is FieldKind.CHOICE
            else readable.formula(self.definition, field.start)
        )

    def apply(self, play: Play[Table]) -> Result[Table]:
        data, values, skills = self.cleaned_data, dict[str, Any](), dict[str, Any]()
        for name, field in self.asked.items():
            value = self.whole_text(play.viewer, None, name) if field.kind is FieldKind.TEXT else data[name]
            if field.kind is FieldKind.SKILLS:
                skills[field.key] = value
            elif value not in (None, ""):
                values[creation.key_of(field)] = int(value) if field.kind is FieldKind.TICK else value
        if self.errors:
            raise Invalid(self)
        new = Character(play.new_id, data["name"], data["about"], Sheet(values, skills))
        try:
            return creation.create(play.state, new, data["gear"], play.dice)
        except Refused as refusal:
            refusal.about = PREFIX + refusal.about if PREFIX + refusal.about in self.fields else refusal.about
            raise
