"""Putting a mistake right: undoing the newest command, redoing it, or correcting an old one."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any
from uuid import UUID

from django import forms
from django.db.models import Q, QuerySet
from django.utils.translation import gettext_lazy as _

from campaign.core import store
from campaign.core.commands import CommandForm, Play, Stale
from campaign.core.forms import LongText, hidden
from campaign.core.log import LogEntry, log_entries, notes_of
from campaign.core.models import NOTICE, Campaign, Event, Membership
from campaign.core.prepared import prepared
from campaign.core.visibility import Viewer
from rules.notes import Audience, Result, note
from rules.words import Refused

UNDO, REDO = "undo", "redo"


@prepared
def _newest_standing(campaign: UUID) -> QuerySet[Event]:
    standing = Event.objects.filter(campaign=campaign, undone=False, undoes=None, cause=None)
    return standing.exclude(command=NOTICE).defer("args", "changes")[:1]


def undoable(campaign: Campaign) -> Event | None:
    return next(iter(_newest_standing(campaign.pk)), None)


@prepared
def _newest_action_or_undo(campaign: UUID) -> QuerySet[Event]:
    standing = Event.objects.filter(Q(undoes=None) | Q(command=UNDO), campaign=campaign, undone=False, cause=None)
    return standing.exclude(command=NOTICE).only("uuid", "command", "undoes")[:1]


def redoable(campaign: Campaign) -> Event | None:
    """The newest undo that still stands, unless an action has come after it."""
    return next((event for event in _newest_action_or_undo(campaign.pk) if event.undoes_id), None)


@dataclass(frozen=True)
class RedoOffer:
    undo: UUID
    undone: LogEntry


def redo_offer(viewer: Viewer) -> RedoOffer | None:
    undo = redoable(viewer.campaign) if viewer.is_gm else None
    return RedoOffer(undo.uuid, log_entries(viewer, [undo.undoes])[0]) if undo and undo.undoes else None


def _readers(events: Sequence[Event]) -> Audience | tuple[str, ...]:
    """The audience for a note about these events: whoever could read any of them."""
    if any(event.public for event in events):
        return Audience.EVERYONE
    listed = Event.listeners.through.objects.filter(event__in=events).values("membership")
    members = Membership.objects.filter(pk__in=listed).values_list("uuid", flat=True)
    return tuple(map(str, members)) or Audience.GMS


def _without(campaign: Campaign, state: Any, events: Sequence[Event]) -> Any:
    try:
        return store.reverted(campaign, state, events)
    except ValueError:
        raise Refused("refused.damaged_event") from None


def _tell_command(campaign: Campaign, event: Event, *, again: bool) -> None:
    campaign.game.commands.get(event.command, CommandForm).undone(campaign, again=again)


class Undo(CommandForm):
    """Take back the newest command that still stands, with whatever followed from it by itself."""

    gm_only = True
    event = hidden()

    def apply(self, play: Play[Any]) -> Result[Any]:
        target = undoable(self.campaign)
        if target is None or str(target.uuid) != self.cleaned_data["event"]:
            raise Stale("stale.undo")
        self.taken_back = [*target.followers.all(), target]
        state = _without(self.campaign, play.state, self.taken_back)
        return Result.of(state, note("undo.done", who=target.actor_name).only_for(_readers(self.taken_back)))

    def saved(self, play: Play[Any], event: Event) -> None:
        Event.objects.filter(pk__in=[one.pk for one in self.taken_back]).update(undone=True)
        Event.objects.filter(pk=event.pk).update(undoes=self.taken_back[-1])
        _tell_command(self.campaign, self.taken_back[-1], again=False)


class Redo(CommandForm):
    """Take back the undo that `event` names. What was undone stands again, with the same dice."""

    gm_only = True
    event = hidden()

    def apply(self, play: Play[Any]) -> Result[Any]:
        undo = redoable(self.campaign)
        if undo is None or undo.undoes is None or str(undo.uuid) != self.cleaned_data["event"]:
            raise Stale("stale.redo")
        self.taken_back = [*undo.followers.all(), undo]
        self.brought_back = [*undo.undoes.followers.all(), undo.undoes]
        state = _without(self.campaign, play.state, self.taken_back)
        return Result.of(state, note("undo.redone", who=undo.undoes.actor_name).only_for(_readers(self.brought_back)))

    def saved(self, play: Play[Any], event: Event) -> None:
        """`undoes` is unique, so the undo's is cleared: the same event may be undone again."""
        Event.objects.filter(pk__in=[one.pk for one in self.taken_back]).update(undone=True, undoes=None)
        Event.objects.filter(pk__in=[one.pk for one in self.brought_back]).update(undone=False)
        event.undoes = self.taken_back[-1]
        event.save(update_fields=["undoes"])
        _tell_command(self.campaign, self.brought_back[-1], again=True)


class Correct(CommandForm):
    """Say what an old event should have been, to those who could read it. It changes nothing in the game."""

    gm_only = True
    event = forms.UUIDField(widget=forms.HiddenInput)
    text = LongText(label=_("What it should have been"), max_length=2_000)

    def apply(self, play: Play[Any]) -> Result[Any]:
        found = self.campaign.events.filter(uuid=self.cleaned_data["event"]).first()
        if found is None:
            raise Refused("refused.gone")
        self.target = found
        # Whoever made a blind roll does not know its result, and a correction could give it away.
        blind = any(line.text.code == "check.blind" for line in notes_of(found))
        said = note("log.corrected", text=self.cleaned_data["text"])
        return Result.of(play.state, said.only_for(Audience.GMS if blind else _readers([found])))

    def saved(self, play: Play[Any], event: Event) -> None:
        Event.objects.filter(pk=event.pk).update(corrects=self.target)
