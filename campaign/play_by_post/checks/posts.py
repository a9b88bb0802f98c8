"""Waiting for a player's post. It is a `Call` that `wants_post`, and whose `characters` are those still waited for."""

from collections.abc import Collection
from typing import Any

from django.utils.translation import gettext_lazy as _

from campaign.characters.models import Character
from campaign.core import codec, runner
from campaign.core.commands import CommandForm, Play
from campaign.core.forms import Ids, PublicLine, tick
from campaign.core.locking import locked
from campaign.core.models import Campaign, Event, MemberRole, Membership
from campaign.core.visibility import Viewer
from campaign.play_by_post.checks.commands import MAX_OPEN, players_of
from campaign.play_by_post.checks.models import Call, CallVisibility
from campaign.play_by_post.orders import waits
from rules.notes import Note, Result, note
from rules.words import Refused, say

PREFIX = "post:"


def in_party(campaign: Campaign, state: Any) -> dict[str, str]:
    """Names by their ids. Someone who cannot roll can still post."""
    return {sheet.id: sheet.name for sheet in campaign.game.characters(state) if not sheet.away}


def _played(campaign: Campaign, **player: Any) -> set[str]:
    rows = Character.objects.filter(piece__campaign=campaign, **player)
    return {str(uuid) for uuid in rows.values_list("piece__uuid", flat=True)}


def _told(said: Note, campaign: Campaign, heard: str, characters: Collection[str]) -> Note:
    return said if heard == CallVisibility.OPEN else said.only_for(players_of(campaign, characters))


class CallForPost(CommandForm):
    gm_only = True
    throws_by_hand = False

    who = Ids(error_messages={"required": _("Tick at least one.")})
    question = PublicLine(max_length=200, required=False)
    private = tick(_("In secret"))

    def apply(self, play: Play[Any]) -> Result[Any]:
        names, question = in_party(self.campaign, play.state), self.cleaned_data["question"]
        played = _played(self.campaign, player__role__in=(MemberRole.PLAYER, MemberRole.GM))
        self.called = [who for who in names if who in self.cleaned_data["who"] and who in played]
        if not self.called:
            raise Refused("refused.nobody_to_post", about="who")
        if self.campaign.calls.open().filter(wants_post=True).count() >= MAX_OPEN:
            raise Refused("refused.too_many_posts_awaited", most=MAX_OPEN)
        self.title = say("wait.post_about", question=question) if question else say("wait.post")
        self.heard = CallVisibility.PRIVATE if self.cleaned_data["private"] else CallVisibility.OPEN
        who = tuple(names[one] for one in self.called)
        said = note("call.post_about", who=who, question=question) if question else note("call.post", who=who)
        return Result.of(play.state, _told(said, self.campaign, self.heard, self.called))

    def saved(self, play: Play[Any], event: Event) -> None:
        self.campaign.calls.create(
            event=event,
            title=codec.dump(self.title),
            arguments={},
            characters=self.called,
            heard=self.heard,
            wants_post=True,
        )


def _stop_waiting(campaign: Campaign, call: Call, characters: Collection[str]) -> None:
    call.characters = [who for who in call.characters if who not in characters]
    call.closed = not call.characters
    call.save(update_fields=["characters", "closed"])
    campaign.waits.filter(key__in=[f"{PREFIX}{call.event.uuid}/{who}" for who in characters]).delete()


def answer(author: Membership, whisper: bool, **signal: Any) -> None:
    """A whisper answers only a secret call, or the whole table would learn that there had been one."""
    calls = Call.objects.open().filter(campaign=author.campaign_id, wants_post=True).select_related("event")
    if awaited := [call for call in calls if not (whisper and call.heard == CallVisibility.OPEN)]:
        with locked(author.campaign_id) as campaign:
            own = _played(campaign, player=author)
            for call in awaited:
                _stop_waiting(campaign, call, own)
            waits.start_deadlines(campaign)


def lapse(campaign: Campaign, state: Any, moment: str, who: str) -> None:
    """The deadline has passed. Nothing is written for the player: the log says so, and the table goes on."""
    calls = campaign.calls.open().filter(wants_post=True)
    call = next((call for call in calls if f"{PREFIX}{call.event.uuid}" == moment), None)
    if call and (name := in_party(campaign, state).get(who)):
        _stop_waiting(campaign, call, [who])
        said = _told(note("call.post_lapsed", who=name), campaign, call.heard, [who])
        runner.announce(Viewer(campaign.memberships.gms()[0]), [said], in_view=False)
