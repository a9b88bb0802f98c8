"""How a traveller's choices are put to their player, at creation and at each level."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from django.utils.translation import gettext_lazy as _

from campaign.characters.ryuutama import offers
from rules.ryuutama.levels import Gain
from rules.ryuutama.sheet import Trait
from rules.ryuutama.spells import Spells
from rules.ryuutama.tables import Archetype, Role, Stat, TravellerClass

BLURBS: dict[StrEnum, Any] = {
    TravellerClass.MINSTREL: _("Songs and lore. +1 on march, direction and camp."),
    TravellerClass.MERCHANT: _("Trade. +1 to negotiate, and three animals feed themselves."),
    TravellerClass.HUNTER: _("Tracks, hunts, and makes use of what falls."),
    TravellerClass.HEALER: _("Herbs, healing and first aid."),
    TravellerClass.FARMER: _("+1 on health, +3 capacity, and three animals feed themselves."),
    TravellerClass.ARTISAN: _("Makes things, and mends them."),
    TravellerClass.NOBLE: _("Manners, learning, and training in a weapon."),
    Archetype.ATTACK: _("+4 HP, +1 damage and a second mastered weapon."),
    Archetype.TECHNICAL: _("+1 when concentrating, +1 initiative and +3 capacity."),
    Archetype.MAGIC: _("+4 MP, incantations and the spells of a season."),
    Role.LEADER: _("Keeps the order of turns."),
    Role.GUIDE: _("Rolls direction, with INT+INT."),
    Role.CHRONICLER: _("Writes the travel diary."),
    Role.QUARTERMASTER: _("Keeps the provisions sheet."),
    Stat.STR: _("Strength: HP, load and the march."),
    Stat.DEX: _("Dexterity: the march, camp and most weapons."),
    Stat.INT: _("Intelligence: direction, camp and initiative."),
    Stat.SPI: _("Spirit: MP and each day's health."),
}
ASKS: dict[str, Any] = {
    Gain.STAT: _("One stat goes up a step"),
    Gain.SPECIALTY: _("A specialty: +2 on journey checks in one terrain or weather"),
    Gain.IMMUNITY: _("An immunity: one condition never applies"),
    Gain.CLASS: _("A second class"),
    Gain.ARCHETYPE: _("A second archetype"),
    Gain.FAVOUR: _("The dragon's favour: in one season, a sure roll once a day"),
    Trait.SEASONS: _("Your season: you know all of its spells"),
    Trait.MASTERED: _("One more mastered weapon"),
    Trait.TRAINED: _("The weapon that you were trained in"),
    Trait.SIDE_JOB: _("Your side job: a skill of another class, at −1"),
    Trait.CRAFT: _("The kind of thing that you make"),
}


@dataclass(frozen=True)
class Option:
    value: StrEnum
    blurb: Any = ""
    picked_by: tuple[str, ...] = ()


@dataclass(frozen=True)
class Question:
    name: Gain | Trait
    options: list[Option]

    @property
    def ask(self) -> Any:
        return ASKS[self.name]


def questions(choices: Mapping[Any, Iterable[Any]], catalogue: Spells) -> list[Question]:
    """Each option with what it brings, which for a caster's season is its spells."""

    def blurb(name: Gain | Trait, option: Any) -> Any:
        if name is Trait.SEASONS:
            return tuple(spell.name for spell in catalogue.values() if spell.season is option)
        return BLURBS.get(option) or offers.BLURBS.get(option, "")

    return [Question(name, [Option(one, blurb(name, one)) for one in options]) for name, options in choices.items()]


def incantations(spells: Spells) -> list[tuple[str, Any, Any]]:
    return [(key, spell, offers.spell_facts(spell)) for key, spell in spells.items()]
