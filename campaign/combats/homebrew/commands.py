"""The commands of a fight."""

from typing import Any

from django import forms
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from campaign.characters.homebrew.rolls import TapForm
from campaign.characters.roster import plays_any, require_plays
from campaign.combats.ending import EndFight
from campaign.combats.homebrew.bestiary import BESTIARY, BestiaryEntry
from campaign.combats.picking import PickerForm
from campaign.combats.prepared import PreparedFights, PrepareForm
from campaign.combats.turn_order import MoveInOrder
from campaign.core.commands import CommandForm, Forbidden, Play, Stale
from campaign.core.forms import PublicLine, Whole, hidden, tick
from campaign.core.models import Campaign
from rules.encounters import Encounter
from rules.homebrew import attacks, checks, fight, turns
from rules.homebrew.definition import Enemy
from rules.homebrew.state import Table
from rules.notes import Result
from rules.words import say


def moment(table: Table) -> str:
    """What a form sends as `at`. It names only the round, since several on a side may have their forms open at once."""
    return f"{table.battle.id[:8]}:{table.battle.round}"


def _require_moment(table: Table, at: str) -> None:
    if at not in ("", moment(table)):
        raise Stale("stale.round")


class ListedEnemies(PickerForm[BestiaryEntry]):
    throws_by_hand = False
    shelf = BESTIARY
    most = fight.MAX_FOES


class Prepare(PrepareForm, ListedEnemies):
    pass


def _begin_prepared(campaign: Campaign, table: Table, fight_id: str, encounter: Encounter) -> Result[Table]:
    enemies = {enemy.key: enemy for enemy in table.definition.enemies}
    return fight.begin(table, fight_id, [(enemies[key], count) for key, count in encounter.counts.items()])


PREPARED_FIGHTS = PreparedFights(form=Prepare, begin=_begin_prepared)


class EnemiesForm(ListedEnemies):
    """Enemies from the bestiary, and any that are `made_up` on the spot with a blank sheet."""

    made_up = PublicLine(label=_("Name"), max_length=40, required=False)
    how_many = Whole(label=_("How many"), min_value=1, max_value=fight.MAX_FOES, required=False)
    known = tick(_("Players see their figures"))

    def picker(self) -> dict[str, Any]:
        values = self.data if self.is_bound else self.initial
        return super().picker() | {"own": {name: values.get(name) or "" for name in ("made_up", "how_many", "known")}}

    def enemies(self) -> list[fight.Group]:
        name, count = self.cleaned_data["made_up"], self.cleaned_data["how_many"] or 1
        listed = [(self.entries[key].enemy, count) for key, count in self.picked().items()]
        return [*listed, (Enemy("", name), count)] if name else listed


class Begin(EnemiesForm):
    def apply(self, play: Play[Table]) -> Result[Table]:
        return fight.begin(play.state, play.new_id, self.enemies(), secret=not self.cleaned_data["known"])

    def destination(self, new_id: str) -> str:
        return reverse("fight", args=[self.campaign.id])


class Reinforce(EnemiesForm):
    def apply(self, play: Play[Table]) -> Result[Table]:
        return fight.reinforce(play.state, self.enemies(), secret=not self.cleaned_data["known"])


class FighterForm(CommandForm):
    gm_only = True

    who = hidden()


class Leave(FighterForm):
    def apply(self, play: Play[Table]) -> Result[Table]:
        foe = fight.foe_of(play.state, self.cleaned_data["who"])
        play.confirm(say("ask.enemy_leaves", who=foe.name))
        return fight.dismiss(play.state, foe.id)


class Reveal(FighterForm):
    def apply(self, play: Play[Table]) -> Result[Table]:
        return fight.reveal(play.state, self.cleaned_data["who"])


class Mark(FighterForm):
    out = forms.BooleanField(required=False, widget=forms.HiddenInput)

    def apply(self, play: Play[Table]) -> Result[Table]:
        return fight.mark(play.state, self.cleaned_data["who"], out=self.cleaned_data["out"])


class StepForward(FighterForm):
    gm_only = False

    def apply(self, play: Play[Table]) -> Result[Table]:
        return turns.step_forward(play.state, require_plays(play.viewer, self.cleaned_data["who"]))


class Attack(TapForm):
    """It takes the turn, unless its roller means to `go_on`."""

    at = hidden(required=False)
    target = hidden(required=False)
    go_on = tick(_("Keep the turn"))

    def apply(self, play: Play[Table]) -> Result[Table]:
        data, table, who = self.cleaned_data, play.state, self.who(play)
        _require_moment(table, data["at"])
        key, answers = self.read(table, who)
        return attacks.attack(table, key, who, answers, play.dice, data["target"], ends_turn=not data["go_on"])


class Act(TapForm):
    """A check that has no target, as a whole turn. It is how such a turn is declared ahead."""

    def apply(self, play: Play[Table]) -> Result[Table]:
        table, who = play.state, self.who(play)
        turns.require_able(table, who)
        key, answers = self.read(table, who)
        return checks.perform(table, key, who, answers, play.dice).then(turns.spend, who)


class EndTurn(CommandForm):
    """End the turn of `character`, or else of whoever is first.

    With `everyone`, it ends the turns of all who are due. That field has the id of one of them, so that a form left
    open cannot end the other side's turn.
    """

    at = hidden(required=False)
    character = hidden(required=False)
    everyone = hidden(required=False)

    def apply(self, play: Play[Table]) -> Result[Table]:
        data, due = self.cleaned_data, turns.due(play.state)
        ending = due if data["everyone"] else [data["character"]] if data["character"] else due[:1]
        if not all(plays_any(play.viewer, [who]) for who in ending):
            raise Forbidden("forbidden.character")
        _require_moment(play.state, data["at"])
        if data["everyone"]:
            turns.require_able(play.state, data["everyone"])
        return turns.end_turn(play.state, *ending)


class Move(MoveInOrder):
    turns = turns.TURNS


class End(EndFight):
    rule = staticmethod(fight.end)
