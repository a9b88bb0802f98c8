"""A campaign's creatures and wares, for the effects that summon or make them."""

from collections.abc import Iterable, Sequence
from typing import Any, TypeVar

from django.utils.translation import gettext as _

from campaign.catalogues.ryuutama.catalogues import MONSTERS, wares
from campaign.catalogues.ryuutama.named import effects_of, spellings
from campaign.core.models import Campaign
from campaign.core.wording import word, wordings
from rules.ryuutama.effect_kinds import EffectKind
from rules.ryuutama.goods import Item
from rules.ryuutama.library import Library, key_of
from rules.ryuutama.monsters import Monster
from rules.words import Text, name_key

T = TypeVar("T")


def _find(name: Text, entries: Iterable[tuple[Text, T]]) -> T | None:
    """By its name in any language."""
    wanted = set(map(name_key, wordings(name)))
    for own, entry in entries:
        if own == name or wanted & set(map(name_key, spellings(own))):
            return entry
    return None


class Catalogued(Library):
    """It reads a catalogue only when an effect asks for something."""

    def __init__(self, campaign: Campaign) -> None:
        super().__init__()
        self.campaign = campaign

    def monster(self, name: Text) -> Monster | None:
        return _find(name, ((one.name, one) for one in MONSTERS.read(self.campaign).values()))

    def item(self, name: Text) -> Item | None:
        listed = ((one.label, one) for one in wares(self.campaign, unlisted=True).values())
        return _find(name, listed) or super().item(name)


def unknown_summons(campaign: Campaign, entries: Sequence[Any]) -> list[str]:
    """It is a warning and no refusal, since the GM may be about to add that creature. The entries may be unsaved."""
    effects = (effect for entry in entries for effect in effects_of(entry))
    if not (named := dict.fromkeys(word(one.name) for one in effects if one.kind is EffectKind.SUMMON)):
        return []
    monsters = (*MONSTERS.read(campaign).values(), *(one for one in entries if isinstance(one, Monster)))
    known = {name_key(typed) for one in monsters for typed in spellings(one.name)}
    said = _("The bestiary has no “%(name)s”, so nothing will come when it is summoned. Check the name, or add it.")
    return [said % {"name": typed} for typed in named if name_key(typed) not in known]


def _by_name(entries: Iterable[tuple[Text, T]]) -> dict[str, T]:
    return {key_of(spelt): entry for name, entry in entries for spelt in (name, *spellings(name))}


def of_monsters(campaign: Campaign) -> Library:
    """A copy of the bestiary, for a fight's forecast, whose processes have no database."""
    return Library(monsters=_by_name((one.name, one) for one in MONSTERS.read(campaign).values()))


def of_wares(campaign: Campaign) -> Library:
    """A copy of the goods and herbs, for a journey's forecast."""
    return Library(items=_by_name((one.label, one) for one in wares(campaign, unlisted=True).values()))
