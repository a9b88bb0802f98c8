"""The commands of a fight."""

import re
from collections.abc import Mapping
from typing import Any

from django import forms
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from campaign.catalogues.illustrations import PictureCode, with_thumbnail
from campaign.characters.dodecaedro.commands import NAME_LENGTH, ModifiersForm
from campaign.characters.roster import require_plays
from campaign.characters.skills import Skills
from campaign.combats.corrections import CorrectionForm
from campaign.combats.dodecaedro.attacks import usual_guard
from campaign.combats.illustrations import saved_picture
from campaign.core.commands import CommandForm, Play, Stale, require_same
from campaign.core.forms import Ids, Names, Whole, hidden, one_of, tick
from rules.dodecaedro import checks, corrections, fight
from rules.dodecaedro.state import Group, Table
from rules.fights import GM_ENDINGS
from rules.frozen import replace
from rules.notes import Result
from rules.words import Refused, Text, say


def moment(table: Table) -> str:
    return f"{table.battle.id[:8]}:{table.battle.round}:{fight.actor(table)}"


def _require_moment(table: Table, at: str) -> None:
    if at not in ("", moment(table)) and (current := fight.actor(table)):
        raise Stale("stale.turn", who=fight.name_of(table, current))


class RankNames(Names):
    """Names with commas between them. A blank keeps its place, so that `, , Pikes` names the third rank."""

    def clean(self, value: Any) -> tuple[str, ...]:
        if not super().clean(value):
            return ()
        return tuple(part.strip() for part in re.split("[,;]", re.sub(r"[,;\s]+$", "", value)))


class GroupForm(CommandForm):
    gm_only = True

    name = forms.CharField(label=_("Enemies"), max_length=NAME_LENGTH)
    count = Whole(label=_("How many"), initial=1)
    ranks = Whole(label=_("In how many ranks"), required=False)
    rank_names = RankNames(_("The ranks' names from the front, with commas"), each=NAME_LENGTH, max_length=400)
    skills = Skills(separator=", ", widget=forms.TextInput(attrs={"placeholder": _("Attack 6, Parry 5")}))
    secret = tick(_("Players see neither their skills' values nor their counters"), initial=True)
    picture = PictureCode()
    picture_secret = tick(_("Only the GM sees the picture"))

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        with_thumbnail(self, self.campaign)

    def group(self) -> Group:
        data = self.cleaned_data
        ranks = fight.in_ranks(data["count"], data["ranks"] or 1, data["rank_names"])
        pictured = {"picture": saved_picture(self), "picture_secret": data["picture_secret"]}
        return Group("", data["name"], ranks, data["skills"], data["secret"], **pictured)


class NameCounters(CommandForm):
    gm_only = True

    counters = Names(_("Counters, with commas"), each=20, max_length=200)
    was = hidden(required=False)

    def apply(self, play: Play[Table]) -> Result[Table]:
        require_same(self.cleaned_data["was"], play.state.battle.counters)
        return fight.name_counters(play.state, self.cleaned_data["counters"])


class Begin(GroupForm, NameCounters):
    def apply(self, play: Play[Table]) -> Result[Table]:
        return fight.begin(play.state, play.new_id, self.group(), self.cleaned_data["counters"])

    def destination(self, new_id: str) -> str:
        return reverse("fight", args=[self.campaign.id])


class Reinforce(GroupForm):
    def apply(self, play: Play[Table]) -> Result[Table]:
        return fight.reinforce(play.state, self.group())


class Correct(GroupForm, CorrectionForm):
    @staticmethod
    def enemies(table: Table) -> Mapping[str, Text]:
        return {group.id: group.name for group in table.battle.groups}

    def sheet(self, table: Table, who: str) -> Group:
        """The group without its counters, which change all through the fight and are not on the form."""
        return replace(next(group for group in table.battle.groups if group.id == who), counters={})

    def values_of(self, sheet: Group) -> dict[str, Any]:
        names = ", ".join(rank.name for rank in sheet.ranks).rstrip(", ")
        return vars(sheet) | {"count": len(sheet.members), "ranks": len(sheet.ranks), "rank_names": names}

    def apply(self, play: Play[Table]) -> Result[Table]:
        who = self.unchanged(play).id
        result = corrections.correct(play.state, who, self.group())
        play.confirm(*corrections.lost_by_shrinking(play.state, who, self.cleaned_data["count"]))
        return result


class Leave(CommandForm):
    gm_only = True

    who = hidden()

    def apply(self, play: Play[Table]) -> Result[Table]:
        result = corrections.dismiss(play.state, self.cleaned_data["who"])
        play.confirm(say("ask.enemy_leaves", who=play.state.owner(self.cleaned_data["who"]).name))
        return result


class Attack(ModifiersForm):
    """Attack `target`. `roller` is `id:skill`, and `guards` has an `id:skill` for each possible target."""

    players_throw_first_only = True

    at = hidden(required=False)
    roller = hidden()
    target = hidden()
    guards = Ids(required=False)

    def apply(self, play: Play[Table]) -> Result[Table]:
        data, table = self.cleaned_data, play.state
        who, _colon, skill = data["roller"].partition(":")
        actor = checks.attempt(table, require_plays(play.viewer, who), skill, self.modifiers())
        _require_moment(table, data["at"])
        defender = table.owner(data["target"])
        side = f"{defender.id}:"
        guard = next((one.removeprefix(side) for one in data["guards"] if one.startswith(side)), usual_guard(defender))
        return self.restrict_audience(play, checks.attack(table, actor, data["target"], guard, play.dice))


class EndTurn(CommandForm):
    """By a GM, or by whoever plays the character whose turn it is. `at` is the turn that it was meant for."""

    at = hidden(required=False)

    def apply(self, play: Play[Table]) -> Result[Table]:
        _require_moment(play.state, self.cleaned_data["at"])
        require_plays(play.viewer, fight.actor(play.state) or "")
        return fight.end_turn(play.state)


class Move(CommandForm):
    gm_only = True

    who = hidden()
    place = Whole(widget=forms.HiddenInput)

    def apply(self, play: Play[Table]) -> Result[Table]:
        return fight.move(play.state, self.cleaned_data["who"], self.cleaned_data["place"])


class Mark(CommandForm):
    """For everyone ticked: `add` to a counter, `take` from one, or put them `out` or `back`.

    A player marks only their own characters.
    """

    who = Ids(error_messages={"required": _("First tap whom it is for.")})
    amount = Whole(label=_("How much"), min_value=1, max_value=fight.MAX_COUNT, required=False)
    add = hidden(required=False)
    take = hidden(required=False)
    status = forms.ChoiceField(choices=[("out", "out"), ("back", "back")], required=False, widget=forms.HiddenInput)

    def apply(self, play: Play[Table]) -> Result[Table]:
        data, amount = self.cleaned_data, self.cleaned_data["amount"] or 1
        chosen = [require_plays(play.viewer, who) for who in data["who"]]
        if data["status"]:
            return fight.set_out(play.state, chosen, out=data["status"] == "out")
        if not data["add"] and not data["take"]:
            raise Refused("refused.illegal")
        return fight.count(play.state, chosen, data["add"] or data["take"], amount if data["add"] else -amount)


class End(CommandForm):
    gm_only = True

    ending = one_of(GM_ENDINGS, label=_("How it ends"))

    def apply(self, play: Play[Table]) -> Result[Table]:
        return fight.end(play.state, self.cleaned_data["ending"])
