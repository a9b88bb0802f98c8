"""What the commands that concern a character share, in every game."""

from typing import Any

from django import forms
from django.urls import reverse

from campaign.characters.models import Character
from campaign.characters.roster import require_plays
from campaign.core.commands import CommandForm, Play
from campaign.core.forms import hidden
from campaign.core.models import Event, Membership
from rules import roster
from rules.notes import Result


class CharacterForm(CommandForm):
    character = hidden()

    def who(self, play: Play[Any]) -> str:
        return require_plays(play.viewer, self.cleaned_data["character"])


class NewCharacterForm(CommandForm):
    """Its rule must give the new sheet the play's `new_id`."""

    def player(self, play: Play[Any]) -> Membership | None:
        return play.viewer.member

    def saved(self, play: Play[Any], event: Event) -> None:
        Character.objects.create(piece=self.campaign.pieces.get(uuid=play.new_id), player=self.player(play))

    def destination(self, new_id: str) -> str:
        return reverse("sheet", args=[self.campaign.id, new_id])


class RemovalForm(CharacterForm):
    gm_only = True

    def destination(self, new_id: str) -> str:
        return reverse("party", args=[self.campaign.id])


class Remove(RemovalForm):
    """For a game whose state is a `Roster`, as is the next."""

    def apply(self, play: Play[Any]) -> Result[Any]:
        return roster.remove(play.state, self.who(play))


class SetAside(CharacterForm):
    """Setting oneself aside would be a way out of any fight, so it is the GM's to do."""

    gm_only = True

    away = forms.BooleanField(required=False, widget=forms.HiddenInput)

    def apply(self, play: Play[Any]) -> Result[Any]:
        return roster.set_aside(play.state, self.who(play), self.cleaned_data["away"])
