"""How a traveller's choices are put to their player, at creation and at each level."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from django.utils.translation import gettext_lazy as _

from campaign.characters.ryuutama import offers
from rules.ryuutama.classes import SkillEntry
from rules.ryuutama.levels import Gain
from rules.ryuutama.sheet import Trait
from rules.ryuutama.sheet_lists import SheetLists
from rules.ryuutama.spells import Spells
from rules.ryuutama.tables import Archetype, Condition, Role, Skill, Stat, TravellerClass
from rules.words import Text, say, term

BLURBS: dict[StrEnum, Any] = {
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
    Trait.SIDE_JOB: _("Your side job: a skill of another class, with a penalty"),
    Trait.CRAFT: _("The kind of thing that you make"),
}


@dataclass(frozen=True)
class Option:
    value: StrEnum
    blurb: Any = ""
    picked_by: tuple[str, ...] = ()
    text: Text = ""  # what the GM wrote, which may have secrets
    emblem: str = ""
    rules: Sequence[Skill] = ()  # of a class's skills, which bring questions of their own


def option_of(lists: SheetLists, value: StrEnum) -> Option:
    """An option with what it brings."""
    if isinstance(value, TravellerClass):
        entry, skills = lists.classes[value], tuple(map(_briefly, lists.skills_of(value)))
        return Option(value, skills, text=entry.text, emblem=entry.emblem, rules=lists.rules_of(value))
    if isinstance(value, Skill):
        return Option(value, text=lists.skills[value].text)
    if isinstance(value, Condition):
        return Option(value, tuple(effect.trait_label for effect in lists.conditions[value].effects))
    return Option(value, BLURBS.get(value, ""))


def _briefly(skill: SkillEntry) -> Text:
    always = tuple(effect.trait_label for effect in skill.passive)
    return say("effect.lasting", what=skill.id, lasts=always) if always else term(skill.id)


@dataclass(frozen=True)
class Question:
    name: Gain | Trait
    options: list[Option]

    @property
    def ask(self) -> Any:
        return ASKS[self.name]


def questions(choices: Mapping[Any, Iterable[Any]], catalogue: Spells, lists: SheetLists) -> list[Question]:
    """Each option with what it brings, which for a caster's season is its spells."""

    def option(name: Gain | Trait, value: Any) -> Option:
        if name is Trait.SEASONS:
            return Option(value, tuple(spell.name for spell in catalogue.values() if spell.season is value))
        return option_of(lists, value)

    return [Question(name, [option(name, one) for one in options]) for name, options in choices.items()]


def incantations(spells: Spells) -> list[tuple[str, Any, Any]]:
    return [(key, spell, offers.spell_facts(spell)) for key, spell in spells.items()]
