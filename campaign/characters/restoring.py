"""Bringing back a deleted character, however long ago that was."""

from typing import Any

from django import forms
from django.urls import reverse

from campaign.characters.models import Character
from campaign.core import codec
from campaign.core.commands import CommandForm, Play
from rules.notes import Result
from rules.words import Refused


class Restore(CommandForm):
    """Put a deleted character's sheet back in play. Their player, notes and portrait were never deleted."""

    gm_only = True

    character = forms.UUIDField(widget=forms.HiddenInput)

    def apply(self, play: Play[Any]) -> Result[Any]:
        found = Character.objects.deleted(self.campaign).filter(piece__uuid=self.cleaned_data["character"]).first()
        if found is None:
            raise Refused("refused.gone")
        game = self.campaign.game
        return game.bring_back(play.state, codec.parse(game.kinds[found.piece.kind], found.piece.data))

    def destination(self, new_id: str) -> str:
        return reverse("sheet", args=[self.campaign.id, self.cleaned_data["character"]])
