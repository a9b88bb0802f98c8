"""The commands of a fight."""

import re
from typing import Any

from django import forms
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from campaign.characters.roster import plays_any, require_plays
from campaign.characters.ryuutama.checks import EffortForm
from campaign.combats.ryuutama import bestiary
from campaign.core.commands import CommandForm, FigureForm, Forbidden, Play, Stale
from campaign.core.forms import Whole, hidden, lazy_label, one_of, tick
from rules.notes import Result
from rules.ryuutama import actions, fight, turns
from rules.ryuutama.actions import Action
from rules.ryuutama.attacks import Blow
from rules.ryuutama.combatants import public_name
from rules.ryuutama.fight import MAX_COMBATANTS, FightFigure
from rules.ryuutama.monsters import Monster
from rules.ryuutama.state import Ending, Knowledge, Side, Table, Zone

PROP_LENGTH = 60
GM_ENDINGS = (
    Ending.PARLEY,
    Ending.VICTORY,
    Ending.DEFEAT,
    Ending.PARTY_RETREATED,
    Ending.ENEMIES_RETREATED,
    Ending.CALLED_OFF,
)


def moment(table: Table) -> str:
    battle = table.battle
    return f"{battle.id[:8]}:{battle.round}:{battle.current.id if battle.current else ''}"


class Props(forms.CharField):
    def __init__(self, *, required: bool) -> None:
        super().__init__(label=_("Battlefield objects"), max_length=400, required=required)

    def validate(self, value: str) -> None:
        super().validate(",".join(split_props(value)))
        if any(len(name) > PROP_LENGTH for name in split_props(value)):
            raise forms.ValidationError(_("Keep each object short, and put commas between them."))


def split_props(typed: str) -> list[str]:
    return [name for part in re.split("[,;]", typed) if (name := part.strip())]


class MonstersForm(CommandForm):
    """Monsters from the bestiary, typed as "3 × wolf" or counted beside their names."""

    gm_only = True

    typed = forms.CharField(label=_("Creatures"), max_length=300, required=False)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.bestiary = bestiary.monsters(self.campaign)
        for uuid, monster in self.bestiary.items():
            self.fields[f"count_{uuid}"] = Whole(
                label=lazy_label(monster.name), min_value=0, max_value=MAX_COMBATANTS, required=False
            )

    def clean_typed(self) -> str:
        self.groups = bestiary.read_groups(self.cleaned_data["typed"], self.bestiary)
        return str(self.cleaned_data["typed"])

    def monsters(self) -> list[Monster]:
        counted = [(uuid, self.cleaned_data[f"count_{uuid}"] or 0) for uuid in self.bestiary]
        return [self.bestiary[uuid] for uuid, count in (*self.groups, *counted) for _each in range(count)]


class Begin(MonstersForm):
    surprising = one_of(Side, label=_("Who has the surprise"), required=False)
    props = Props(required=False)
    topography = Whole(label=_("Target to recognise the creatures"), min_value=1, max_value=99, required=False)

    def apply(self, play: Play[Table]) -> Result[Table]:
        data = self.cleaned_data
        options = {
            "surprising": data["surprising"],
            "props": split_props(data["props"]),
            "topography": data["topography"],
        }
        return fight.begin(play.state, play.new_id, self.monsters(), **options)

    def destination(self, new_id: str) -> str:
        return reverse("fight", args=[self.campaign.id])


class Reinforce(MonstersForm):
    side = one_of((Side.ENEMIES, Side.PARTY), label=_("On the side of"))

    def apply(self, play: Play[Table]) -> Result[Table]:
        return fight.add_monsters(play.state, self.monsters(), self.cleaned_data["side"])


class CombatantForm(CommandForm):
    """A monster is played by no member, and so only by a GM."""

    who = hidden()

    def played(self, play: Play[Table]) -> str:
        return require_plays(play.viewer, self.cleaned_data["who"])


class Join(CombatantForm):
    def apply(self, play: Play[Table]) -> Result[Table]:
        return fight.add_traveller(play.state, self.played(play), play.dice)


class Leave(CombatantForm):
    gm_only = True

    def apply(self, play: Play[Table]) -> Result[Table]:
        return fight.leave(play.state, self.played(play))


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

    def apply(self, play: Play[Table]) -> Result[Table]:
        return fight.place(play.state, self.played(play), self.cleaned_data["zone"], overrule=play.viewer.is_gm)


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
        self.require_unchanged(fight.figures(play.state.battle.combatant(who)).get(data["figure"], data["value"]))
        return fight.set_figure(play.state, who, data["figure"], data["value"])


class NameProps(CommandForm):
    props = Props(required=True)

    def apply(self, play: Play[Table]) -> Result[Table]:
        return fight.name_props(play.state, split_props(self.cleaned_data["props"]), overrule=play.viewer.is_gm)


class TurnForm(CommandForm):
    """`at` is the turn that the command was meant for."""

    at = hidden(required=False)

    def table(self, play: Play[Table]) -> Table:
        current = actions.actor(play.state)
        if self.cleaned_data["at"] not in ("", moment(play.state)):
            raise Stale("stale.turn", who=public_name(play.state, current))
        require_plays(play.viewer, current.id)
        return play.state


class Act(TurnForm, EffortForm):
    action = one_of(Action, widget=forms.HiddenInput)
    target = hidden(required=False)
    unarmed = tick(_("Unarmed"))
    non_lethal = tick(_("Non-lethal: −2 to hit"))
    prop = Whole(required=False, widget=forms.HiddenInput)
    text = forms.CharField(label=_("What"), max_length=500, required=False)

    def clean_text(self) -> str:
        if self.cleaned_data.get("action") is Action.SEARCH and len(self.cleaned_data["text"]) > PROP_LENGTH:
            raise forms.ValidationError(_("Name the object in a few words."))
        return str(self.cleaned_data["text"])

    def apply(self, play: Play[Table]) -> Result[Table]:
        data = self.cleaned_data
        blow = Blow(data["target"], data["unarmed"], data["prop"], data["non_lethal"], self.effort())
        return actions.act(
            self.table(play), data["action"], play.dice, blow=blow if blow.target else None, text=data["text"]
        )


class RuleOn(TurnForm):
    gm_only = True

    text = forms.CharField(label=_("What comes of it"), max_length=500, required=False)
    keeps_turn = forms.BooleanField(required=False, widget=forms.HiddenInput)

    def apply(self, play: Play[Table]) -> Result[Table]:
        return actions.rule_on(self.table(play), self.cleaned_data["text"], keeps_turn=self.cleaned_data["keeps_turn"])


class Retreat(CommandForm):
    side = one_of(Side, widget=forms.HiddenInput)

    def apply(self, play: Play[Table]) -> Result[Table]:
        side = self.cleaned_data["side"]
        if not plays_any(play.viewer, (c.id for c in play.state.battle.combatants if c.side is side)):
            raise Forbidden("forbidden.character")
        return fight.retreat(play.state, side)


class End(CommandForm):
    gm_only = True

    ending = one_of(GM_ENDINGS, label=_("How it ends"))

    def apply(self, play: Play[Table]) -> Result[Table]:
        return turns.end(play.state, self.cleaned_data["ending"])
