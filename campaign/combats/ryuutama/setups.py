"""The GM's commands that set a fight up and bring monsters into it, and the form that prepares one unseen."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from campaign.catalogues.ryuutama import catalogues
from campaign.catalogues.ryuutama.catalogues import MONSTERS
from campaign.combats.picking import COUNT, HIDE, PickerForm
from campaign.combats.ryuutama.commands import PROP_LENGTH
from campaign.core import codec
from campaign.core.commands import CommandForm, Play, Stale, digest
from campaign.core.forms import Names, Whole, hidden, one_of
from campaign.core.models import Campaign
from campaign.core.wording import label, word
from rules.notes import Result
from rules.ryuutama import battlefield, encounters, ranks
from rules.ryuutama.battlefield import MAX_FRONT, Spot
from rules.ryuutama.encounters import Encounter, Group
from rules.ryuutama.monsters import Monster
from rules.ryuutama.ranks import MAX_MONSTERS
from rules.ryuutama.state import Side, Table, Zone
from rules.words import Refused, say


class MonstersForm(PickerForm[Monster]):
    """Monsters from the bestiary, typed as "3 × wolf" or counted beside their names."""

    shelf = MONSTERS
    most = MAX_MONSTERS

    typed = forms.CharField(label=_("Creatures"), max_length=300, required=False)

    def groups(self) -> tuple[Group, ...]:
        seen = (Group(uuid, count) for uuid, count in self.picked().items())
        return (*seen, *(Group(uuid, count, hidden=True) for uuid, count in self.counts(HIDE).items()))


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
    def apply(self, play: Play[Table]) -> Result[Table]:
        return encounters.begin(play.state, play.new_id, self.encounter(), self.entries)

    def destination(self, new_id: str) -> str:
        return self.campaign.get_absolute_url()


class Prepare(EncounterForm):
    """A prepared fight. It is not run as a command: it is saved outside undo, and enters the game when it starts."""

    was = hidden(required=False)
    name = forms.CharField(label=_("Name, if any"), max_length=60, required=False)

    @staticmethod
    def initial_for(encounter: Encounter | None) -> dict[str, Any]:
        if encounter is None:
            return {}
        counts = {f"{HIDE if g.hidden else COUNT}_{g.monster}": g.count for g in encounter.groups}
        shown = {"front_limit": encounter.front_limit or None, "was": digest(codec.dump(encounter))}
        return vars(encounter) | counts | shown

    def clean(self) -> None:
        try:
            if not self.errors:
                encounters.check(self.encounter())
        except Refused as refusal:
            self.add_error(refusal.about, label(refusal.reason))


def describe(encounter: Encounter, monsters: Mapping[str, Monster]) -> str:
    """An encounter's creatures, as one line of text."""
    names = ((group, monsters[group.monster].name) for group in encounter.groups)
    return word(
        [say("foe.count", count=g.count, name=say("foe.hidden", name=name) if g.hidden else name) for g, name in names]
    )


def prepared(campaign: Campaign, *, removed: bool = False) -> list[tuple[str, str, str]]:
    """The id, the name and the creatures of each prepared fight. For the GM's eyes."""
    fights = catalogues.FIGHTS.read(campaign, removed=removed)
    monsters = catalogues.MONSTERS.read_all(campaign) if fights else {}
    return [(uuid, encounter.name, describe(encounter, monsters)) for uuid, encounter in fights.items()]


class BeginPrepared(CommandForm):
    gm_only = True

    fight = hidden()

    def apply(self, play: Play[Table]) -> Result[Table]:
        if (encounter := catalogues.FIGHTS.read(self.campaign).get(self.cleaned_data["fight"])) is None:
            raise Refused("refused.gone")
        return encounters.begin(play.state, play.new_id, encounter, catalogues.MONSTERS.read_all(self.campaign))

    def destination(self, new_id: str) -> str:
        return self.campaign.get_absolute_url()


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
