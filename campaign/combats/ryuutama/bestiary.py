"""The forms that edit one monster on a page of its own: in the bestiary, or on the board."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from campaign.catalogues.forms import name_taken, require_unchanged
from campaign.catalogues.ryuutama import catalogues
from campaign.catalogues.ryuutama.effects import legend
from campaign.catalogues.ryuutama.forms import MonsterForm
from campaign.catalogues.shelves import MAX_ENTRIES
from campaign.combats.corrections import EntryCorrectionForm
from campaign.core import codec
from campaign.core.commands import Play, digest
from campaign.core.forms import hidden, lazy_label, some_of, tick
from campaign.core.wording import word
from rules.notes import Result
from rules.ryuutama import corrections
from rules.ryuutama.combatants import true_name
from rules.ryuutama.monsters import Monster
from rules.ryuutama.sheet import Figure
from rules.ryuutama.state import Table
from rules.ryuutama.tables import Condition
from rules.words import Text, say


class SheetForm(MonsterForm):
    """The grid's form, with the wordier fields that a page has room for."""

    ranged = tick(_("Attacks from the rear, as a bow does"))
    immunities = some_of(Condition, label=_("Immune to"))


class MonsterPageForm(SheetForm):
    """Edits one monster of the bestiary. `others` are the rest, against which its name and the limit are checked."""

    was = hidden(required=False)

    def __init__(self, data: Any, old: Monster | None, others: Mapping[str, Monster]) -> None:
        super().__init__(data, old)
        self.others = others

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        if len(self.others) >= MAX_ENTRIES:
            raise forms.ValidationError(word(say("refused.too_many", most=MAX_ENTRIES)))
        if catalogues.MONSTERS.names(self.others).exactly(name):
            raise forms.ValidationError(name_taken(name))
        return name

    def cells_of(self, entry: Monster) -> dict[str, Any]:
        return super().cells_of(entry) | {"was": digest(codec.dump(entry))}

    def clean(self) -> None:
        require_unchanged(self, self.cleaned_data.pop("was", ""))


class Correct(EntryCorrectionForm):
    entry_form = SheetForm
    legend = staticmethod(legend)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for figure in (Figure.MAX_HP, Figure.MAX_MP):  # on the board, plain "HP" is what it has left
            self.fields[figure].label = lazy_label(figure)

    @staticmethod
    def enemies(table: Table) -> Mapping[str, Text]:
        return {one.id: true_name(table, one) for one in table.battle.combatants if one.monster}

    def sheet(self, table: Table, who: str) -> Monster | None:
        return table.battle.combatant(who).monster

    def apply(self, play: Play[Table]) -> Result[Table]:
        return corrections.correct_monster(play.state, self.cleaned_data["who"], self.corrected(self.unchanged(play)))
