"""The commands and the panel of a victory's spoils, for each game whose sheets hold things."""

from collections.abc import Iterable, Mapping
from itertools import islice
from typing import Any

from django.utils.translation import gettext_lazy as _

from campaign.characters.roster import Card, named
from campaign.core.commands import CommandForm, FigureForm, Play
from campaign.core.forms import PublicLine, Whole, hidden
from campaign.core.visibility import Viewer
from rules import spoils
from rules.notes import Result
from rules.words import Text

MAX_SUGGESTIONS = 300


class AddForm(CommandForm):
    gm_only = True

    name = PublicLine(label=_("Thing"), max_length=60)
    quantity = Whole(label=_("Quantity"), min_value=1, max_value=spoils.MAX_QUANTITY, required=False)


class TakeForm(CommandForm):
    character = hidden()
    lot = hidden()
    quantity = Whole(label=_("Quantity"), min_value=1, required=False)


class SetQuantity(FigureForm):
    gm_only = True

    lot = hidden()

    def apply(self, play: Play[Any]) -> Result[Any]:
        self.require_unchanged(spoils.lot_of(play.state, self.cleaned_data["lot"]).quantity)
        return spoils.set_quantity(play.state, self.cleaned_data["lot"], self.cleaned_data["value"])


class Close(CommandForm):
    gm_only = True

    def apply(self, play: Play[Any]) -> Result[Any]:
        play.confirm(*spoils.lost_by_closing(play.state))
        return spoils.close(play.state)


def panel(viewer: Viewer, table: Any, cards: Mapping[str, Card[Any]], names: Iterable[Text]) -> dict[str, Any]:
    """The values of `combats/_spoils.html`. `names` are suggested to a GM who adds something, and read only then.

    On the table, the panel comes `first` while the party is on the field, and `later` once it has moved on.
    """
    on_the_table = viewer.is_gm or table.spoils.any_left
    return {
        "lots": [spoils.Lot(lot.id, lot.name, lot.quantity) for lot in table.spoils.lots],
        "first": on_the_table and table.fight is not None,
        "later": on_the_table and table.fight is None,
        "gold": table.spoils.gold,
        "takers": [named(sheet) for sheet in table.party if cards[sheet.id].playable],
        "names": list(islice(names, MAX_SUGGESTIONS)) if viewer.is_gm else [],
    }
