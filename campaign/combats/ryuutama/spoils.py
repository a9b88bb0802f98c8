"""A victory's spoils in Ryuutama: goods, gold, and the materials of the fallen."""

from collections.abc import Mapping
from typing import Any

from django.utils.translation import gettext_lazy as _

from campaign.catalogues.ryuutama import catalogues
from campaign.characters.roster import Card, require_plays
from campaign.combats.spoils import AddForm, TakeForm, panel
from campaign.core.commands import CommandForm, FigureForm, Play
from campaign.core.forms import Whole, hidden
from campaign.core.visibility import Viewer
from rules import spoils
from rules.frozen import replace
from rules.notes import Result
from rules.ryuutama import fieldcraft, sharing
from rules.ryuutama.goods import custom_item
from rules.ryuutama.state import Table


class Add(AddForm):
    """Something from the catalogues, by its name in any language, or else a new thing of size 1."""

    price = Whole(label=_("Price"), min_value=0, max_value=spoils.MAX_GOLD, required=False)

    def apply(self, play: Play[Table]) -> Result[Table]:
        data, wares = self.cleaned_data, catalogues.wares(self.campaign, unlisted=True)
        key = catalogues.GOODS.names(wares).find(data["name"])
        item = wares[key] if key else custom_item(data["name"], 1)
        priced = item if data["price"] is None else replace(item, price=data["price"])
        return sharing.add(play.state, play.new_id, priced, data["quantity"] or 1)


class AddMaterial(CommandForm):
    gm_only = True

    who = hidden()

    def apply(self, play: Play[Table]) -> Result[Table]:
        return sharing.add_material(play.state, play.new_id, self.cleaned_data["who"])


class SetGold(FigureForm):
    gm_only = True

    def apply(self, play: Play[Table]) -> Result[Table]:
        self.require_unchanged(play.state.spoils.gold)
        return spoils.set_gold(play.state, self.cleaned_data["value"])


class Take(TakeForm):
    def apply(self, play: Play[Table]) -> Result[Table]:
        data = self.cleaned_data
        return sharing.take(
            play.state, require_plays(play.viewer, data["character"]), data["lot"], data["quantity"] or 1
        )


class TakeGold(CommandForm):
    character = hidden()
    amount = Whole(label=_("Gold"), min_value=1)

    def apply(self, play: Play[Table]) -> Result[Table]:
        who = require_plays(play.viewer, self.cleaned_data["character"])
        return sharing.share_gold(play.state, [who], self.cleaned_data["amount"])


class SplitGold(CommandForm):
    """Any player may, since it favours nobody. Allies get no share."""

    def apply(self, play: Play[Table]) -> Result[Table]:
        return sharing.share_gold(play.state, play.state.protagonists)


def shown(viewer: Viewer, table: Table, cards: Mapping[str, Card[Any]]) -> dict[str, Any] | None:
    """Only a GM sees what the fallen would yield."""
    if not spoils.are_open(table):
        return None
    wares = catalogues.wares(viewer.campaign, unlisted=True) if viewer.is_gm else {}
    fallen = [(one.id, one.monster.material) for one in fieldcraft.carcasses(table) if one.monster]
    return panel(viewer, table, cards, (item.label for item in wares.values())) | {
        "has_money": True,
        "sharers": len(table.protagonists),
        "materials": fallen if viewer.is_gm else [],
    }
