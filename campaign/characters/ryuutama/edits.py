"""The commands that edit a traveller's sheet and inventory."""

from dataclasses import replace
from typing import Any

from django import forms
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from campaign.characters.roster import require_plays
from campaign.core.commands import CommandForm, Forbidden, Play, Stale, digest
from campaign.core.forms import die_of, hidden, lazy_label, one_of, some_of, tick
from rules.notes import Result
from rules.ryuutama import creation, health, inventory, sheet
from rules.ryuutama.goods import GOODS, SIZES, ItemKind, custom_item
from rules.ryuutama.inventory import MAX_QUANTITY, ItemFigure
from rules.ryuutama.sheet import Figure, Trait
from rules.ryuutama.state import Table
from rules.ryuutama.tables import (
    NOBLE_WEAPONS,
    STEPS,
    Archetype,
    Condition,
    Role,
    Stat,
    Terrain,
    TravellerClass,
    Weapon,
    Weather,
)
from rules.ryuutama.traveller import Traveller
from rules.words import Refused


class SheetForm(CommandForm):
    character = hidden()

    def traveller(self, play: Play[Table]) -> Traveller:
        return play.state.traveller(require_plays(play.viewer, self.cleaned_data["character"]))


class SetFigure(SheetForm):
    figure = one_of(Figure, widget=forms.HiddenInput)
    value = forms.IntegerField(label=_("New value"))
    was = hidden(required=False)

    def apply(self, play: Play[Table]) -> Result[Table]:
        traveller, figure = self.traveller(play), self.cleaned_data["figure"]
        if traveller.dead and figure is Figure.HP and not play.viewer.is_gm:
            raise Forbidden("forbidden.gm")
        self.require_unchanged(getattr(traveller, figure))
        return sheet.set_figure(play.state, traveller.id, figure, self.cleaned_data["value"])


class Describe(SheetForm):
    was = hidden(required=False)
    name = forms.CharField(label=_("Name"), max_length=40)
    favourite = forms.CharField(label=_("Favourite object"), max_length=80, required=False)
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
    away = tick(_("Set aside: does not roll, eat or hold anyone up"))
    ally = tick(_("An ally: someone who travels and fights with the party"))

    PAIRED = {Trait.CLASSES: "class", Trait.ARCHETYPES: "archetype", Trait.SPECIALTIES: "specialty"}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for stat in Stat:
            self.fields[stat.value] = die_of(STEPS, label=lazy_label(stat))

    @classmethod
    def initial_for(cls, traveller: Traveller) -> dict[str, Any]:
        initial: dict[str, Any] = {**sheet.traits(traveller), **traveller.stats}  # type: ignore[dict-item]
        for trait, name in cls.PAIRED.items():
            initial |= dict(zip((f"first_{name}", f"second_{name}"), getattr(traveller, trait), strict=False))
        return initial

    def apply(self, play: Play[Table]) -> Result[Table]:
        data, traveller = self.cleaned_data, self.traveller(play)
        if data["was"] not in ("", now := digest(sheet.traits(traveller))):
            raise Stale("stale.sheet", now=now)
        # Setting oneself aside would be a way out of any fight or march, so that is the GM's to do.
        kept = () if play.viewer.is_gm else (Trait.AWAY, Trait.ALLY)
        changes = {trait: data[trait] for trait in Trait if trait in data and trait not in kept}
        for trait in (Trait.ROLES, Trait.MASTERED):  # the same ticks in another order are no change
            old = getattr(traveller, trait)
            changes[trait] = old if set(old) == set(data[trait]) else tuple(dict.fromkeys(data[trait]))
        for trait, name in self.PAIRED.items():
            changes[trait] = tuple(value for value in (data[f"first_{name}"], data[f"second_{name}"]) if value)
        changes[Trait.STATS] = {stat: data[stat] for stat in Stat}
        return sheet.describe(play.state, traveller.id, changes)


class Remove(SheetForm):
    gm_only = True

    def apply(self, play: Play[Table]) -> Result[Table]:
        return creation.remove(play.state, self.traveller(play).id)

    def destination(self, new_id: str) -> str:
        return reverse("party", args=[self.campaign.id])


class Afflict(SheetForm):
    condition = one_of(Condition, label=_("Condition"))
    severity = forms.IntegerField(label=_("Severity"))

    def apply(self, play: Play[Table]) -> Result[Table]:
        data = self.cleaned_data
        return health.afflict(play.state, self.traveller(play).id, data["condition"], data["severity"])


class Cure(SheetForm):
    condition = one_of(Condition, widget=forms.HiddenInput)

    def apply(self, play: Play[Table]) -> Result[Table]:
        return health.cure(play.state, self.traveller(play).id, self.cleaned_data["condition"])


class AddItem(SheetForm):
    kind = one_of(ItemKind, label=_("Item"))
    name = forms.CharField(label=_("Name"), max_length=60, required=False)
    quantity = forms.IntegerField(label=_("Quantity"), min_value=1, max_value=MAX_QUANTITY, required=False)
    size = forms.TypedChoiceField(label=_("Size"), choices=[(size, size) for size in SIZES], coerce=int, required=False)
    holds = forms.IntegerField(label=_("Capacity"), min_value=0, max_value=MAX_QUANTITY, required=False)
    inside = forms.IntegerField(required=False, widget=forms.HiddenInput)
    pay = tick(_("Pay for it"))

    def apply(self, play: Play[Table]) -> Result[Table]:
        data, who = self.cleaned_data, self.traveller(play).id
        item = GOODS[data["kind"]]
        if item.kind is ItemKind.OTHER:
            if not data["name"]:
                raise Refused("refused.name_it", about="name")
            item = custom_item(data["name"], data["size"] or item.size, data["holds"] or 0)
        item = replace(item, name=data["name"], quantity=data["quantity"] or 1)
        return inventory.add(play.state, who, item, inside=data["inside"], pay=data["pay"])


class ItemForm(SheetForm):
    item = forms.IntegerField(widget=forms.HiddenInput)


class MoveItem(ItemForm):
    inside = forms.IntegerField(required=False, widget=forms.HiddenInput)

    def apply(self, play: Play[Table]) -> Result[Table]:
        return inventory.move(
            play.state, self.traveller(play).id, self.cleaned_data["item"], self.cleaned_data["inside"]
        )


class EquipItem(ItemForm):
    def apply(self, play: Play[Table]) -> Result[Table]:
        return inventory.equip(play.state, self.traveller(play).id, self.cleaned_data["item"])


class DropItem(ItemForm):
    def apply(self, play: Play[Table]) -> Result[Table]:
        return inventory.drop(play.state, self.traveller(play).id, self.cleaned_data["item"])


class RenameItem(ItemForm):
    name = forms.CharField(label=_("Name"), max_length=60, required=False)

    def apply(self, play: Play[Table]) -> Result[Table]:
        return inventory.rename(
            play.state, self.traveller(play).id, self.cleaned_data["item"], self.cleaned_data["name"]
        )


class SetItemFigure(ItemForm):
    figure = one_of(ItemFigure, widget=forms.HiddenInput)
    value = forms.IntegerField(label=_("New value"))
    was = hidden(required=False)

    def apply(self, play: Play[Table]) -> Result[Table]:
        data, traveller = self.cleaned_data, self.traveller(play)
        self.require_unchanged(getattr(traveller.item(data["item"]), data["figure"]))
        return inventory.set_figure(play.state, traveller.id, data["item"], data["figure"], data["value"])
