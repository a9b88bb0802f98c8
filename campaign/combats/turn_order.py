"""The command and the list behind `_reorder.html` and `_order.html`, for a game that has a `TurnOrder`."""

from collections.abc import Container
from typing import Any

from django import forms

from campaign.core.commands import CommandForm, Play
from campaign.core.forms import Whole, hidden
from rules.notes import Result
from rules.turn_order import TurnOrder


class MoveInOrder(CommandForm):
    """A game sets `turns`, and lists its subclass as `fight.move`."""

    gm_only = True
    turns: TurnOrder[Any]

    who = hidden()
    place = Whole(widget=forms.HiddenInput)

    def apply(self, play: Play[Any]) -> Result[Any]:
        return self.turns.move(play.state, self.cleaned_data["who"], self.cleaned_data["place"])


def listed(turns: TurnOrder[Any], table: Any, party: Container[str]) -> list[dict[str, Any]]:
    """A board's `order`."""
    waiting = turns.waiting(table)
    return [
        {"id": who, "name": turns.name_of(table, who), "foe": who not in party, "acted": who not in waiting}
        for who in table.battle.order
    ]
