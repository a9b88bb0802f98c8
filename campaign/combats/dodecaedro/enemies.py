"""The commands that bring enemies into a fight, from the bestiary or made up on the spot, and that correct them."""

from collections.abc import Mapping
from typing import Any

from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from campaign.catalogues.dodecaedro.bestiary import CREATURES, CreatureFields, problems
from campaign.catalogues.illustrations import with_thumbnail
from campaign.characters.dodecaedro.meters import METER_NAME_LENGTH
from campaign.combats.corrections import CorrectionForm
from campaign.combats.illustrations import saved_picture
from campaign.combats.picking import PickerForm
from campaign.combats.prepared import PreparedFights, PrepareForm
from campaign.core.commands import CommandForm, Play
from campaign.core.forms import Names, Whole, hidden
from campaign.core.models import Campaign
from campaign.core.runner import Invalid
from rules.dodecaedro import corrections, fight, meters
from rules.dodecaedro.bestiary import Creature, creature_of, make_group
from rules.dodecaedro.state import Group, Table
from rules.encounters import Encounter
from rules.frozen import replace
from rules.notes import Result
from rules.words import Text, require_range, say


class GroupForm(CreatureFields, CommandForm):
    gm_only = True

    count = Whole(label=_("How many"), initial=1)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        with_thumbnail(self, self.campaign)

    def group(self, table: Table) -> Group:
        creature = self.creature(self.cleaned_data | {"picture": saved_picture(self)})
        count = 1 if self.cleaned_data["count"] is None else self.cleaned_data["count"]
        require_range(count, 1, fight.MAX_ENEMIES, about="count")
        require_range(max(creature.ranks or 1, len(creature.rank_names)), 1, count, about="ranks")
        for field, problem in problems(table, creature).items():
            self.add_error(field, problem)
        if self.errors:
            raise Invalid(self)
        return make_group(table.meters, creature, count)


class BestiaryForm(PickerForm[Creature]):
    shelf = CREATURES
    most = fight.MAX_ENEMIES


class Prepare(PrepareForm, BestiaryForm):
    pass


def _begin_prepared(campaign: Campaign, table: Table, fight_id: str, encounter: Encounter) -> Result[Table]:
    entries = CREATURES.read_all(campaign)
    groups = [make_group(table.meters, entries[key], count) for key, count in encounter.counts.items()]
    return fight.begin(table, fight_id, groups).then(meters.update_who_is_out, table)


PREPARED_FIGHTS = PreparedFights(form=Prepare, begin=_begin_prepared)


class EnemiesForm(GroupForm, BestiaryForm):
    """Any number of the bestiary's creatures and, if it is given a name, one group that is not in it."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["name"].required = self.fields["count"].required = False
        if "purpose" in self.initial:  # it comes back from a search, and a box that was not ticked sent nothing
            self.initial.setdefault("secret", False)

    def clean(self) -> None:
        super().clean()
        data = self.cleaned_data
        if data.get("name") == "" and any(data.get(name) for name in ("skills", "maxima", "weapons", "picture")):
            self.add_error("name", self.fields["name"].error_messages["required"])

    def new_groups(self, table: Table) -> list[Group]:
        listed = [make_group(table.meters, self.entries[key], count) for key, count in self.picked().items()]
        return [*listed, self.group(table)] if self.cleaned_data["name"] else listed


class Begin(EnemiesForm):
    """`counters` names plain tracks to add to the campaign's meters, so that a first fight needs no setting up."""

    counters = Names(_("What to count on each of them, with commas"), each=METER_NAME_LENGTH, max_length=200)

    @classmethod
    def initial_in(cls, state: Table) -> dict[str, Any]:
        return {"counters": "" if state.meters.every else str(_("Wounds"))}

    def apply(self, play: Play[Table]) -> Result[Table]:
        named = meters.add_tracks(play.state, self.cleaned_data["counters"])
        begun = fight.begin(named.state, play.new_id, self.new_groups(named.state))
        return begun.then(meters.update_who_is_out, play.state).noting(*named.notes)

    def destination(self, new_id: str) -> str:
        return reverse("fight", args=[self.campaign.id])


class Reinforce(EnemiesForm):
    def apply(self, play: Play[Table]) -> Result[Table]:
        return fight.reinforce(play.state, self.new_groups(play.state))


class Correct(GroupForm, CorrectionForm):
    @staticmethod
    def enemies(table: Table) -> Mapping[str, Text]:
        return {group.id: group.name for group in table.battle.groups}

    def sheet(self, table: Table, who: str) -> Group:
        """The group without its meters' values, which change all through the fight and are not on the form."""
        return replace(next(group for group in table.battle.groups if group.id == who), counters={})

    def start_from(self, table: Table, who: str) -> None:
        self.meters = table.meters
        super().start_from(table, who)

    def values_of(self, sheet: Group) -> dict[str, Any]:
        return vars(creature_of(self.meters, sheet)) | {"count": len(sheet.members)}

    def apply(self, play: Play[Table]) -> Result[Table]:
        who = self.unchanged(play).id
        result = corrections.correct(play.state, who, self.group(play.state)).then(meters.update_who_is_out, play.state)
        play.confirm(*corrections.lost_by_shrinking(play.state, who, self.cleaned_data["count"]))
        return result


class Leave(CommandForm):
    gm_only = True

    who = hidden()

    def apply(self, play: Play[Table]) -> Result[Table]:
        result = corrections.dismiss(play.state, self.cleaned_data["who"])
        play.confirm(say("ask.enemy_leaves", who=play.state.owner(self.cleaned_data["who"]).name))
        return result
