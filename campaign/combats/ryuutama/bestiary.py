"""A campaign's monsters: finding them by name, and the page's form that edits one."""

from typing import Any

from django.utils.translation import gettext_lazy as _

from campaign.catalogues.forms import require_unchanged
from campaign.catalogues.ryuutama import catalogues
from campaign.catalogues.ryuutama.forms import MonsterForm
from campaign.core import codec
from campaign.core.commands import digest
from campaign.core.forms import hidden, some_of, tick
from campaign.core.models import Campaign
from rules.ryuutama.monsters import Monster
from rules.ryuutama.tables import Condition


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
        require_unchanged(self, self.cleaned_data.pop("was", ""))
