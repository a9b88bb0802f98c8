"""What a command is made of: a form for its arguments, and a method that applies a rule to the state."""

import hashlib
import json
from dataclasses import dataclass
from typing import Any, Generic, TypeVar
from uuid import UUID, uuid5

from django import forms
from django.utils.translation import gettext_lazy as _

from campaign.core import store
from campaign.core.forms import NewValue, hidden, tick
from campaign.core.models import Campaign, Event
from campaign.core.visibility import Viewer
from rules.dice import Dice
from rules.notes import Audience, Result, note, told
from rules.words import Param, Refused

S = TypeVar("S")


@dataclass(frozen=True)
class Play(Generic[S]):
    """What a command works with. `new_id` is for the piece that it creates, and is the same if it is sent twice."""

    state: S
    viewer: Viewer
    dice: Dice
    new_id: str

    @property
    def second_id(self) -> str:
        return str(uuid5(UUID(self.new_id), "second"))


class Stale(Refused):
    """The command was meant for a state that has changed. `now` is the value that an edit must name to go through."""

    def __init__(self, code: str, /, *, now: str = "", about: str = "", **params: Param) -> None:
        super().__init__(code, about=about, **params)
        self.now = now


class Forbidden(Refused):
    """This member may not do this."""


def digest(value: Any) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True, default=str).encode()).hexdigest()[:32]


class CommandForm(forms.Form):
    gm_only = False
    throws_by_hand = True  # commands that roll for many always use the server's dice
    # Being asked for a later die can tell a player a secret, and they could then abandon the roll.
    players_throw_first_only = False

    def __init__(self, *args: Any, campaign: Campaign, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.campaign = campaign

    def apply(self, play: Play[Any]) -> Result[Any]:
        raise NotImplementedError

    def saved(self, play: Play[Any], event: Event) -> None:
        """Write what lies outside the game state, in the same transaction."""

    def destination(self, new_id: str) -> str | None:
        """The page to go to afterwards, if not the one that the command came from."""
        return None


class SecretRollForm(CommandForm):
    private = tick(_("In secret"))

    def heard(self, play: Play[S], result: Result[S]) -> Result[S]:
        """A secret roll is read by the GMs and by whoever made it."""
        if not self.cleaned_data["private"]:
            return result
        audience = Audience.GMS if play.viewer.is_gm else (str(play.viewer.member.uuid),)
        lines = (line.only_for(audience) if line.audience is Audience.EVERYONE else line for line in result.notes)
        return told(result.state, *lines)


class FigureForm(CommandForm):
    """An edit names the figure that it replaces, so that it never overwrites one that its author has not seen."""

    value = NewValue()
    was = hidden(required=False)

    def require_unchanged(self, current: int) -> None:
        if self.cleaned_data["was"] not in ("", str(current)) and self.cleaned_data["value"] != current:
            raise Stale("stale.figure", now=str(current), about="value", current=current)


def require_same(was: str, current: Any) -> None:
    """For a form that replaces several things at once, and carries the digest of those that it began from."""
    if was not in ("", digest(current)):
        raise Stale("stale.sheet", now=digest(current))


NOTICE = "notice"  # the name of an event that no command made


def undoable(campaign: Campaign) -> Event | None:
    return campaign.events.filter(undone=False, undoes=None).exclude(command=NOTICE).first()


class Undo(CommandForm):
    """Take back the newest command that still stands, with whatever followed from it by itself."""

    gm_only = True
    event = hidden()

    def apply(self, play: Play[Any]) -> Result[Any]:
        target = undoable(self.campaign)
        if target is None or str(target.uuid) != self.cleaned_data["event"]:
            raise Stale("stale.undo")
        self.target = target
        listeners = tuple(str(uuid) for uuid in target.listeners.values_list("uuid", flat=True))
        audience = Audience.EVERYONE if target.public else listeners or Audience.GMS
        undone = note("undo.done", who=target.actor_name).only_for(audience)
        return told(store.reverted(self.campaign, play.state, target.changes), undone)

    def saved(self, play: Play[Any], event: Event) -> None:
        Event.objects.filter(pk=self.target.pk).update(undone=True)
        Event.objects.filter(pk=event.pk).update(undoes=self.target)
