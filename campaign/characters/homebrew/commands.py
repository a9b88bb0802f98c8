"""The commands that change a sheet by hand. Its holder is a character, an enemy's letter, or the party."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from campaign.characters import texts
from campaign.characters.commands import CharacterForm
from campaign.characters.homebrew.fields import number_field, value_field
from campaign.characters.meters import ChangeMeter
from campaign.characters.roster import require_plays
from campaign.core.commands import Play, Stale
from campaign.core.forms import NewValue, PublicLine, Whole, hidden
from campaign.core.runner import Invalid
from campaign.prose.documents import Document
from rules.homebrew import belongings, editing, writing
from rules.homebrew.definition import FieldKind
from rules.homebrew.state import PARTY, Table
from rules.notes import Result
from rules.words import Refused, say

MAX_VALUE_LENGTH = 200
MAX_ITEM_NAME = 60


def require_holds(play: Play[Table], who: str) -> str:
    """Anyone who plays may change what the party shares."""
    return who if who == PARTY else require_plays(play.viewer, who)


class ValueForm(CharacterForm):
    """Its `value` is checked once the field that it is for is known. `was` is the value that its author saw."""

    figure = hidden()
    value = forms.CharField(max_length=MAX_VALUE_LENGTH, required=False)
    was = forms.CharField(required=False, widget=forms.HiddenInput)

    def read(self, field: forms.Field, current: Any) -> Any:
        try:
            if isinstance(field, Whole) and field.min_value == 0:
                NewValue().to_python(self.cleaned_data["value"])
            value = field.clean(self.cleaned_data["value"])
        except forms.ValidationError as error:
            self.add_error("value", error)
            raise Invalid(self) from error
        now = "" if current is None else str(field.prepare_value(current))
        if self.cleaned_data["was"] not in ("", now) and value != current:
            raise Stale("stale.figure", now=now, about="value", current=now or say("value.none"))
        return value


class SetValue(ValueForm):
    item = hidden(required=False)

    def apply(self, play: Play[Table]) -> Result[Table]:
        table, who = play.state, require_holds(play, self.cleaned_data["character"])
        key, item = self.cleaned_data["figure"], self.cleaned_data["item"]
        figures = editing.figures_of(table, who, item)
        field = editing.field_of(figures, key)
        is_prose = field.kind is FieldKind.TEXT and not item and who != PARTY
        if is_prose or field.kind in (FieldKind.SKILLS, FieldKind.DERIVED):
            raise Refused("refused.illegal")
        form_field = Whole() if field.kind is FieldKind.TICK else value_field(table.definition, field)
        form_field.required = field.kind not in (FieldKind.TEXT, FieldKind.DICE)
        value = self.read(form_field, figures.base(key))
        return editing.set_value(table, who, key, value, item)


class SetSkill(ValueForm):
    """A skill in the list `figure`. With no value, it is struck out."""

    skill = PublicLine(label=_("Skill"), max_length=40)
    adding = hidden(required=False)

    def apply(self, play: Play[Table]) -> Result[Table]:
        data, who = self.cleaned_data, require_holds(play, self.cleaned_data["character"])
        figures = play.state.figures(who)
        field = number_field(editing.field_of(figures, data["figure"]), required=bool(data["adding"]))
        value = self.read(field, figures.skills(data["figure"]).get(data["skill"]))
        return editing.set_skill(play.state, who, data["figure"], " ".join(data["skill"].split()), value)


class MoveMeter(ChangeMeter):
    def authorize(self, play: Play[Table], who: str) -> None:
        require_holds(play, who)

    def change(self, play: Play[Table], who: str, key: str, amount: int) -> Result[Table]:
        return editing.move_meter(play.state, who, key, amount)


class SetCondition(CharacterForm):
    give = hidden(required=False)
    lift = hidden(required=False)

    def apply(self, play: Play[Table]) -> Result[Table]:
        who, give = self.who(play), self.cleaned_data["give"]
        return editing.give(play.state, who, give) if give else editing.lift(play.state, who, self.cleaned_data["lift"])


def document_of(table: Table, who: str, part: str) -> Document:
    return texts.text_document(who, part, writing.read(table, who, part)[1])


class Write(texts.WriteText):
    def write(self, state: Table, who: str, part: str, text: str) -> Result[Table]:
        return writing.write(state, who, part, text)

    def document(self, state: Table, new_id: str) -> Document:
        return document_of(state, self.cleaned_data["character"], self.cleaned_data["part"])


class QuantityForm(CharacterForm):
    quantity = Whole(label=_("Quantity"), min_value=1, max_value=belongings.MAX_COUNT, required=False)

    def clean_quantity(self) -> int:
        return int(self.cleaned_data["quantity"] or 1)


class AddItem(QuantityForm):
    name = PublicLine(label=_("Thing"), max_length=MAX_ITEM_NAME)

    def apply(self, play: Play[Table]) -> Result[Table]:
        data, key = self.cleaned_data, play.new_id[:8]
        return belongings.add(play.state, self.who(play), key, data["name"], data["quantity"], by_gm=play.viewer.is_gm)


class ChangeItem(QuantityForm):
    """What happens to the `item` is in `change`."""

    item = hidden()
    change = forms.ChoiceField(choices=[(one, one) for one in ("more", "drop", "give", "equip", "put_away", "rename")])
    to = hidden(required=False)
    name = PublicLine(label=_("Name"), max_length=MAX_ITEM_NAME, required=False)

    def apply(self, play: Play[Table]) -> Result[Table]:
        data = self.cleaned_data
        held = play.state, self.who(play), data["item"]
        match data["change"]:
            case "more":
                return belongings.add_more(*held, data["quantity"])
            case "drop":
                return belongings.drop(*held, data["quantity"])
            case "give":
                return belongings.give(*held, data["quantity"], data["to"])
            case "rename" if not data["name"]:
                raise Refused("refused.say_what", about="name")
            case "rename":
                return belongings.rename(*held, data["name"])
        return belongings.equip(*held, equipped=data["change"] == "equip")
