"""The GM's form for the whole sheet of an enemy who is in the fight."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from campaign.catalogues.illustrations import PictureCode, with_thumbnail
from campaign.characters.homebrew.fields import PREFIX, definition_of, gm_value_field, maximum_field
from campaign.characters.texts import prose_field
from campaign.combats.corrections import CorrectionForm
from campaign.combats.illustrations import saved_picture
from campaign.core.commands import Play
from campaign.core.forms import PublicLine, tick
from rules.frozen import replace
from rules.homebrew import belongings, fight
from rules.homebrew.definition import Field, FieldKind, Holder
from rules.homebrew.figures import MAX, Figures
from rules.homebrew.sheets import Sheet
from rules.homebrew.state import Foe, Table
from rules.notes import Result
from rules.words import Text


class Correct(CorrectionForm):
    """Only what differs from the enemy's sheet is stored, so a derived value that is left alone stays derived."""

    name = PublicLine(label=_("Name"), max_length=60)
    text = prose_field(_("The GM's notes"))
    gear = forms.MultipleChoiceField(label=_("Gear"), required=False, widget=forms.CheckboxSelectMultiple)
    known = tick(_("Players see their figures"))
    picture = PictureCode()
    picture_secret = tick(_("Only the GM sees the picture"))

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        with_thumbnail(self, self.campaign)
        self.definition = definition_of(self.campaign)
        self.fields["gear"].choices = [(one.key, one.label) for one in self.definition.gear]  # type: ignore[attr-defined]
        self.keys: dict[str, Field] = {}
        for field in self.definition.fields_of(Holder.ENEMIES):
            if field.is_meter:
                self.keys[field.key + MAX], self.fields[PREFIX + field.key + MAX] = field, maximum_field(field)
            self.keys[field.key], self.fields[PREFIX + field.key] = field, gm_value_field(self.definition, field)

    def figures(self) -> list[forms.BoundField]:
        return [self[PREFIX + key] for key in self.keys]

    @staticmethod
    def enemies(table: Table) -> Mapping[str, Text]:
        return {foe.id: foe.name for foe in table.foes}

    def sheet(self, table: Table, who: str) -> Foe:
        self.party = table.shared
        return fight.foe_of(table, who)

    def _read(self, sheet: Sheet) -> dict[str, Any]:
        figures = Figures(self.definition, sheet, self.party)
        return {
            key: figures.skills(key) if field.kind is FieldKind.SKILLS else figures.base(key)
            for key, field in self.keys.items()
        }

    def values_of(self, sheet: Foe) -> dict[str, Any]:
        own = {PREFIX + key: value for key, value in self._read(sheet.sheet).items()}
        gear = belongings.gear_carried(self.definition, sheet.sheet)
        return vars(sheet) | own | {"name": sheet.species, "known": not sheet.secret, "gear": gear}

    def apply(self, play: Play[Table]) -> Result[Table]:
        old, data = self.unchanged(play), self.cleaned_data
        sheet = old.sheet
        for key, before in self._read(sheet).items():
            if (value := data[PREFIX + key]) in (before, None):
                continue
            field = self.keys[key]
            if field.kind is FieldKind.SKILLS:
                sheet = replace(sheet, skills=sheet.skills | {key: value})
            else:
                sheet = Figures(self.definition, sheet, self.party).write(field, key, value)
        sheet, picture = belongings.with_only_gear(self.definition, sheet, data["gear"]), saved_picture(self)
        new = Foe(old.id, data["name"], sheet, data["text"], not data["known"], picture, data["picture_secret"])
        return fight.correct(play.state, new)
