"""The GM's commands that set a fight up and bring monsters into it, and the form that prepares one unseen."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from campaign.catalogues.ryuutama.catalogues import MONSTERS
from campaign.combats.picking import COUNT, HIDE, PickerForm
from campaign.combats.prepared import PreparedFights, PrepareForm, shelf_of
from campaign.combats.ryuutama.commands import PROP_LENGTH
from campaign.core.commands import CommandForm, Play, Stale
from campaign.core.forms import Names, Whole, one_of
from campaign.core.models import Campaign
from rules.notes import Result
from rules.ryuutama import battlefield, encounters, ranks
from rules.ryuutama.battlefield import MAX_FRONT, Spot
from rules.ryuutama.encounters import Encounter
from rules.ryuutama.fight_state import Side, Zone
from rules.ryuutama.monsters import Monster
from rules.ryuutama.ranks import MAX_MONSTERS
from rules.ryuutama.state import Table


class MonstersForm(PickerForm[Monster]):
    """Monsters from the bestiary, typed as "3 × wolf" or counted beside their names."""

    shelf = MONSTERS
    most = MAX_MONSTERS

    typed = forms.CharField(label=_("Creatures"), max_length=300, required=False)


class BattlefieldForm(CommandForm):
    front_limit = Whole(label=_("A narrow front fits, on each side"), min_value=0, max_value=MAX_FRONT, required=False)
    grounds = Names(_("Separate zones, with commas"), each=40, max_length=300)


class EncounterForm(MonstersForm, BattlefieldForm):
    columns = (COUNT, HIDE)

    surprising = one_of(Side, label=_("Who has the surprise"), required=False)
    props = Names(_("Battlefield objects: up to five, or leave them to the players"), each=PROP_LENGTH, max_length=400)
    topography = Whole(label=_("Target to recognise the creatures"), min_value=1, max_value=99, required=False)

    def encounter(self) -> Encounter:
        data = self.cleaned_data
        shape = {name: data[name] for name in ("surprising", "props", "topography")}
        shape["grounds"] = tuple(dict.fromkeys(data["grounds"]))
        return Encounter(self.groups(), data.get("name", ""), front_limit=data["front_limit"] or 0, **shape)


class Begin(EncounterForm):
    @classmethod
    def initial_in(cls, state: Table) -> dict[str, Any]:
        return {"topography": state.topography}

    def apply(self, play: Play[Table]) -> Result[Table]:
        return encounters.begin(play.state, play.new_id, self.encounter(), self.entries)

    def destination(self, new_id: str) -> str:
        return self.campaign.get_absolute_url()


class Prepare(PrepareForm, EncounterForm):
    @classmethod
    def initial_for(cls, encounter: Encounter | None) -> dict[str, Any]:
        return super().initial_for(encounter) | ({"front_limit": encounter.front_limit or None} if encounter else {})

    def check(self, encounter: Encounter) -> None:
        encounters.check(encounter)


def _begin(campaign: Campaign, table: Table, fight_id: str, encounter: Encounter) -> Result[Table]:
    return encounters.begin(table, fight_id, encounter, MONSTERS.read_all(campaign))


FIGHTS = shelf_of(Encounter)
PREPARED_FIGHTS = PreparedFights(form=Prepare, begin=_begin, shelf=FIGHTS, has_forecast=True)


class Reinforce(MonstersForm):
    """Bring monsters into the fight. With no `side`, they are enemies that stay hidden."""

    side = one_of((Side.ENEMIES, Side.PARTY), label=_("On the side of"), required=False)

    def apply(self, play: Play[Table]) -> Result[Table]:
        monsters = encounters.monsters_of(self.groups(), self.entries, hidden=False)
        if side := self.cleaned_data["side"]:
            return ranks.add_monsters(play.state, monsters, side)
        return encounters.hide(play.state, monsters)


class Reshape(BattlefieldForm):
    gm_only = True

    def apply(self, play: Play[Table]) -> Result[Table]:
        grounds = tuple(dict.fromkeys(self.cleaned_data["grounds"]))
        return battlefield.reshape(play.state, self.cleaned_data["front_limit"] or 0, grounds)


class LurkerForm(CommandForm):
    """A command on a hidden monster. `index` is its place in the list, and `of` the length that the GM saw."""

    gm_only = True

    index = Whole(required=False, widget=forms.HiddenInput)
    of = Whole(required=False, widget=forms.HiddenInput)

    def table(self, play: Play[Table]) -> Table:
        if self.cleaned_data["of"] not in (None, len(play.state.battle.lurking)):
            raise Stale("refused.gone")
        return play.state


class Appear(LurkerForm):
    zone = one_of(Zone, required=False, widget=forms.HiddenInput)
    ground = Whole(required=False, widget=forms.HiddenInput)

    def apply(self, play: Play[Table]) -> Result[Table]:
        data = self.cleaned_data
        spot = Spot(data["zone"], data["ground"] or 0) if data["zone"] else None
        return encounters.appear(self.table(play), data["index"], spot)


class Dismiss(LurkerForm):
    index = Whole(widget=forms.HiddenInput)

    def apply(self, play: Play[Table]) -> Result[Table]:
        return encounters.dismiss(self.table(play), self.cleaned_data["index"])
