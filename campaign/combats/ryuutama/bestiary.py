"""The form that edits one monster, on a page of its own."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from campaign.catalogues.forms import name_taken, require_unchanged
from campaign.catalogues.ryuutama import catalogues
from campaign.catalogues.ryuutama.forms import MonsterForm
from campaign.catalogues.shelves import MAX_ENTRIES
from campaign.core import codec
from campaign.core.commands import digest
from campaign.core.forms import hidden, some_of, tick
from campaign.core.wording import word
from rules.ryuutama.monsters import Monster
from rules.ryuutama.tables import Condition
from rules.words import fold, say


class MonsterPageForm(MonsterForm):
    """It keeps the grid's limits. `others` are the monsters that saving it would leave as they are."""

    was = hidden(required=False)
    ranged = tick(_("Attacks from the rear, as a bow does"))
    immunities = some_of(Condition, label=_("Immune to"))

    def __init__(self, data: Any, old: Monster | None, others: Mapping[str, Monster]) -> None:
        super().__init__(data, old)
        self.others = others

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        if len(self.others) >= MAX_ENTRIES:
            raise forms.ValidationError(word(say("refused.too_many", most=MAX_ENTRIES)))
        if fold(name) in catalogues.MONSTERS.by_name(self.others):
            raise forms.ValidationError(name_taken(name))
        return name

    def cells_of(self, entry: Monster) -> dict[str, Any]:
        return super().cells_of(entry) | {"was": digest(codec.dump(entry))}

    def clean(self) -> None:
        require_unchanged(self, self.cleaned_data.pop("was", ""))
