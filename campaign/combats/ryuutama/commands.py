"""The commands of a fight."""

from django import forms
from django.utils.translation import gettext_lazy as _

from campaign.characters.roster import plays_any, require_plays
from campaign.characters.ryuutama.checks import EffortForm
from campaign.characters.ryuutama.uses import require_turn
from campaign.combats.ending import EndFight
from campaign.core.commands import CommandForm, FigureForm, Forbidden, Play, require_same
from campaign.core.forms import Ids, Names, PublicLine, Whole, hidden, one_of, tick
from rules.notes import Result
from rules.ryuutama import abilities, actions, corrections, fight, turns
from rules.ryuutama.actions import Action
from rules.ryuutama.attacks import Blow
from rules.ryuutama.battlefield import Spot
from rules.ryuutama.combatants import standing_on, true_name
from rules.ryuutama.corrections import FightFigure
from rules.ryuutama.fight_state import Knowledge, Prop, Side, Zone
from rules.ryuutama.state import Table
from rules.words import Refused, say

PROP_LENGTH = 60


class CombatantForm(CommandForm):
    """A command for one combatant. No member plays a monster, so only a GM may act for one."""

    who = hidden()

    def played(self, play: Play[Table]) -> str:
        return require_plays(play.viewer, self.cleaned_data["who"])


class Join(CombatantForm):
    def apply(self, play: Play[Table]) -> Result[Table]:
        return fight.add_traveller(play.state, self.played(play), play.dice)


class Leave(CombatantForm):
    gm_only = True

    def apply(self, play: Play[Table]) -> Result[Table]:
        combatant = play.state.battle.combatant(self.played(play))
        if combatant.monster:
            play.confirm(say("ask.enemy_leaves", who=true_name(play.state, combatant)))
        return fight.leave(play.state, combatant.id)


class RollInitiative(CombatantForm):
    def apply(self, play: Play[Table]) -> Result[Table]:
        return fight.roll_initiative(play.state, self.played(play), play.dice)


class RollAllInitiatives(CommandForm):
    gm_only = True
    throws_by_hand = False

    def apply(self, play: Play[Table]) -> Result[Table]:
        return fight.roll_all_initiatives(play.state, play.dice)


class Place(CombatantForm):
    zone = one_of(Zone, widget=forms.HiddenInput)
    ground = Whole(required=False, widget=forms.HiddenInput)

    def apply(self, play: Play[Table]) -> Result[Table]:
        zone, ground = self.cleaned_data["zone"], self.cleaned_data["ground"] or 0
        return fight.place(play.state, self.played(play), zone, ground=ground, overrule=play.viewer.is_gm)


class SetQuarry(CombatantForm):
    gm_only = True

    tracker = hidden()
    tracked = forms.BooleanField(required=False, widget=forms.HiddenInput)

    def apply(self, play: Play[Table]) -> Result[Table]:
        return fight.set_quarry(
            play.state, self.played(play), self.cleaned_data["tracker"], self.cleaned_data["tracked"]
        )


class Study(CombatantForm, EffortForm):
    def apply(self, play: Play[Table]) -> Result[Table]:
        return fight.study(play.state, self.played(play), play.dice, self.effort())


class Reveal(CombatantForm):
    gm_only = True

    knowledge = one_of(Knowledge, label=_("The players know"))

    def apply(self, play: Play[Table]) -> Result[Table]:
        return fight.reveal(play.state, self.played(play), self.cleaned_data["knowledge"])


class SetFigure(CombatantForm, FigureForm):
    gm_only = True

    figure = one_of(FightFigure, widget=forms.HiddenInput)

    def apply(self, play: Play[Table]) -> Result[Table]:
        data, who = self.cleaned_data, self.played(play)
        self.require_unchanged(corrections.figures(play.state.battle.combatant(who)).get(data["figure"], data["value"]))
        return corrections.set_figure(play.state, who, data["figure"], data["value"])


class NameProps(CommandForm):
    props = Names(_("Battlefield objects"), each=PROP_LENGTH, max_length=400, required=True)

    def apply(self, play: Play[Table]) -> Result[Table]:
        return fight.name_props(play.state, self.cleaned_data["props"], overrule=play.viewer.is_gm)


class CorrectProp(CommandForm):
    """`was` is the digest of all the objects, since `index` is a place among them."""

    gm_only = True

    index = Whole(widget=forms.HiddenInput)
    name = PublicLine(label=_("Name"), max_length=PROP_LENGTH, required=False)
    used = tick(_("Already used"))
    was = hidden(required=False)

    def apply(self, play: Play[Table]) -> Result[Table]:
        data = self.cleaned_data
        require_same(data["was"], play.state.battle.props)
        return corrections.correct_prop(play.state, data["index"], Prop(data["name"], data["used"]))


class SetTopography(FigureForm):
    gm_only = True

    def apply(self, play: Play[Table]) -> Result[Table]:
        self.require_unchanged(play.state.battle.topography)
        return corrections.set_topography(play.state, self.cleaned_data["value"])


class TurnForm(CommandForm):
    """`at` is the turn that the command was meant for."""

    at = hidden(required=False)

    def table(self, play: Play[Table]) -> Table:
        current = actions.actor(play.state)
        require_turn(play.state, self.cleaned_data["at"])
        require_plays(play.viewer, current.id)
        return play.state


class Act(TurnForm, EffortForm):
    action = one_of(Action, widget=forms.HiddenInput)
    target = hidden(required=False)
    unarmed = tick(_("Unarmed"))
    non_lethal = tick(_("Non-lethal: −2 to hit"))
    then = Ids(required=False)
    prop = Whole(required=False, widget=forms.HiddenInput)
    zone = one_of(Zone, required=False, widget=forms.HiddenInput)
    ground = Whole(required=False, widget=forms.HiddenInput)
    text = PublicLine(label=_("What"), max_length=500, required=False)

    def clean_text(self) -> str:
        if self.cleaned_data.get("action") is Action.SEARCH and len(self.cleaned_data["text"]) > PROP_LENGTH:
            raise forms.ValidationError(_("Name the object in a few words."))
        return str(self.cleaned_data["text"])

    def apply(self, play: Play[Table]) -> Result[Table]:
        data = self.cleaned_data
        blow = Blow(
            data["target"], data["unarmed"], data["prop"], data["non_lethal"], self.effort(), tuple(data["then"])
        )
        spot = Spot(data["zone"], data["ground"] or 0) if data["zone"] else None
        options = {"blow": blow if blow.target else None, "text": data["text"], "spot": spot}
        return actions.act(self.table(play), data["action"], play.dice, **options)


class UseAbility(TurnForm):
    gm_only = True

    ability = forms.IntegerField(min_value=0, max_value=99, required=False, widget=forms.HiddenInput)
    target = hidden(required=False)

    def apply(self, play: Play[Table]) -> Result[Table]:
        data = self.cleaned_data
        return abilities.take(self.table(play), data["ability"] or 0, data["target"], play.dice)


class RuleOn(TurnForm):
    gm_only = True

    text = PublicLine(label=_("What comes of it"), max_length=500, required=False)
    keeps_turn = forms.BooleanField(required=False, widget=forms.HiddenInput)

    def apply(self, play: Play[Table]) -> Result[Table]:
        return actions.rule_on(self.table(play), self.cleaned_data["text"], keeps_turn=self.cleaned_data["keeps_turn"])


class Retreat(CommandForm):
    side = one_of(Side, widget=forms.HiddenInput)

    def apply(self, play: Play[Table]) -> Result[Table]:
        side = self.cleaned_data["side"]
        if not plays_any(play.viewer, (c.id for c in play.state.battle.combatants if c.side is side)):
            raise Forbidden("forbidden.character")
        if not plays_any(play.viewer, (c.id for c in standing_on(play.state, side))):
            raise Refused("refused.nobody_to_retreat")
        result = fight.retreat(play.state, side)
        if play.viewer.is_gm and not result.state.fighting:
            play.confirm(*fight.lost_by_ending(play.state))
        return result


class End(EndFight):
    rule = staticmethod(turns.end)

    def apply(self, play: Play[Table]) -> Result[Table]:
        play.confirm(*fight.lost_by_ending(play.state))
        return super().apply(play)
