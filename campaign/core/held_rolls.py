"""The secret rolls whose effects wait for the GM: listing them, releasing one, and dismissing one."""

from dataclasses import dataclass
from typing import Any

from campaign.core.commands import CommandForm, Play, Stale
from campaign.core.forms import hidden
from campaign.core.visibility import Viewer
from rules.frozen import replace
from rules.held_rolls import HeldRoll
from rules.notes import Audience, Note, Result, note


@dataclass(frozen=True)
class Releasable:
    """A held roll, with the notes of what releasing it would do now."""

    held: HeldRoll
    effects: tuple[Note, ...]


def releasable(viewer: Viewer) -> list[Releasable]:
    """The held rolls, oldest first. Empty unless the viewer is a GM."""
    game = viewer.campaign.game
    waiting = game.held_rolls(viewer.state) if viewer.is_gm else ()
    return [Releasable(held, game.release(viewer.state, held).notes) for held in waiting]


class HeldRollForm(CommandForm):
    gm_only = True

    roll = hidden()

    def take(self, state: Any) -> tuple[Any, HeldRoll]:
        """The state without this roll, and the roll."""
        waiting = self.campaign.game.held_rolls(state)
        found = next((held for held in waiting if held.id == self.cleaned_data["roll"]), None)
        if found is None:
            raise Stale("stale.held")
        return replace(state, held_rolls=tuple(held for held in waiting if held is not found)), found


class Release(HeldRollForm):
    """Apply a held roll. Everyone learns what it does to the sheets, but its dice and its purpose stay secret."""

    def apply(self, play: Play[Any]) -> Result[Any]:
        state, held = self.take(play.state)
        return Result.of(state, note("check.released", who=held.roller)).then(self.campaign.game.release, held)


class Dismiss(HeldRollForm):
    def apply(self, play: Play[Any]) -> Result[Any]:
        state, held = self.take(play.state)
        return Result.of(state, note("check.dismissed", who=held.roller).only_for(Audience.GMS))
