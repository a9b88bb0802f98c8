"""Putting a mistake right: undoing the newest command, or correcting an old one."""

from collections.abc import Sequence
from typing import Any
from uuid import UUID

from django import forms
from django.db.models import QuerySet
from django.utils.translation import gettext_lazy as _

from campaign.core import store
from campaign.core.commands import CommandForm, Play, Stale
from campaign.core.forms import LongText, hidden
from campaign.core.log import notes_of
from campaign.core.models import NOTICE, Campaign, Event, Membership
from campaign.core.prepared import prepared
from rules.notes import Audience, Result, note, told
from rules.words import Refused


@prepared
def _newest_standing(campaign: UUID) -> QuerySet[Event]:
    standing = Event.objects.filter(campaign=campaign, undone=False, undoes=None, cause=None)
    return standing.exclude(command=NOTICE).defer("args", "changes")[:1]


def undoable(campaign: Campaign) -> Event | None:
    return next(iter(_newest_standing(campaign.pk)), None)


def _readers(events: Sequence[Event]) -> Audience | tuple[str, ...]:
    """Whoever could read any of them."""
    if any(event.public for event in events):
        return Audience.EVERYONE
    listed = Event.listeners.through.objects.filter(event__in=events).values("membership")
    members = Membership.objects.filter(pk__in=listed).values_list("uuid", flat=True)
    return tuple(map(str, members)) or Audience.GMS


class Undo(CommandForm):
    """Take back the newest command that still stands, with whatever followed from it by itself."""

    gm_only = True
    event = hidden()

    def apply(self, play: Play[Any]) -> Result[Any]:
        target, state = undoable(self.campaign), play.state
        if target is None or str(target.uuid) != self.cleaned_data["event"]:
            raise Stale("stale.undo")
        self.taken_back = [*target.followers.all(), target]
        for event in self.taken_back:
            state = store.reverted(self.campaign, state, event.changes)
        return told(state, note("undo.done", who=target.actor_name).only_for(_readers(self.taken_back)))

    def saved(self, play: Play[Any], event: Event) -> None:
        Event.objects.filter(pk__in=[one.pk for one in self.taken_back]).update(undone=True)
        Event.objects.filter(pk=event.pk).update(undoes=self.taken_back[-1])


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
        # Its roller reads only that a blind roll was made, and a correction would tell them the rest.
        blind = any(line.text.code == "check.blind" for line in notes_of(found))
        said = note("log.corrected", text=self.cleaned_data["text"])
        return told(play.state, said.only_for(Audience.GMS if blind else _readers([found])))

    def saved(self, play: Play[Any], event: Event) -> None:
        Event.objects.filter(pk=event.pk).update(corrects=self.target)
