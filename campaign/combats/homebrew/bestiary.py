"""The definition's enemies as a shelf, so that they are picked for a fight as any game's are."""

from dataclasses import dataclass

from django.utils.translation import gettext_lazy as _

from campaign.catalogues.contents import Contents
from campaign.catalogues.shelves import Shelf
from campaign.characters.homebrew.fields import definition_of
from campaign.core.models import Campaign
from rules.homebrew.definition import Enemy
from rules.words import fold


@dataclass(frozen=True)
class BestiaryEntry:
    name: str
    enemy: Enemy


class Bestiary(Shelf[BestiaryEntry]):
    """It is only read. The GM edits it on the designer's pages, and it travels in the game's file."""

    def contents(self, campaign: Campaign, *, removed: bool = False) -> Contents[BestiaryEntry]:
        enemies = () if removed else sorted(definition_of(campaign).enemies, key=lambda enemy: fold(enemy.label))
        return Contents(self, 0, {enemy.key: BestiaryEntry(enemy.label, enemy) for enemy in enemies})


BESTIARY = Bestiary("bestiary", BestiaryEntry, _("Enemies"), name=lambda entry: entry.name, gms_only=True)
