"""Bringing back a deleted character, however long ago that was."""

from collections.abc import Callable
from typing import Any

from django import forms
from django.urls import reverse

from campaign.characters.models import Character
from campaign.core import codec
from campaign.core.commands import CommandForm, Play
from campaign.core.games import GAMES
from rules.dodecaedro import returning as dodecaedro
from rules.notes import Result
from rules.persona import returning as persona
from rules.ryuutama import returning as ryuutama
from rules.words import Refused

RETURNS: dict[str, Callable[[Any, Any], Result[Any]]] = {
    "ryuutama": ryuutama.bring_back,
    "persona": persona.bring_back,
    "dodecaedro": dodecaedro.bring_back,
}


class Restore(CommandForm):
    """Their player, notes and portrait never left."""

    gm_only = True

    character = forms.UUIDField(widget=forms.HiddenInput)

    def apply(self, play: Play[Any]) -> Result[Any]:
        found = Character.objects.deleted(self.campaign).filter(piece__uuid=self.cleaned_data["character"]).first()
        if found is None:
            raise Refused("refused.gone")
        sheet: Any = codec.parse(GAMES[self.campaign.game].kinds[found.piece.kind], found.piece.data)
        return RETURNS[self.campaign.game](play.state, sheet)

    def destination(self, new_id: str) -> str:
        return reverse("sheet", args=[self.campaign.id, self.cleaned_data["character"]])
