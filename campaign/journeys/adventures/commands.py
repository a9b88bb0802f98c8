"""The GM's commands that begin an adventure, play its scenes and close it."""

from typing import Any

from django import forms
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from campaign.catalogues.ryuutama.catalogues import MONSTERS
from campaign.core import codec
from campaign.core.commands import CommandForm, Play, Stale, digest
from campaign.core.forms import Ids, Whole, hidden
from campaign.journeys import courses
from campaign.journeys.adventures.models import Adventure, Scene
from rules.frozen import replace
from rules.markup import public_words
from rules.notes import Result
from rules.ryuutama import adventures, encounters, losses
from rules.ryuutama.adventures import Award
from rules.ryuutama.encounters import Encounter
from rules.ryuutama.state import Journey, Table
from rules.ryuutama.story import Tale
from rules.ryuutama.tables import Terrain, Weather
from rules.words import Refused, say

LINES = ("road", "blessings", "monster")
MOST_XP = 99_999


def _begin(table: Table, row: Adventure) -> Result[Table]:
    return adventures.begin(table, str(row.uuid), row.title, public_words(row.goal))


class Begin(CommandForm):
    gm_only = True

    adventure = forms.UUIDField(widget=forms.HiddenInput)

    def apply(self, play: Play[Table]) -> Result[Table]:
        row = self.campaign.adventures.filter(uuid=self.cleaned_data["adventure"], removed=False).first()
        if row is None:
            raise Refused("refused.gone")
        return _begin(play.state, row)


class Shelve(CommandForm):
    gm_only = True

    def apply(self, play: Play[Table]) -> Result[Table]:
        return adventures.shelve(play.state)


class PlayScene(CommandForm):
    """Play a scene, beginning its adventure if need be. Playing it again restarts its fight, but not its journey."""

    gm_only = True

    scene = forms.UUIDField(widget=forms.HiddenInput)

    def clean(self) -> None:
        scenes = Scene.objects.filter(adventure__campaign=self.campaign, adventure__removed=False, removed=False)
        self.row = scenes.filter(uuid=self.cleaned_data["scene"]).first() if not self.errors else None

    def apply(self, play: Play[Table]) -> Result[Table]:
        if (scene := self.row) is None:
            raise Refused("refused.gone")
        again = any(played.id == str(scene.uuid) for tale in play.state.tales for played in tale.scenes)
        result = _begin(play.state, scene.adventure).then(
            adventures.play_scene, str(scene.uuid), scene.title, public_words(scene.senses)
        )
        if scene.journey and not again:
            play.confirm(*losses.of_new_journey(play.state))
            journey = replace(codec.parse(Journey, scene.journey), id=play.second_id)
            result = result.then(courses.plan, play.viewer, journey)
        if scene.fight:
            encounter = codec.parse(Encounter, scene.fight)
            if scene.terrain:
                weather = Weather(scene.weather or Weather.CLEAR)
                encounter = adventures.staged(encounter, Terrain(scene.terrain), weather)
            result = result.then(encounters.begin, play.new_id, encounter, MONSTERS.read_all(self.campaign))
        return result

    def destination(self, new_id: str) -> str | None:
        return self.campaign.get_absolute_url() if self.row and (self.row.journey or self.row.fight) else None


def closing_moment(table: Table) -> str:
    return digest([len(table.tales_told), [award.xp for award in adventures.reckoning(table)]])


class Close(CommandForm):
    """Close the adventure and award XP. A line left blank gets the XP that the rules worked out."""

    gm_only = True

    was = hidden(required=False)
    title = forms.CharField(label=_("What shall this adventure be called?"), max_length=120, required=False)
    extra = Whole(label=_("XP"), min_value=-MOST_XP, max_value=MOST_XP, required=False)
    reason = forms.CharField(label=_("Anything else"), max_length=100, required=False)
    earners = Ids(required=False)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for line in LINES:
            self.fields[line] = Whole(label=_("XP"), min_value=0, max_value=MOST_XP, required=False)

    def apply(self, play: Play[Table]) -> Result[Table]:
        data, table = self.cleaned_data, play.state
        if data["was"] not in ("", closing_moment(table)):
            raise Stale("stale.reckoning", now=closing_moment(table))
        awards = [
            award if data[line] is None else replace(award, xp=data[line])
            for line, award in zip(LINES, adventures.reckoning(table), strict=True)
        ]
        awards.append(Award(data["reason"] or say("xp.other"), data["extra"] or 0))
        return adventures.close(table, Tale(play.new_id, data["title"]), awards, data["earners"])

    def destination(self, new_id: str) -> str:
        return reverse("adventures", args=[self.campaign.id])
