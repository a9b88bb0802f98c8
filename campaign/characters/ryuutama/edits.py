"""The commands that edit a traveller's sheet."""

from itertools import zip_longest
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from campaign.characters import commands
from campaign.characters.commands import CharacterForm, RemovalForm
from campaign.core import lists
from campaign.core.commands import FigureForm, Forbidden, Play, Stale, digest
from campaign.core.forms import PublicLine, Whole, die_of, lazy_label, one_of, some_of, tick
from campaign.core.visibility import Viewer
from rules.notes import Result
from rules.ryuutama import creation, health, losses, sheet
from rules.ryuutama.crafts import CRAFTS
from rules.ryuutama.sheet import Figure, Trait
from rules.ryuutama.starters.classes import SKILLS
from rules.ryuutama.state import Table
from rules.ryuutama.tables import (
    NOBLE_WEAPONS,
    STEPS,
    Archetype,
    Condition,
    Role,
    Season,
    Skill,
    Stat,
    Terrain,
    TravellerClass,
    Weapon,
    Weather,
)
from rules.ryuutama.traveller import Traveller
from rules.words import say


class SheetForm(CharacterForm):
    def traveller(self, play: Play[Table]) -> Traveller:
        return play.state.traveller(self.who(play))


class SetFigure(SheetForm, FigureForm):
    figure = one_of(Figure, widget=forms.HiddenInput)

    def apply(self, play: Play[Table]) -> Result[Table]:
        traveller, figure = self.traveller(play), self.cleaned_data["figure"]
        if traveller.dead and figure is Figure.HP and not play.viewer.is_gm:
            raise Forbidden("forbidden.gm")
        self.require_unchanged(getattr(traveller, figure))
        changed = sheet.set_figure(play.state, traveller.id, figure, self.cleaned_data["value"])
        play.confirm(*losses.of_editing(play.state, changed.state, traveller.id))
        return changed


class Describe(SheetForm):
    was = forms.CharField(max_length=400, required=False, widget=forms.HiddenInput)
    name = PublicLine(label=_("Name"), max_length=40)
    favourite = PublicLine(label=_("Favourite object"), max_length=80, required=False)
    roles = some_of(Role, label=_("Roles in the party"))
    boost = one_of(Stat, label=_("Today's boost"), required=False)
    first_class = one_of(TravellerClass, label=_("Class"))
    second_class = one_of(TravellerClass, label=_("Second class"), required=False)
    first_archetype = one_of(Archetype, label=_("Archetype"))
    second_archetype = one_of(Archetype, label=_("Second archetype"), required=False)
    mastered = some_of(Weapon, label=_("Mastered weapons"))
    trained = one_of(NOBLE_WEAPONS, label=_("Weapon training (noble)"), required=False)
    immunity = one_of(Condition, label=_("Immunity"), required=False)
    first_specialty = one_of([*Terrain, *Weather], label=_("Specialty"), required=False)
    second_specialty = one_of([*Terrain, *Weather], label=_("Second specialty"), required=False)
    first_season = one_of(Season, label=_("Season of magic"), required=False)
    second_season = one_of(Season, label=_("Second season"), required=False)
    side_job = one_of(Skill, label=_("Side job (farmer)"), required=False)
    side_job.widget.suits = lambda skill: lists.active().by_enum.get(Skill, SKILLS)[skill].stats  # it must be rolled
    craft = one_of(CRAFTS, label=_("Makes (artisan)"), required=False)
    favour = one_of(Season, label=_("The dragon's favour"), required=False)
    ally = tick(_("An ally: someone who travels and fights with the party"))

    PAIRED = {
        Trait.CLASSES: "class",
        Trait.ARCHETYPES: "archetype",
        Trait.SPECIALTIES: "specialty",
        Trait.SEASONS: "season",
    }
    PLAIN = sorted(set(Trait) - {Trait.STATS, Trait.AWAY, *PAIRED})

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for stat in Stat:
            self.fields[stat.value] = die_of(STEPS, label=lazy_label(stat))

    @classmethod
    def values_of(cls, traveller: Traveller) -> dict[str, Any]:
        initial: dict[str, Any] = {trait: getattr(traveller, trait) for trait in cls.PLAIN}
        initial |= {stat.value: sides for stat, sides in traveller.stats.items()}
        for trait, name in cls.PAIRED.items():
            initial |= zip_longest((f"first_{name}", f"second_{name}"), getattr(traveller, trait)[:2])
        return initial

    @classmethod
    def initial_from(cls, values: dict[str, Any]) -> dict[str, Any]:
        """The form's initial values. `was` has a fingerprint of each field, so that only edited ones are saved."""
        return values | {"was": " ".join(_fingerprint(values[name]) for name in sorted(values))}

    @classmethod
    def initial_for(cls, traveller: Traveller) -> dict[str, Any]:
        return cls.initial_from(cls.values_of(traveller))

    def apply(self, play: Play[Table]) -> Result[Table]:
        traveller = self.traveller(play)
        data = self._merged(self.initial_for(traveller), play.viewer)
        changes = {trait: data[trait] for trait in self.PLAIN}
        for trait in (Trait.ROLES, Trait.MASTERED):
            changes[trait] = tuple(dict.fromkeys(data[trait]))
        for trait, name in self.PAIRED.items():
            changes[trait] = tuple(value for value in (data[f"first_{name}"], data[f"second_{name}"]) if value)
        changes[Trait.STATS] = {stat: data[stat] for stat in Stat}
        return sheet.describe(play.state, traveller.id, changes)

    def _merged(self, saved: dict[str, Any], viewer: Viewer) -> dict[str, Any]:
        """The saved sheet with the edited fields changed. Raises `Stale` if someone else changed one of them too."""
        now = saved.pop("was")
        was = dict(zip(sorted(saved), (self.cleaned_data["was"] or now).split(), strict=False))
        allowed = (name for name in was if viewer.is_gm or name != Trait.ALLY)
        touched = [n for n in allowed if _fingerprint(self.cleaned_data[n]) not in (was[n], _fingerprint(saved[n]))]
        if clashes := {name: _fingerprint(saved[name]) for name in touched if _fingerprint(saved[name]) != was[name]}:
            theirs = (say("value.labelled", label=str(self[n].label), value=sheet.shown(saved[n])) for n in clashes)
            raise Stale("stale.fields", now=" ".join((was | clashes).values()), fields=tuple(theirs))
        return saved | {name: self.cleaned_data[name] for name in touched}


def _fingerprint(value: Any) -> str:
    return digest(sorted(value) if isinstance(value, tuple | list) else value)[:6]


class Remove(RemovalForm):
    def apply(self, play: Play[Table]) -> Result[Table]:
        return creation.remove(play.state, self.who(play))


class SetAside(commands.SetAside):
    def apply(self, play: Play[Table]) -> Result[Table]:
        return sheet.set_aside(play.state, self.who(play), self.cleaned_data["away"])


class Afflict(SheetForm):
    condition = one_of(Condition, label=_("Condition"))
    severity = Whole(label=_("Severity"))

    def apply(self, play: Play[Table]) -> Result[Table]:
        data = self.cleaned_data
        return health.afflict(play.state, self.traveller(play).id, data["condition"], data["severity"])


class Cure(SheetForm):
    condition = one_of(Condition, widget=forms.HiddenInput)

    def apply(self, play: Play[Table]) -> Result[Table]:
        return health.cure(play.state, self.traveller(play).id, self.cleaned_data["condition"])
