"""Rolling any dice, with the names of a sheet, and the favourite rolls that a sheet keeps."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from campaign.characters import roster
from campaign.characters.commands import CharacterForm
from campaign.core.commands import Play, SecretRollForm
from campaign.core.forms import PublicLine, hidden
from campaign.core.visibility import Viewer
from campaign.core.wording import word, wordings
from rules import free_dice
from rules.dice import Favourite
from rules.expressions import Expression
from rules.notes import Result
from rules.texts import one_line
from rules.words import Refused

MAX_TYPED = 200
NEEDS_NAMES = "expression.no_names"


def parse_for(viewer: Viewer, state: Any, sheet: Any, typed: str) -> Expression:
    """The sheet's names are understood in every language, and a mistake lists them in the reader's."""
    known = viewer.campaign.game.sheet_names(state, sheet)
    names = {one: name.value for name in known for one in (*sorted(wordings(name.name)), *name.also)}
    try:
        return free_dice.parse(typed, names)
    except Refused as refusal:
        if "names" in refusal.reason.params:
            refusal.reason.params["names"] = tuple(word(name.name) for name in known)
        raise


def _sheet(play: Play[Any], who: str) -> Any:
    roster.require_plays(play.viewer, who)
    for sheet in play.viewer.campaign.game.characters(play.state):
        if sheet.id == who:
            return sheet
    raise Refused("refused.character_gone")


def _only_sheet(play: Play[Any]) -> Any:
    """A player's character, if they have just one in the party."""
    cards = roster.cards(play.viewer, play.viewer.campaign.game.characters(play.state)).values()
    own = [card.sheet for card in cards if card.mine and not card.sheet.away]
    return own[0] if len(own) == 1 and not play.viewer.is_gm else None


class RollFreeDice(SecretRollForm):
    """Roll any dice, or a favourite, in the name of a character or else of the user."""

    character = hidden(required=False)
    dice = forms.CharField(label=_("Dice"), max_length=MAX_TYPED, required=False)
    purpose = PublicLine(label=_("What for"), max_length=60, required=False)
    favourite = hidden(required=False)

    def apply(self, play: Play[Any]) -> Result[Any]:
        data = self.cleaned_data
        sheet = _sheet(play, data["character"]) if data["character"] else None
        typed, purpose = data["dice"], data["purpose"]
        if sheet and data["favourite"]:
            chosen = free_dice.favourite(sheet, data["favourite"])
            typed, purpose = chosen.dice, chosen.name
        if not typed:
            raise Refused("refused.not_dice", about="dice")
        try:
            expression = parse_for(play.viewer, play.state, sheet, typed) if sheet else free_dice.parse(typed)
        except Refused as refusal:
            if sheet or refusal.reason.code != NEEDS_NAMES or (sheet := _only_sheet(play)) is None:
                raise
            expression = parse_for(play.viewer, play.state, sheet, typed)
        who = sheet.name if sheet else play.viewer.member.user.username
        return self.restrict_audience(play, Result.of(play.state, free_dice.roll(who, expression, purpose, play.dice)))


class SaveFavourite(CharacterForm):
    """With no name, it is called by its label or else by its dice."""

    dice = forms.CharField(label=_("Dice"), max_length=MAX_TYPED)
    name = PublicLine(label=_("Name"), max_length=40, required=False)

    def apply(self, play: Play[Any]) -> Result[Any]:
        sheet, typed = _sheet(play, self.cleaned_data["character"]), one_line(self.cleaned_data["dice"])
        expression = parse_for(play.viewer, play.state, sheet, typed)
        name = one_line(self.cleaned_data["name"]) or (expression.label or expression.notation)[:40].strip()
        return free_dice.save_favourite(play.state, sheet, Favourite(name, typed))


class RemoveFavourite(CharacterForm):
    name = hidden()

    def apply(self, play: Play[Any]) -> Result[Any]:
        sheet = _sheet(play, self.cleaned_data["character"])
        return free_dice.remove_favourite(play.state, sheet, self.cleaned_data["name"])
