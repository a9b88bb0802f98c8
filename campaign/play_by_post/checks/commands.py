"""Calling for a check and answering the call, for any game. Each game says what is asked and how it is rolled."""

from collections.abc import Iterable
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from campaign.characters.commands import CharacterForm
from campaign.characters.models import Character
from campaign.core import codec
from campaign.core.commands import CommandForm, Play, Stale, blind_roll, in_secret
from campaign.core.forms import Ids
from campaign.core.models import Campaign, Event
from campaign.play_by_post.checks.models import Call, CallVisibility
from rules.notes import Audience, Result, note
from rules.odds import Odds, foresee
from rules.words import Phrase, Refused, Text, say

MAX_OPEN = 10


def present(campaign: Campaign, state: Any) -> dict[str, str]:
    """The names of those who can be called, by their ids."""
    return {sheet.id: sheet.name for sheet in campaign.game.able(state)}


def players_of(campaign: Campaign, characters: Iterable[str]) -> Audience | tuple[str, ...]:
    rows = Character.objects.filter(piece__campaign=campaign, piece__uuid__in=characters).exclude(player=None)
    return tuple(sorted({str(uuid) for uuid in rows.values_list("player__uuid", flat=True)})) or Audience.GMS


class CallForm(CommandForm):
    gm_only = True
    throws_by_hand = False

    who = Ids(error_messages={"required": _("Tick at least one.")})
    heard = forms.ChoiceField(label=_("Who sees the results"), choices=CallVisibility.choices, required=False)

    @staticmethod
    def suggestions(state: Any) -> list[str]:
        """For a check whose name is typed, in a field with `list="call-suggestions"`."""
        return []

    @staticmethod
    def depends_on(state: Any) -> Any:
        """What its fields are made from, besides the game and its house rules. Their HTML is cached under it."""
        return ""

    def asked(self, state: Any) -> tuple[Phrase, dict[str, Any]]:
        """The check in words, and the arguments that every answer shares."""
        raise NotImplementedError

    def titled(self, check: Text, purpose: str, target: int | None = None) -> Phrase:
        """A blind check keeps its target to the GM."""
        shown = self._heard != CallVisibility.BLIND
        named = say("call.against", check=check, target=target) if target and shown else say("call.plain", check=check)
        return say("call.for", purpose=purpose, check=named) if purpose else named

    def apply(self, play: Play[Any]) -> Result[Any]:
        names = present(self.campaign, play.state)
        self.called = [who for who in names if who in self.cleaned_data["who"]]
        if not self.called:
            raise Refused("refused.nobody_able", about="who")
        if sum(bool(unanswered(call, names)) for call in self.campaign.calls.open_checks()) >= MAX_OPEN:
            raise Refused("refused.too_many_calls", most=MAX_OPEN)
        self.title, self.arguments = self.asked(play.state)
        said = note("call.made", who=tuple(names[who] for who in self.called), check=self.title)
        return Result.of(play.state, said if self._heard == CallVisibility.OPEN else said.only_for(self._told))

    @property
    def _heard(self) -> str:
        return self.cleaned_data["heard"] or CallVisibility.OPEN

    @property
    def _told(self) -> Audience | tuple[str, ...]:
        return players_of(self.campaign, self.called)

    def saved(self, play: Play[Any], event: Event) -> None:
        """Opens the call, and closes the fully answered ones except the newest. They all stay in the log."""
        names = present(self.campaign, play.state)
        answered = [call.pk for call in self.campaign.calls.open_checks() if not unanswered(call, names)]
        self.campaign.calls.filter(pk__in=answered[1:]).update(closed=True)
        self.campaign.calls.create(
            event=event,
            title=codec.dump(self.title),
            arguments=self.arguments,
            characters=self.called,
            heard=self._heard,
        )


def unanswered(call: Call, names: Iterable[str]) -> list[str]:
    answered = set(call.answers.filter(event__undone=False).values_list("who", flat=True))
    return [who for who in names if who in call.characters and who not in answered]


class AnswerForm(CharacterForm):
    """`call` is the id of its event. A game adds the fields that are the roller's to fill."""

    check: type[CommandForm]

    call = forms.UUIDField(widget=forms.HiddenInput)

    def roller(self, who: str, arguments: dict[str, Any]) -> dict[str, Any]:
        """The arguments of `check` that say who rolls."""
        return {"character": who}

    def apply(self, play: Play[Any]) -> Result[Any]:
        who, names = self.who(play), present(self.campaign, play.state)
        call = self.campaign.calls.open_checks().filter(event__uuid=self.cleaned_data["call"]).first()
        if call is None or who not in unanswered(call, names):
            raise Stale("stale.call")
        self.answered = call
        if call.heard == CallVisibility.BLIND and not play.viewer.is_gm:
            foresee(play.dice, Odds)  # no odds are shown, since they would give the target away
        own = {} if call.heard == CallVisibility.BLIND else self.cleaned_data | {"private": False, "blind": False}
        check = self.check(own | call.arguments | self.roller(who, call.arguments), campaign=self.campaign)
        if not check.is_valid():
            raise Refused("refused.illegal")
        result, player = check.apply(play), players_of(self.campaign, [who])
        if call.heard == CallVisibility.BLIND:
            return blind_roll(play, result, names[who], player)
        return result if call.heard == CallVisibility.OPEN else in_secret(play, result, names[who], player)

    def saved(self, play: Play[Any], event: Event) -> None:
        self.answered.answers.create(who=self.cleaned_data["character"], event=event)
