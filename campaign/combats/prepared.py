"""Fights that the GM prepares unseen, alone or in a scene. They are outside undo, and enter the game as they begin."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from campaign.catalogues.shelves import Shelf
from campaign.combats.picking import COUNT, HIDE, PickerForm
from campaign.core import codec
from campaign.core.commands import CommandForm, Play, digest
from campaign.core.forms import PublicLine, hidden
from campaign.core.models import Campaign
from campaign.core.wording import label, word
from rules.encounters import Encounter, check_size
from rules.notes import Result
from rules.words import Refused, say

# The events that began a fight: an improvised one, a prepared one, or that of an adventure's scene.
BEGAN_A_FIGHT = Q(command__in=("fight.begin", "fight.begin_prepared")) | Q(
    command="adventure.play", notes__icontains='"fight.began"'
)


def shelf_of(cls: type[Any]) -> Shelf[Any]:
    return Shelf("fights", cls, _("Prepared fights"), name=lambda encounter: encounter.name, gms_only=True)


FIGHTS = shelf_of(Encounter)


class PrepareForm(PickerForm[Any]):
    """A game mixes it with its own picker of enemies. It is saved, and never run as a command."""

    was = hidden(required=False)
    name = PublicLine(label=_("Name, if any"), max_length=60, required=False)

    @classmethod
    def initial_for(cls, encounter: Any) -> dict[str, Any]:
        if encounter is None:
            return {}
        counts = {f"{HIDE if g.hidden else COUNT}_{g.monster}": g.count for g in encounter.groups}
        return {**vars(encounter), **counts, "was": digest(codec.dump(encounter))}

    def check(self, encounter: Any) -> None:
        """Refuse one that could never begin."""
        check_size(encounter, self.most)

    def clean(self) -> None:
        super().clean()
        try:
            if not self.errors:
                self.check(self.encounter())
        except Refused as refusal:
            self.add_error(refusal.about or None, label(refusal.reason))


@dataclass(frozen=True, kw_only=True)
class PreparedFights:
    """What a game supplies. `begin` is given its campaign, its state, the fight's id and the encounter."""

    form: type[PrepareForm]
    begin: Callable[[Campaign, Any, str, Any], Result[Any]]
    shelf: Shelf[Any] = FIGHTS
    has_forecast: bool = False

    def start(self, campaign: Campaign, state: Any, fight_id: str, encounter: Encounter) -> Result[Any]:
        if not {group.monster for group in encounter.groups} <= self.form.shelf.read_all(campaign).keys():
            raise Refused("refused.enemy_removed")
        return self.begin(campaign, state, fight_id, encounter)

    def describer(self, campaign: Campaign) -> Callable[[Encounter], str]:
        """It gives an encounter's enemies as one line of text."""
        bestiary, entries = self.form.shelf, self.form.shelf.read_all(campaign)

        def describe(encounter: Encounter) -> str:
            names = ((g, bestiary.name(entries[g.monster])) for g in encounter.groups if g.monster in entries)
            return word(
                [say("foe.count", count=g.count, name=say("foe.hidden", name=n) if g.hidden else n) for g, n in names]
            )

        return describe


def prepared(campaign: Campaign, *, removed: bool = False) -> list[tuple[str, str, str]]:
    """The id, the name and the enemies of each prepared fight. For the GM's eyes."""
    fights = campaign.game.prepared_fights
    if not fights or not (listed := fights.shelf.read(campaign, removed=removed)):
        return []
    describe = fights.describer(campaign)
    return [(uuid, encounter.name, describe(encounter)) for uuid, encounter in listed.items()]


class BeginPrepared(CommandForm):
    gm_only = True
    throws_by_hand = False

    fight = hidden()

    def apply(self, play: Play[Any]) -> Result[Any]:
        fights = self.campaign.game.prepared_fights
        if not fights or (encounter := fights.shelf.read(self.campaign).get(self.cleaned_data["fight"])) is None:
            raise Refused("refused.gone")
        return fights.start(self.campaign, play.state, play.new_id, encounter)

    def destination(self, new_id: str) -> str:
        return self.campaign.get_absolute_url()
