"""The forms of ready-made gear and of enemies, which have a box for each of their fields."""

from collections.abc import Iterable
from itertools import zip_longest
from typing import Any

from django import forms
from django.utils.translation import gettext as _

from campaign.catalogues.illustrations import PictureCode, with_thumbnail
from campaign.characters.homebrew.fields import gm_value_field, maximum_field
from campaign.combats.illustrations import saved_picture
from campaign.core.commands import Play
from campaign.core.forms import one_of, tick
from campaign.games.homebrew.design.part_form import Label, PartForm, PlainText
from rules.homebrew.definition import (
    Enemy,
    Field,
    FieldKind,
    Gear,
    Holder,
    Starting,
)
from rules.homebrew.figures import MAX, WRITTEN
from rules.homebrew.sheets import Value
from rules.homebrew.state import Table
from rules.notes import Result


class _WithValues(PartForm):
    """A value that is left empty is the field's own start, or is worked out."""

    holder = Holder.ITEMS

    def _keys(self) -> Iterable[tuple[Field, str]]:
        for field in self.game.fields_of(self.holder):
            item_formula = self.holder is Holder.ITEMS and field.formula
            if field.kind is not FieldKind.SKILLS and not item_formula:
                yield field, field.key + MAX * field.is_meter

    def _input(self, field: Field, value: Value | None) -> tuple[forms.Field, Any]:
        """A value that was typed while the field was of another kind is not offered, if it is of the wrong sort."""
        if field.kind is FieldKind.TEXT:
            return PlainText(field.label), value
        form_field = maximum_field(field) if field.is_meter else gm_value_field(self.game, field)
        return form_field, value if field.kind in WRITTEN or isinstance(value, int) else None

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

    def add_fields(self) -> None:
        self.row(label=Label(), starting=one_of(Starting, label=_("For a new character")))
        self.value_rows()
        self.row(text=PlainText(_("Description")))

    def to_part(self, key: str) -> Gear:
        return Gear(key, values=self.values(), **self.cleaned("label", "text", "starting"))


class EnemyForm(_WithValues):
    kind = "enemy"
    holder = Holder.ENEMIES

    def _lists(self) -> list[Field]:
        return [field for field in self.game.fields_of(self.holder) if field.kind is FieldKind.SKILLS]

    def add_fields(self) -> None:
        self.row(label=Label())
        self.group(hint=_("What you leave empty starts as it does for anyone, or is worked out."))
        self.value_rows()
        self.group()
        for field in self._lists():
            skills = self.old.skills.get(field.key, {}) if self.old else {}
            self.row(**{f"skills_{field.key}": (gm_value_field(self.game, field), skills)})
        if choices := [(gear.key, gear.label) for gear in self.game.gear]:
            gear = forms.MultipleChoiceField(
                label=_("What it carries or fights with"),
                choices=choices,
                required=False,
                widget=forms.CheckboxSelectMultiple,
            )
            self.row(gear=gear)
        self.row(text=PlainText(_("Notes")))
        self.row(picture=PictureCode())
        self.row(picture_secret=tick(_("Only the GM sees the picture")))
        with_thumbnail(self, self.campaign)

    def apply(self, play: Play[Table]) -> Result[Table]:
        saved_picture(self)
        return super().apply(play)

    def to_part(self, key: str) -> Enemy:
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
