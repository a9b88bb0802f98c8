"""The command that brings a traveller in from Foundry VTT."""

from collections.abc import Iterable
from typing import Any, TypeVar

from django import forms

from campaign.catalogues.ryuutama import catalogues
from campaign.characters.commands import NewCharacterForm
from campaign.characters.forms import chosen_player, player_choices
from campaign.core import lists
from campaign.core.commands import Play
from campaign.core.models import Campaign, Membership
from campaign.core.wording import wordings
from rules.notes import Result
from rules.ryuutama.foundry import documents, travellers
from rules.ryuutama.foundry.travellers import Glossary
from rules.ryuutama.state import Table
from rules.ryuutama.tables import TravellerClass
from rules.texts import key
from rules.words import NameIndex, Refused, Text

T = TypeVar("T")
MAX_ACTOR = 1_000_000  # characters of JSON, which the log keeps


def _index(things: Iterable[tuple[Text, T]]) -> NameIndex[T]:
    """Index things by their names in every language and, as a fallback, by their `key`, which matches `lightBlade`."""
    named = [(name, thing) for text, thing in things for name in wordings(text)]
    return NameIndex([*named, *((key(name), thing) for name, thing in named)])


def glossary(campaign: Campaign | None) -> Glossary:
    """The names that an imported file can use: a campaign's catalogues, or else the starters.

    Secret goods are left out, or a player could get one by naming it.
    """
    if campaign:
        wares, spells = list(catalogues.wares(campaign).values()), catalogues.SPELLS.read(campaign)
    else:
        wares = [*catalogues.GOODS.starters, *catalogues.HERBS.starters]
        spells = {str(n): spell for n, spell in enumerate(catalogues.SPELLS.starters)}
    return Glossary(
        classes={key(name): one for one in lists.offered(TravellerClass) for name in wordings(one)},
        wares=_index((good.label, good) for good in wares),
        spells=spells,
        spell_ids=_index((spell.name, uuid) for uuid, spell in spells.items()),
    )


class Import(NewCharacterForm):
    """Import a traveller. It takes Foundry's JSON, not a parsed sheet, so that nobody can forge a sheet.

    A player's import is their own character. A GM chooses who plays theirs.
    """

    actor = forms.CharField(max_length=MAX_ACTOR, widget=forms.HiddenInput)
    played_by = forms.ChoiceField(required=False, widget=forms.HiddenInput)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["played_by"].choices = player_choices(self.campaign)  # type: ignore[attr-defined]

    def apply(self, play: Play[Table]) -> Result[Table]:
        actors = documents.parse(self.cleaned_data["actor"])
        if len(actors) != 1:
            raise Refused("foundry.no_actor")
        return travellers.bring(play.state, travellers.read(actors[0], play.new_id, glossary(self.campaign)).traveller)

    def player(self, play: Play[Table]) -> Membership | None:
        return chosen_player(self.campaign, self.cleaned_data["played_by"]) if play.viewer.is_gm else play.viewer.member
