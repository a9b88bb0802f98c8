"""The GM's commands that play a scene with its journey, and close an adventure for XP."""

from typing import Any

from django.utils.translation import gettext_lazy as _

from campaign.adventures import commands
from campaign.adventures.models import Scene
from campaign.core import codec
from campaign.core.commands import Play, Stale, digest
from campaign.core.forms import Ids, PublicLine, Whole, hidden
from campaign.journeys import courses
from rules.frozen import replace
from rules.notes import Result
from rules.ryuutama import adventures, losses
from rules.ryuutama.adventures import Award
from rules.ryuutama.journey_state import Journey
from rules.ryuutama.state import Table
from rules.ryuutama.story import Tale
from rules.ryuutama.tables import Terrain, Weather
from rules.words import say

LINES = ("road", "blessings", "monster")
MOST_XP = 99_999


class PlayScene(commands.PlayScene):
    """Playing a scene again does not restart its journey."""

    def set_scene(self, play: Play[Table], scene: Scene, result: Result[Table]) -> Result[Table]:
        result = result.becoming(result.state.with_party_recorded())
        again = any(played.id == str(scene.uuid) for tale in play.state.tales for played in tale.scenes)
        if not scene.journey or again:
            return result
        play.confirm(*losses.of_new_journey(play.state))
        return result.then(courses.plan, play.viewer, replace(codec.parse(Journey, scene.journey), id=play.second_id))

    def encounter(self, state: Table, scene: Scene) -> Any:
        encounter = super().encounter(state, scene)
        if encounter and scene.terrain:
            return adventures.staged(state, encounter, Terrain(scene.terrain), Weather(scene.weather or Weather.CLEAR))
        return encounter


def closing_moment(table: Table) -> str:
    return digest([len(table.tales_told), [award.xp for award in adventures.xp_awards(table)]])


class Close(commands.Close):
    """Close the adventure and award XP. A line left blank gets the XP that the rules worked out."""

    was = hidden(required=False)
    title = PublicLine(label=_("What shall this adventure be called?"), max_length=120, required=False)
    extra = Whole(label=_("XP"), min_value=-MOST_XP, max_value=MOST_XP, required=False)
    reason = PublicLine(label=_("Anything else"), max_length=100, required=False)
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
            for line, award in zip(LINES, adventures.xp_awards(table), strict=True)
        ]
        awards.append(Award(data["reason"] or say("xp.other"), data["extra"] or 0))
        return adventures.close(table, Tale(play.new_id, data["title"]), awards, data["earners"])
