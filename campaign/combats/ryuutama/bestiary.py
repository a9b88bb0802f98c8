"""A campaign's monsters: finding them by name, and the page's form that edits one."""

from copy import copy
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from campaign.catalogues.ryuutama import catalogues
from campaign.catalogues.ryuutama.forms import MonsterForm
from campaign.core import codec
from campaign.core.commands import digest
from campaign.core.forms import hidden, some_of, tick
from campaign.core.models import Campaign
from campaign.core.wording import word
from rules.ryuutama.monsters import Monster
from rules.ryuutama.tables import Condition
from rules.words import say


def monsters(campaign: Campaign, *, removed: bool = False) -> dict[str, Monster]:
    """By id, the weakest first."""
    return catalogues.MONSTERS.read(campaign, removed=removed)


class MonsterPageForm(MonsterForm):
    was = hidden(required=False)
    ranged = tick(_("Attacks from the rear, as a bow does"))
    immunities = some_of(Condition, label=_("Immune to"))

    def cells_of(self, entry: Monster) -> dict[str, Any]:
        return super().cells_of(entry) | {"was": digest(codec.dump(entry))}

    def clean(self) -> None:
        if self.cleaned_data.pop("was", "") not in ("", self.initial.get("was")):
            self.data = copy(self.data)
            self.data["was"] = self.initial.get("was", "")  # type: ignore[index]
            raise forms.ValidationError(word(say("stale.sheet")))
