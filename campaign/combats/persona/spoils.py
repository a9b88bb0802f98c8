"""A victory's spoils in Persona: items from the catalogue, since the game has no money."""

from collections.abc import Mapping
from typing import Any

from campaign.catalogues.persona.catalogues import ITEMS
from campaign.characters.roster import Card, require_plays
from campaign.combats.spoils import AddForm, TakeForm, panel
from campaign.core.commands import Play
from campaign.core.visibility import Viewer
from rules import spoils
from rules.notes import Result
from rules.persona import sheet
from rules.persona.state import Table
from rules.words import Refused


class Add(AddForm):
    def apply(self, play: Play[Table]) -> Result[Table]:
        data, items = self.cleaned_data, ITEMS.read(self.campaign)
        if (key := ITEMS.names(items).find(data["name"])) is None:
            raise Refused("spoils.unknown_item", about="name", name=data["name"])
        return spoils.add(play.state, spoils.Lot(play.new_id, items[key].name, data["quantity"] or 1, key))


class Take(TakeForm):
    def apply(self, play: Play[Table]) -> Result[Table]:
        data = self.cleaned_data
        who = require_plays(play.viewer, data["character"])
        return sheet.take_spoils(play.state, who, data["lot"], data["quantity"] or 1)


def shown(viewer: Viewer, table: Table, cards: Mapping[str, Card[Any]]) -> dict[str, Any] | None:
    if not spoils.are_open(table):
        return None
    items = ITEMS.read(viewer.campaign) if viewer.is_gm else {}
    return panel(viewer, table, cards, (item.name for item in items.values()))
