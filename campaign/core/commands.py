"""What a command is made of: a form for its arguments, and a method that applies a rule to the state."""

import hashlib
import json
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar
from uuid import UUID, uuid5

from django import forms
from django.utils.translation import gettext_lazy as _

from campaign.core.forms import NewValue, hidden, tick
from campaign.core.models import Campaign, Event
from campaign.core.visibility import Viewer
from rules.dice import Dice
from rules.held_rolls import MAX_HELD, HeldRoll
from rules.notes import Audience, Result, note
from rules.words import Param, Refused, Text

S = TypeVar("S")
CONFIRMED = "confirmed"  # the field that holds the token of each question that was agreed to
YES = "yes"  # in place of a token, it agrees to any question


@dataclass(frozen=True)
class Play(Generic[S]):
    """What a command works with. `new_id` is for the piece that it creates, and is the same if it is sent twice."""

    state: S
    viewer: Viewer
    dice: Dice
    new_id: str
    confirmed: Collection[str] = (YES,)

    def confirm(self, *warnings: Text) -> None:
        """Raises `ConfirmationNeeded` if there are warnings that the sender has not accepted. Call it before a roll."""
        require_confirmed(warnings, self.confirmed)

    @property
    def second_id(self) -> str:
        return str(uuid5(UUID(self.new_id), "second"))


class Stale(Refused):
    """The state has changed since the form was drawn. To go through, an edit must send `now` as its `was`."""

    def __init__(self, code: str, /, *, now: str = "", about: str = "", **params: Param) -> None:
        super().__init__(code, about=about, **params)
        self.now = now


class Forbidden(Refused):
    """This member may not do this."""


def digest(value: Any) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True, default=str).encode()).hexdigest()[:32]


class ConfirmationNeeded(Exception):
    """The command would lose something. It runs once it is sent again with this `token`."""

    def __init__(self, warnings: Sequence[Text], token: str) -> None:
        super().__init__(token)
        self.warnings, self.token = warnings, token


def require_confirmed(warnings: Sequence[Text], confirmed: Collection[str]) -> None:
    """The token is the warnings' digest, so an answer does not cover a loss that has changed since it was asked."""
    if warnings and YES not in confirmed and (token := digest(list(warnings))) not in confirmed:
        raise ConfirmationNeeded(warnings, token)


class CommandForm(forms.Form):
    gm_only = False
    asks_in_secret = False  # whether what it asks to confirm may tell of secrets
    throws_by_hand = True  # commands that roll for many always use the server's dice
    # If set, a player throws only the first roll by hand: being asked for another, such as damage, can reveal a secret.
    players_throw_first_only = False
    after: Any  # the state that the command left, which the runner sets before it calls `saved`

    def __init__(self, *args: Any, campaign: Campaign, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.campaign = campaign

    def apply(self, play: Play[Any]) -> Result[Any]:
        raise NotImplementedError

    def saved(self, play: Play[Any], event: Event) -> None:
        """Write what lies outside the game state, in the same transaction."""

    @staticmethod
    def undone(campaign: Campaign, *, again: bool) -> None:
        """Take back what `saved` wrote, if undo should. With `again`, the command is being redone."""

    def destination(self, new_id: str) -> str | None:
        """The page to go to afterwards, if not the one that the command came from."""
        return None


def in_secret(play: Play[S], result: Result[S], roller: Text, audience: Audience | tuple[str, ...]) -> Result[S]:
    """A roll that only this audience reads. What it does to the sheets would give it away, and so waits for the GM."""
    game = play.viewer.campaign.game
    if len(game.held_rolls(play.state)) >= MAX_HELD:
        raise Refused("refused.too_many_held", most=MAX_HELD)
    rolls = tuple(line for line in result.notes if line.roll)
    state = game.hold(play.state, result, HeldRoll(play.new_id, roller, rolls))
    lines = (*result.notes, *[note("check.held")] * (state != play.state))
    return Result.of(
        state, *(line.only_for(audience) if line.audience is Audience.EVERYONE else line for line in lines)
    )


def blind_roll(play: Play[S], result: Result[S], roller: Text, audience: Audience | tuple[str, ...]) -> Result[S]:
    """A blind roll, of which the audience knows only that it was made."""
    made = note("check.blind", who=roller).only_for(audience)
    hidden_roll = in_secret(play, result, roller, Audience.GMS)
    return Result.of(hidden_roll.state, made, *hidden_roll.notes)


class SecretRollForm(CommandForm):
    private = tick(_("In secret"))
    blind = tick(_("Blind: only the GM sees the result"))

    def restrict_audience(self, play: Play[S], result: Result[S]) -> Result[S]:
        """A secret roll is read by the GMs and by whoever made it, and a blind one by the GMs alone."""
        member = play.viewer.member
        names = {sheet.id: sheet.name for sheet in self.campaign.game.characters(play.state)}
        roller = names.get(self.cleaned_data.get("character"), member.user.username)
        audience = Audience.GMS if play.viewer.is_gm else (str(member.uuid),)
        if self.cleaned_data["blind"]:
            return blind_roll(play, result, roller, audience)
        return in_secret(play, result, roller, audience) if self.cleaned_data["private"] else result


class FigureForm(CommandForm):
    """An edit names the figure that it replaces, so that it never overwrites one that its author has not seen."""

    value = NewValue()
    was = hidden(required=False)

    def require_unchanged(self, current: int) -> None:
        if self.cleaned_data["was"] not in ("", str(current)) and self.cleaned_data["value"] != current:
            raise Stale("stale.figure", now=str(current), about="value", current=current)


def require_same(was: str, current: Any) -> None:
    """Refuses a form whose `was`, the digest of the values that it began from, is no longer that of `current`."""
    if was not in ("", digest(current)):
        raise Stale("stale.sheet", now=digest(current))
