"""The commands that make a hero, roll their attributes, and change their sheet."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import Any, TypeVar

from django import forms
from django.forms.utils import ErrorList
from django.utils.translation import gettext_lazy as _

from campaign.catalogues.persona.catalogues import ITEMS, SKILLS, WEAPONS
from campaign.catalogues.shelves import Shelf
from campaign.characters.commands import CharacterForm, NewCharacterForm
from campaign.core import codec, store
from campaign.core.commands import CommandForm, FigureForm, Forbidden, Play, SecretRollForm, Stale, require_same
from campaign.core.forms import Ids, PublicLine, Whole, hidden, lazy_label, one_of, tick
from campaign.core.models import Campaign
from campaign.core.wording import label
from rules import roster
from rules.notes import Result
from rules.persona import attributes, sheet
from rules.persona.fighters import Hero, Skill
from rules.persona.sheet import MAX_XP, Measure, Picks
from rules.persona.state import Table
from rules.persona.tables import MAX_FIGURE, MAX_LEVEL, POINTS_A_LEVEL, VARYING, Affinity, Arcana, HouseRules, Stat
from rules.words import Refused, say

T = TypeVar("T")


def listed(shelf: Shelf[T], campaign: Campaign, keys: list[str], *, about: str = "") -> dict[str, T]:
    entries = shelf.read(campaign)
    if not set(keys) <= set(entries):
        raise Refused("refused.gone", about=about)
    return {key: entries[key] for key in keys}


class PicksForm(CommandForm):
    """A form that reports every broken rule of creation at once, including those about a group of fields."""

    def faults(self) -> Iterator[Refused]:
        raise NotImplementedError

    def point_faults(self, about: str, names: Collection[str], due: int) -> Iterable[Refused]:
        points = [self.cleaned_data.get(name) or 0 for name in names]
        return () if self.errors.keys() & set(names) else sheet.point_faults(about, points, due)

    def picked(self, skills: Mapping[str, Skill]) -> list[Skill]:
        return [skill for key, skill in skills.items() if key in self.cleaned_data.get("skills", ())]

    def clean(self) -> None:
        for fault in self.faults():
            self.errors.setdefault(fault.about, self.error_class()).append(label(fault.reason))

    def non_field_errors(self) -> ErrorList:
        return self.error_class(
            [str(one) for name in self.errors if name not in self.fields for one in self.errors[name]]
        )


def _points(name: Any, least: int = 0) -> Whole:
    return Whole(label=name, min_value=least, max_value=MAX_FIGURE, required=bool(least))


class Create(NewCharacterForm, PicksForm):
    """Create a hero. If a GM ticks `unbound`, the limits on a new hero do not apply."""

    name = PublicLine(label=_("Name"), max_length=40)
    weapon = forms.CharField(label=_("Weapon"), widget=forms.Select, error_messages={"required": _("Pick a weapon.")})
    persona = PublicLine(label=_("The Persona's name"), max_length=40)
    arcana = one_of(Arcana, label=_("Arcana"), error_messages={"required": _("Pick an arcana.")})
    weakness = one_of(VARYING, label=_("Weak to"), required=False)
    resistance = one_of(VARYING, label=_("Resistant to"), required=False)
    skills = Ids(label=_("Skills"), required=False, widget=forms.CheckboxSelectMultiple)
    unbound = tick(_("An existing character: any points, skills and level"))
    level = Whole(label=_("Level"), min_value=1, max_value=MAX_LEVEL, required=False)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.house = codec.parse(HouseRules, self.campaign.house_rules)
        self.attributes = attributes.names(self.house)
        for index, name in enumerate(self.attributes.values()):
            self.fields[f"attribute_{index}"] = _points(lazy_label(name))
        self.fields.update({stat.value: _points(lazy_label(stat), 1) for stat in Stat})
        self.skills_listed = SKILLS.read(self.campaign)
        self.offered = len(sheet.for_beginners(self.skills_listed))
        for name, entries in (("weapon", WEAPONS.read(self.campaign)), ("skills", self.skills_listed)):
            self.fields[name].widget.choices = [(key, lazy_label(one.name)) for key, one in entries.items()]

    def faults(self) -> Iterator[Refused]:
        data, house = self.cleaned_data, self.house
        if data["unbound"]:
            return
        names = [f"attribute_{index}" for index in range(len(self.attributes))]
        yield from self.point_faults("attributes", names, house.attribute_points)
        yield from self.point_faults("stats", list(Stat), house.stat_points)
        yield from sheet.affinity_faults(data.get("weakness"), data.get("resistance"))
        yield from sheet.skill_faults(self.picked(self.skills_listed), 1, house.starting_skills, self.offered)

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
            sheet.check(house, picks, self.offered)
        return roster.join(play.state, sheet.create(house, play.new_id, picks))


class RollAttribute(CharacterForm, SecretRollForm):
    attribute = hidden()
    modifier = Whole(label=_("Modifier"), min_value=-MAX_FIGURE, max_value=MAX_FIGURE, required=False)
    reason = PublicLine(label=_("Why"), max_length=60, required=False)

    def apply(self, play: Play[Table]) -> Result[Table]:
        data, who = self.cleaned_data, self.who(play)
        rolled = attributes.roll(play.state, who, data["attribute"], play.dice, data["modifier"] or 0, data["reason"])
        return self.restrict_audience(play, rolled)


class SetFigure(CharacterForm, FigureForm):
    """Correct one figure. `character` may be an enemy's letter, which only a GM may use."""

    figure = one_of([*Measure, *Stat], widget=forms.HiddenInput)

    def apply(self, play: Play[Table]) -> Result[Table]:
        fighter, figure = play.state.fighter(self.who(play)), self.cleaned_data["figure"]
        if figure is Measure.HP and not fighter.hp and not play.viewer.is_gm:
            raise Forbidden("forbidden.gm")
        self.require_unchanged(sheet.figures(fighter)[figure])
        if figure is Measure.HP and self.cleaned_data["value"] == 0 and not play.viewer.is_gm:
            play.confirm(say("ask.knocked_out", who=fighter.name))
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
    name = PublicLine(label=_("Name"), max_length=40)
    persona = PublicLine(label=_("The Persona's name"), max_length=40)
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
        if (held := play.state.character(who).weapon) not in WEAPONS.read(self.campaign).values():
            play.confirm(say("ask.weapon_lost", weapon=held.label))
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


class LevelUp(CharacterForm, PicksForm):
    """Take a level. `level` is the level that the form was shown for, so that a stale form is refused."""

    level = Whole(required=False, widget=forms.HiddenInput)
    skills = Ids(required=False)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields.update({stat.value: _points(lazy_label(stat)) for stat in Stat})

    def faults(self) -> Iterator[Refused]:
        """Check the points and the skills, unless the level is not due: `apply` reports that instead."""
        data, table, skills = self.cleaned_data, store.load(self.campaign), SKILLS.read(self.campaign)
        hero = next((one for one in table.characters if one.id == data.get("character")), None)
        if hero and sheet.level_due(table.house, hero) and data.get("level") == hero.level + 1:
            offered = len(sheet.learnable(hero, skills))
            yield from self.point_faults("stats", list(Stat), POINTS_A_LEVEL)
            yield from sheet.skill_faults(self.picked(skills), hero.level + 1, table.house.skills_a_level, offered)

    def apply(self, play: Play[Table]) -> Result[Table]:
        data, hero = self.cleaned_data, play.state.character(self.who(play))
        if data["level"] not in (None, hero.level + 1):
            raise Stale("stale.level", level=data["level"])
        skills = listed(SKILLS, self.campaign, data["skills"], about="skills")
        offered = len(sheet.learnable(hero, SKILLS.read(self.campaign)))
        return sheet.level_up(play.state, hero.id, {stat: data[stat] or 0 for stat in Stat}, skills, offered)


class Award(CommandForm):
    gm_only = True

    xp = Whole(label=lazy_label(Measure.XP), min_value=1, max_value=MAX_XP)
    earners = Ids(error_messages={"required": _("Tick at least one.")})

    def apply(self, play: Play[Table]) -> Result[Table]:
        return sheet.award(play.state, self.cleaned_data["earners"], self.cleaned_data["xp"])
