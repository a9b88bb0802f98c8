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
    """A command that creates a character. Its rule must use `play.new_id` as the new sheet's id."""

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
    """Delete a character, in a game whose state is a `Roster`."""

    def apply(self, play: Play[Any]) -> Result[Any]:
        return roster.remove(play.state, self.who(play))


class SetAside(CharacterForm):
    """Set a character aside, or bring them back. Only a GM may, or a player could use it to escape any fight."""

    gm_only = True

    away = forms.BooleanField(required=False, widget=forms.HiddenInput)

    def apply(self, play: Play[Any]) -> Result[Any]:
        return roster.set_aside(play.state, self.who(play), self.cleaned_data["away"])
