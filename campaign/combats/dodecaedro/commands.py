"""The commands of a fight's turns."""

from django import forms
from django.utils.translation import gettext_lazy as _

from campaign.characters.dodecaedro import choices
from campaign.characters.dodecaedro.commands import ModifiersForm
from campaign.characters.meters import ChangeMeter
from campaign.characters.roster import require_plays
from campaign.combats.ending import EndFight
from campaign.combats.turn_order import MoveInOrder
from campaign.core.commands import CommandForm, Play, Stale
from campaign.core.forms import Ids, hidden
from rules.dodecaedro import fight, meters, weapons
from rules.dodecaedro.state import Table
from rules.notes import Result


def moment(table: Table) -> str:
    return f"{table.battle.id[:8]}:{table.battle.round}:{fight.actor(table)}"


def _require_moment(table: Table, at: str) -> None:
    if at not in ("", moment(table)) and (current := fight.actor(table)):
        raise Stale("stale.turn", who=fight.name_of(table, current))


class Attack(ModifiersForm):
    """Attack `target`. `roller` is `id:skill` or `id#weapon`, and `guards` has each possible target's `id:skill`."""

    players_throw_first_only = True

    at = hidden(required=False)
    roller = hidden()
    target = hidden()
    guards = Ids(required=False)

    def apply(self, play: Play[Table]) -> Result[Table]:
        data, table = self.cleaned_data, play.state
        require_plays(play.viewer, choices.roller_of(data["roller"]))
        actor = choices.attempt(table, data["roller"], self.modifiers())
        _require_moment(table, data["at"])
        defender = table.owner(data["target"])
        chosen = choices.picked(data["guards"], defender.id)
        guard = chosen.partition(":")[2] if chosen else choices.usual_guard(defender)
        return self.restrict_audience(play, weapons.attack(table, actor, data["target"], guard, play.dice))


class EndTurn(CommandForm):
    """By a GM, or by whoever plays the character whose turn it is. `at` is the turn that it was meant for."""

    at = hidden(required=False)

    def apply(self, play: Play[Table]) -> Result[Table]:
        _require_moment(play.state, self.cleaned_data["at"])
        require_plays(play.viewer, fight.actor(play.state) or "")
        return fight.end_turn(play.state)


class Move(MoveInOrder):
    turns = fight.TURNS


class Mark(ChangeMeter):
    """For everyone ticked: `add` to a meter, `take` from one, or put them `out` or `back`.

    A player marks only their own characters.
    """

    who = Ids(error_messages={"required": _("First tap whom it is for.")})  # type: ignore[assignment]
    status = forms.ChoiceField(choices=[("out", "out"), ("back", "back")], required=False, widget=forms.HiddenInput)

    def apply(self, play: Play[Table]) -> Result[Table]:
        chosen = [require_plays(play.viewer, who) for who in self.cleaned_data["who"]]
        if status := self.cleaned_data["status"]:
            return fight.set_out(play.state, chosen, out=status == "out")
        return meters.change(play.state, chosen, *self.key_and_amount())


class End(EndFight):
    rule = staticmethod(fight.end)
