"""The command behind `characters/_meters.html`, for any game that has meters."""

from typing import Any

from django.utils.translation import gettext_lazy as _

from campaign.characters.roster import require_plays
from campaign.core.commands import CommandForm, Play
from campaign.core.forms import Whole, hidden
from rules.meters import MAX_VALUE
from rules.notes import Result
from rules.words import Refused


class ChangeMeter(CommandForm):
    """`add` to the meter of that key, or `take` from it. A game lists its subclass as `meter.change`.

    It sends a difference and never a new value, so two people who tap at once are both counted.
    """

    who = hidden()
    amount = Whole(label=_("How much"), min_value=1, max_value=MAX_VALUE, required=False)
    add = hidden(required=False)
    take = hidden(required=False)

    def authorize(self, play: Play[Any], who: str) -> None:
        require_plays(play.viewer, who)

    def change(self, play: Play[Any], who: str, key: str, amount: int) -> Result[Any]:
        raise NotImplementedError

    def key_and_amount(self) -> tuple[str, int]:
        data, amount = self.cleaned_data, self.cleaned_data["amount"] or 1
        if not data["add"] and not data["take"]:
            raise Refused("refused.illegal")
        return (data["add"], amount) if data["add"] else (data["take"], -amount)

    def apply(self, play: Play[Any]) -> Result[Any]:
        self.authorize(play, self.cleaned_data["who"])
        return self.change(play, self.cleaned_data["who"], *self.key_and_amount())
