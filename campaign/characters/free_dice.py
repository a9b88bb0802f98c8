from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from campaign.characters.roster import require_plays
from campaign.core.commands import Play, SecretRollForm
from campaign.core.forms import hidden
from rules import free_dice
from rules.notes import Result


class RollFreeDice(SecretRollForm):
    """Roll any dice, in the name of a character or else of the user."""

    character = hidden(required=False)
    dice = forms.CharField(label=_("Dice"), max_length=60)
    purpose = forms.CharField(label=_("What for"), max_length=60, required=False)

    def apply(self, play: Play[Any]) -> Result[Any]:
        data, names = self.cleaned_data, {s.id: s.name for s in self.campaign.game.characters(play.state)}
        who = names.get(data["character"] and require_plays(play.viewer, data["character"]))
        rolled = free_dice.roll(
            who or play.viewer.member.user.username, free_dice.parse(data["dice"]), data["purpose"], play.dice
        )
        return self.restrict_audience(play, Result.of(play.state, rolled))
