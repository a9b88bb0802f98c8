"""The GM's commands that begin an adventure, play its scenes and close it."""

from typing import Any

from django import forms
from django.urls import reverse

from campaign.adventures import reading
from campaign.adventures.models import Adventure, Scene
from campaign.core.commands import CommandForm, Play
from rules import adventures
from rules.markup import public_words
from rules.notes import Result
from rules.words import Refused


def _begin(play: Play[Any], row: Adventure) -> Result[Any]:
    tale = play.viewer.campaign.game.kinds["tale"](str(row.uuid), row.title, public_words(row.goal))
    return adventures.begin(play.state, tale)


class Begin(CommandForm):
    gm_only = True

    adventure = forms.UUIDField(widget=forms.HiddenInput)

    def apply(self, play: Play[Any]) -> Result[Any]:
        row = self.campaign.adventures.filter(uuid=self.cleaned_data["adventure"], removed=False).first()
        if row is None:
            raise Refused("refused.gone")
        return _begin(play, row)


class Shelve(CommandForm):
    gm_only = True

    def apply(self, play: Play[Any]) -> Result[Any]:
        return adventures.shelve(play.state)


class PlayScene(CommandForm):
    """Play a scene, beginning its adventure if need be. Playing it again restarts its fight."""

    gm_only = True
    throws_by_hand = False

    scene = forms.UUIDField(widget=forms.HiddenInput)

    def clean(self) -> None:
        scenes = reading.live_scenes(self.campaign)
        self.row = scenes.filter(uuid=self.cleaned_data["scene"]).first() if not self.errors else None

    def set_scene(self, play: Play[Any], scene: Scene, result: Result[Any]) -> Result[Any]:
        """What else a game does, before the fight."""
        return result

    def encounter(self, state: Any, scene: Scene) -> Any:
        return reading.fight_of(self.campaign, scene)

    def apply(self, play: Play[Any]) -> Result[Any]:
        if (scene := self.row) is None:
            raise Refused("refused.gone")
        result = _begin(play, scene.adventure).then(
            adventures.play_scene, str(scene.uuid), scene.title, public_words(scene.senses)
        )
        result = self.set_scene(play, scene, result)
        if (fights := self.campaign.game.prepared_fights) and (encounter := self.encounter(result.state, scene)):
            return result.then(lambda state: fights.start(self.campaign, state, play.new_id, encounter))
        return result

    def destination(self, new_id: str) -> str | None:
        return self.campaign.get_absolute_url() if self.row and (self.row.journey or self.row.fight) else None


class Close(CommandForm):
    gm_only = True

    def apply(self, play: Play[Any]) -> Result[Any]:
        return adventures.close(play.state)

    def destination(self, new_id: str) -> str:
        return reverse("adventures", args=[self.campaign.id])
