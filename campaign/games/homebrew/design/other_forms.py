"""The forms of sections, conditions, gear and enemies, and of the game's name and turns."""

from collections.abc import Iterable
from itertools import zip_longest
from typing import Any

from django import forms
from django.utils.translation import gettext as _

from campaign.catalogues.illustrations import PictureCode, with_thumbnail
from campaign.characters.homebrew.typed_formulas import labelled
from campaign.combats.illustrations import saved_picture
from campaign.core.commands import Play
from campaign.core.forms import one_of, tick
from campaign.core.skills import Skills
from campaign.core.wording import label
from campaign.games.homebrew.design.formulas import FormulaField
from campaign.games.homebrew.design.part_form import Label, Numbers, PartForm, Words, choice_of, number
from rules.frozen import replace
from rules.homebrew import vocabulary
from rules.homebrew.definition import (
    Condition,
    Definition,
    Enemy,
    Field,
    FieldKind,
    Gear,
    Holder,
    Lasts,
    Section,
    Shift,
    Starting,
    TurnOrder,
    Turns,
)
from rules.homebrew.figures import MAX
from rules.homebrew.limits import MOST
from rules.homebrew.sheets import Value
from rules.homebrew.state import Table
from rules.homebrew.validation import dice_names
from rules.notes import Result
from rules.words import say

SHIFTED = (FieldKind.NUMBER, FieldKind.DIE, FieldKind.DERIVED, FieldKind.SKILLS, FieldKind.POOL, FieldKind.TRACK)


class SectionForm(PartForm):
    kind = "section"

    def build(self) -> None:
        self.row(label=Label())
        self.group(_("For a new character"))
        hint = _("Such as 2, 1, 0, −1 or d10, d8, d6. Each goes to one of the fields that are set to be shared out.")
        self.row(array=Numbers(_("Values to share out"), help_text=hint))
        self.row(
            points=number(
                _("Points to spend"), help_text=_("The most that the numbers which a player chooses can add up to.")
            )
        )

    def made(self, key: str) -> Section:
        return Section(key, **self.cleaned("label", "array", "points"))


class ConditionForm(PartForm):
    kind = "condition"

    def build(self) -> None:
        old: Condition = self.old or Condition("", "")
        self.row(label=Label(), lasts=(one_of(Lasts, label=_("How long it lasts")), old.lasts))
        self.group(
            _("What it changes"), hint=_("A die moves by steps, a meter's maximum by points, and a roll in its total.")
        )
        shifted = {shift.what for shift in old.shifts}
        fields = [
            one
            for one in self.game.fields
            if one.key in shifted or (one.kind in SHIFTED and one.holder is not Holder.PARTY)
        ]
        names = labelled(
            {one.key: say("named.item", name=one.label) if one.holder is Holder.ITEMS else one.label for one in fields}
        )
        rolls = [(one.key, one.label) for one in self.game.checks if one.dice or one.key in shifted]
        choices = [(_("The sheet"), list(names.items())), (_("Rolls"), rolls)]
        for at, shift in enumerate((*old.shifts, None, None)[: MOST["shifts"]]):
            what = choice_of(_("Figure or roll"), [group for group in choices if group[1]])
            self.row(
                **{
                    f"what{at}": (what, shift and shift.what),
                    f"by{at}": (number(_("Changes by")), shift.amount if shift else -1),
                }
            )
        self.group()
        self.row(takes_out=tick(_("Its holder is out of the fight")))
        self.row(text=Words(_("What it means")))

    def made(self, key: str) -> Condition:
        pairs = ((self.cleaned_data.get(f"what{at}"), self.cleaned_data.get(f"by{at}")) for at in range(MOST["shifts"]))
        shifts = tuple(Shift(what, amount) for what, amount in pairs if what and amount)
        return Condition(key, shifts=shifts, **self.cleaned("label", "text", "lasts", "takes_out"))


class _WithValues(PartForm):
    """A value that is left empty is the field's own start, or is worked out."""

    holder = Holder.ITEMS

    def _keys(self) -> Iterable[tuple[Field, str]]:
        for field in self.game.fields_of(self.holder):
            item_formula = self.holder is Holder.ITEMS and field.formula
            if field.kind is not FieldKind.SKILLS and not item_formula:
                yield field, field.key + MAX * field.is_meter

    def _input(self, field: Field, value: Value | None) -> tuple[forms.Field, Any]:
        if field.kind is FieldKind.DICE:
            labels = labelled(vocabulary.for_holder(self.game, field.holder))
            return FormulaField(labels, dice_names=dice_names(self.game), label=field.label), str(value or "")
        if field.kind is FieldKind.TEXT:
            return Words(field.label), value
        if field.kind is FieldKind.CHOICE:
            return choice_of(field.label, [(one.key, one.label) for one in field.options]), value
        if field.sizes or field.kind is FieldKind.TICK:
            choices = [(size, f"d{size}") for size in field.sizes] or [(1, _("Yes")), (0, _("No"))]
            return forms.TypedChoiceField(
                label=field.label, choices=[("", "—"), *choices], coerce=int, required=False
            ), value
        title = label(say("named.maximum", name=field.label)) if field.is_meter else field.label
        return number(title), value if isinstance(value, int) else None

    def value_rows(self) -> None:
        old = self.old.values if self.old else {}
        inputs = [(f"value_{field.key}", self._input(field, old.get(key))) for field, key in self._keys()]
        for pair in zip_longest(inputs[::2], inputs[1::2]):
            self.row(**dict(filter(None, pair)))

    def values(self) -> dict[str, Value]:
        typed = {key: self.cleaned_data[f"value_{field.key}"] for field, key in self._keys()}
        merged = {**(self.old.values if self.old else {}), **typed}
        return {key: value for key, value in merged.items() if value not in (None, "")}


class GearForm(_WithValues):
    kind = "gear"

    def build(self) -> None:
        self.row(label=Label(), starting=one_of(Starting, label=_("For a new character")))
        self.value_rows()
        self.row(text=Words(_("Description")))

    def made(self, key: str) -> Gear:
        return Gear(key, values=self.values(), **self.cleaned("label", "text", "starting"))


class EnemyForm(_WithValues):
    kind = "enemy"
    holder = Holder.ENEMIES

    def _lists(self) -> list[Field]:
        return [field for field in self.game.fields_of(self.holder) if field.kind is FieldKind.SKILLS]

    def build(self) -> None:
        self.row(label=Label())
        self.group(hint=_("What you leave empty starts as it does for anyone, or is worked out."))
        self.value_rows()
        self.group()
        for field in self._lists():
            self.row(
                **{
                    f"skills_{field.key}": (
                        Skills(label=field.label),
                        self.old.skills.get(field.key, {}) if self.old else {},
                    )
                }
            )
        if choices := [(gear.key, gear.label) for gear in self.game.gear]:
            gear = forms.MultipleChoiceField(
                label=_("What it carries or fights with"),
                choices=choices,
                required=False,
                widget=forms.CheckboxSelectMultiple,
            )
            self.row(gear=gear)
        self.row(text=Words(_("Notes")))
        self.row(picture=PictureCode())
        self.row(picture_secret=tick(_("Only the GM sees the picture")))
        with_thumbnail(self, self.campaign)

    def apply(self, play: Play[Table]) -> Result[Table]:
        saved_picture(self)
        return super().apply(play)

    def made(self, key: str) -> Enemy:
        lists = {field.key: self.cleaned_data[f"skills_{field.key}"] for field in self._lists()}
        skills = {key: own for key, own in {**(self.old.skills if self.old else {}), **lists}.items() if own}
        gear = tuple(self.cleaned_data.get("gear", ()))
        return Enemy(
            key,
            values=self.values(),
            skills=skills,
            gear=gear,
            **self.cleaned("label", "text", "picture", "picture_secret"),
        )


class GameForm(PartForm):
    kind = "game"

    def found(self, definition: Definition) -> Definition:
        return Definition(name=definition.name, text=definition.text, picks=definition.picks, turns=definition.turns)

    def build(self) -> None:
        turns = self.game.turns
        self.row(label=(Label(), self.game.name))
        self.row(text=Words(_("What it is about")))
        hint = _("From the gear that is marked as one to pick.")
        self.row(
            picks=number(_("Items that a new character picks"), min_value=0, max_value=MOST["gear"], help_text=hint)
        )
        self.group(_("Turns in a fight"))
        labels = labelled(vocabulary.of_sheet(self.game, dice=True) | vocabulary.of_party(self.game))
        initiative = FormulaField(
            labels, dice_names=dice_names(self.game), label=_("By a roll: what each one rolls"), example="d20"
        )
        self.row(
            order=(one_of(TurnOrder, label=_("Turns are taken")), turns.order),
            initiative=(initiative, turns.initiative),
        )
        self.row(lowest_first=(tick(_("By a roll: the lowest goes first")), turns.lowest_first))
        self.row(enemies_first=(tick(_("By sides: the enemies go first")), turns.enemies_first))

    def changed(self, definition: Definition) -> Definition:
        data, turns = self.cleaned_data, Turns(**self.cleaned("order", "initiative", "lowest_first", "enemies_first"))
        return replace(definition, name=data["label"], text=data["text"], picks=data["picks"] or 0, turns=turns)
