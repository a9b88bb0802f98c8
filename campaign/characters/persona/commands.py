"""The commands that make a hero, roll their attributes, and change their sheet."""

from collections.abc import Sized
from typing import Any, TypeVar

from django import forms
from django.utils.translation import gettext_lazy as _

from campaign.catalogues.persona.catalogues import ITEMS, SKILLS, WEAPONS
from campaign.catalogues.shelves import Shelf
from campaign.characters.commands import CharacterForm, NewCharacterForm
from campaign.core import codec
from campaign.core.commands import CommandForm, FigureForm, Forbidden, Play, SecretRollForm, Stale, require_same
from campaign.core.forms import Ids, Whole, hidden, lazy_label, one_of, tick
from campaign.core.models import Campaign
from rules import roster
from rules.notes import Result
from rules.persona import attributes, sheet
from rules.persona.fighters import Hero
from rules.persona.sheet import MAX_XP, Measure, Picks
from rules.persona.state import Table
from rules.persona.tables import MAX_FIGURE, MAX_LEVEL, VARYING, Affinity, Arcana, HouseRules, Stat
from rules.words import Refused

T = TypeVar("T")


def listed(shelf: Shelf[T], campaign: Campaign, keys: list[str], *, about: str = "") -> dict[str, T]:
    entries = shelf.read(campaign)
    if not set(keys) <= set(entries):
        raise Refused("refused.gone", about=about)
    return {key: entries[key] for key in keys}


def _require_picked(picked: Sized, due: int, offered: Sized) -> None:
    """A pick that is left out would be lost."""
    if len(picked) < (count := min(due, len(offered))):
        raise Refused("refused.pick_skills", about="skills", count=count)


def _points(label: Any, least: int = 0) -> Whole:
    return Whole(label=label, min_value=least, max_value=MAX_FIGURE, required=bool(least))


class Create(NewCharacterForm):
    """A GM's `unbound` character keeps to none of a new one's limits."""

    name = forms.CharField(label=_("Name"), max_length=40)
    weapon = hidden()
    persona = forms.CharField(label=_("The Persona's name"), max_length=40)
    arcana = one_of(Arcana, label=_("Arcana"))
    weakness = one_of(VARYING, label=_("Weak to"), required=False)
    resistance = one_of(VARYING, label=_("Resistant to"), required=False)
    skills = Ids(required=False)
    unbound = tick(_("An existing character: any points, skills and level"))
    level = Whole(label=_("Level"), min_value=1, max_value=MAX_LEVEL, required=False)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.attributes = attributes.names(codec.parse(HouseRules, self.campaign.house_rules))
        for index, name in enumerate(self.attributes.values()):
            self.fields[f"attribute_{index}"] = _points(lazy_label(name))
        self.fields.update({stat.value: _points(lazy_label(stat), 1) for stat in Stat})

    def apply(self, play: Play[Table]) -> Result[Table]:
        data, house = self.cleaned_data, play.state.house
        unbound = data["unbound"] and play.viewer.is_gm
        picks = Picks(
            **{name: data[name] for name in ("name", "persona", "arcana", "weakness", "resistance")},
            attributes={key: points for i, key in enumerate(self.attributes) if (points := data[f"attribute_{i}"])},
            weapon=listed(WEAPONS, self.campaign, [data["weapon"]], about="weapon")[data["weapon"]],
            stats={stat: data[stat] for stat in Stat},
            skills=listed(SKILLS, self.campaign, data["skills"], about="skills"),
            level=data["level"] if unbound and data["level"] else 1,
        )
        if not unbound:
            sheet.check(house, picks)
            first = [skill for skill in SKILLS.read(self.campaign).values() if skill.level == 1]
            _require_picked(picks.skills, house.starting_skills, first)
        return roster.join(play.state, sheet.create(house, play.new_id, picks))


class RollAttribute(CharacterForm, SecretRollForm):
    attribute = hidden()
    modifier = Whole(label=_("Modifier"), min_value=-MAX_FIGURE, max_value=MAX_FIGURE, required=False)
    reason = forms.CharField(label=_("Why"), max_length=60, required=False)

    def apply(self, play: Play[Table]) -> Result[Table]:
        data, who = self.cleaned_data, self.who(play)
        rolled = attributes.roll(play.state, who, data["attribute"], play.dice, data["modifier"] or 0, data["reason"])
        return self.heard(play, rolled)


class SetFigure(CharacterForm, FigureForm):
    """The `character` may be an enemy's letter, which only a GM plays."""

    figure = one_of([*Measure, *Stat], widget=forms.HiddenInput)

    def apply(self, play: Play[Table]) -> Result[Table]:
        fighter, figure = play.state.fighter(self.who(play)), self.cleaned_data["figure"]
        if figure is Measure.HP and not fighter.hp and not play.viewer.is_gm:
            raise Forbidden("forbidden.gm")
        self.require_unchanged(sheet.figures(fighter)[figure])
        return sheet.set_figure(play.state, fighter.id, figure, self.cleaned_data["value"])


class SetAttribute(CharacterForm, FigureForm):
    attribute = hidden()
    pending = forms.BooleanField(required=False, widget=forms.HiddenInput)

    def apply(self, play: Play[Table]) -> Result[Table]:
        data, hero = self.cleaned_data, play.state.character(self.who(play))
        self.require_unchanged((hero.pending if data["pending"] else hero.attributes).get(data["attribute"], 0))
        return sheet.set_attribute(play.state, hero.id, data["attribute"], data["value"], pending=data["pending"])


class Describe(CharacterForm):
    was = hidden(required=False)
    name = forms.CharField(label=_("Name"), max_length=40)
    persona = forms.CharField(label=_("The Persona's name"), max_length=40)
    arcana = one_of(Arcana, label=_("Arcana"))

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields.update({element.value: one_of(Affinity, label=lazy_label(element)) for element in VARYING})

    @staticmethod
    def values_of(hero: Hero) -> dict[str, Any]:
        affinities = {element.value: hero.affinity(element) for element in VARYING}
        return {"name": hero.name, "persona": hero.persona, "arcana": hero.arcana, **affinities}

    def apply(self, play: Play[Table]) -> Result[Table]:
        data, hero = self.cleaned_data, play.state.character(self.who(play))
        require_same(data["was"], self.values_of(hero))
        names = {name: data[name] for name in ("name", "persona", "arcana")}
        return sheet.describe(play.state, hero.id, affinities={e: data[e] for e in VARYING}, **names)


class Wield(CharacterForm):
    weapon = hidden()

    def apply(self, play: Play[Table]) -> Result[Table]:
        who, [weapon] = self.who(play), listed(WEAPONS, self.campaign, [self.cleaned_data["weapon"]]).values()
        return sheet.wield(play.state, who, weapon)


class SetSkill(CharacterForm):
    gm_only = True

    skill = hidden()
    known = forms.BooleanField(required=False, widget=forms.HiddenInput)

    def apply(self, play: Play[Table]) -> Result[Table]:
        key = self.cleaned_data["skill"]
        if (skill := SKILLS.read_all(self.campaign).get(key)) is None:
            raise Refused("refused.gone")
        return sheet.set_skill(play.state, self.who(play), key, skill.name, known=self.cleaned_data["known"])


class ItemForm(CharacterForm):
    item = hidden()

    def named(self) -> tuple[str, Any]:
        if (item := ITEMS.read_all(self.campaign).get(self.cleaned_data["item"])) is None:
            raise Refused("refused.gone")
        return self.cleaned_data["item"], item.name


class AddItem(ItemForm):
    count = Whole(label=_("Quantity"), min_value=-MAX_FIGURE, max_value=MAX_FIGURE)

    def apply(self, play: Play[Table]) -> Result[Table]:
        return sheet.add_item(play.state, self.who(play), *self.named(), self.cleaned_data["count"])


class GiveItem(ItemForm):
    to = hidden()

    def apply(self, play: Play[Table]) -> Result[Table]:
        return sheet.give_item(play.state, self.who(play), *self.named(), self.cleaned_data["to"])


class LevelUp(CharacterForm):
    """`level` is the one that it was meant for."""

    level = Whole(required=False, widget=forms.HiddenInput)
    skills = Ids(required=False)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields.update({stat.value: _points(lazy_label(stat)) for stat in Stat})

    def apply(self, play: Play[Table]) -> Result[Table]:
        data, hero = self.cleaned_data, play.state.character(self.who(play))
        if data["level"] not in (None, hero.level + 1):
            raise Stale("stale.level", level=data["level"])
        skills = listed(SKILLS, self.campaign, data["skills"], about="skills")
        grown = sheet.level_up(play.state, hero.id, {stat: data[stat] or 0 for stat in Stat}, skills)
        _require_picked(skills, play.state.house.skills_a_level, sheet.learnable(hero, SKILLS.read(self.campaign)))
        return grown


class Award(CommandForm):
    gm_only = True

    xp = Whole(label=lazy_label(Measure.XP), min_value=1, max_value=MAX_XP)
    earners = Ids(error_messages={"required": _("Tick at least one.")})

    def apply(self, play: Play[Table]) -> Result[Table]:
        return sheet.award(play.state, self.cleaned_data["earners"], self.cleaned_data["xp"])
