"""The commands that edit a traveller's inventory."""

from django import forms
from django.utils.translation import gettext_lazy as _

from campaign.catalogues.ryuutama import catalogues
from campaign.characters.ryuutama.edits import SheetForm
from campaign.core.commands import FigureForm, Play
from campaign.core.forms import PublicLine, Whole, hidden, one_of, some_of, tick
from campaign.core.wording import wordings
from rules.frozen import replace
from rules.notes import Result
from rules.ryuutama import inventory, losses, qualities
from rules.ryuutama.goods import SIZES, ItemKind, Quality, custom_item
from rules.ryuutama.inventory import MAX_QUANTITY, ItemFigure
from rules.ryuutama.state import Table
from rules.words import Refused


class AddItem(SheetForm):
    """`kind` is the id of something in the catalogues, or a kind of item."""

    kind = hidden()
    qualities = some_of(Quality, label=_("Qualities"))
    name = PublicLine(label=_("Name"), max_length=60, required=False)
    quantity = Whole(label=_("Quantity"), min_value=1, max_value=MAX_QUANTITY, required=False)
    size = forms.TypedChoiceField(label=_("Size"), choices=[(size, size) for size in SIZES], coerce=int, required=False)
    holds = Whole(label=_("Capacity"), min_value=0, max_value=MAX_QUANTITY, required=False)
    inside = Whole(required=False, widget=forms.HiddenInput)
    pay = tick(_("Pay for it"))

    def apply(self, play: Play[Table]) -> Result[Table]:
        data, who = self.cleaned_data, self.traveller(play).id
        usual = {kind.value: item for kind, item in catalogues.usual_goods(self.campaign).items()}
        item = (catalogues.wares(self.campaign, unlisted=play.viewer.is_gm) | usual).get(data["kind"])
        if item is None:
            raise Refused("refused.gone", about="kind")
        if data["kind"] == ItemKind.OTHER:
            if not data["name"]:
                raise Refused("refused.name_it", about="name")
            item = custom_item(data["name"], data["size"] or 1, data["holds"] or 0)
        item = replace(item, name=data["name"] or item.name, quantity=data["quantity"] or 1)
        item = qualities.with_qualities(item, data["qualities"])
        return inventory.add(play.state, who, item, inside=data["inside"], pay=data["pay"])


class ItemForm(SheetForm):
    item = Whole(widget=forms.HiddenInput)


class MoveItem(ItemForm):
    inside = Whole(required=False, widget=forms.HiddenInput)

    def apply(self, play: Play[Table]) -> Result[Table]:
        return inventory.move(
            play.state, self.traveller(play).id, self.cleaned_data["item"], self.cleaned_data["inside"]
        )


class EquipItem(ItemForm):
    def apply(self, play: Play[Table]) -> Result[Table]:
        return inventory.equip(play.state, self.traveller(play).id, self.cleaned_data["item"])


class DropItem(ItemForm):
    def apply(self, play: Play[Table]) -> Result[Table]:
        who, item = self.traveller(play).id, self.cleaned_data["item"]
        dropped = inventory.drop(play.state, who, item)
        play.confirm(*losses.of_dropping(play.state, dropped.state, who, item))
        return dropped


class GiveItem(ItemForm):
    to = hidden()
    quantity = Whole(label=_("Quantity"), required=False)

    def apply(self, play: Play[Table]) -> Result[Table]:
        data = self.cleaned_data
        return inventory.give(play.state, self.traveller(play).id, data["item"], data["to"], data["quantity"])


class GiveGold(SheetForm):
    to = hidden()
    amount = Whole(label=_("Gold"))

    def apply(self, play: Play[Table]) -> Result[Table]:
        data = self.cleaned_data
        return inventory.give_gold(play.state, self.traveller(play).id, data["to"], data["amount"])


class RenameItem(ItemForm):
    name = PublicLine(label=_("Name"), max_length=60, required=False)

    def apply(self, play: Play[Table]) -> Result[Table]:
        traveller, name = self.traveller(play), self.cleaned_data["name"]
        item = traveller.item(self.cleaned_data["item"])
        return inventory.rename(play.state, traveller.id, item.id, item.name if name in wordings(item.name) else name)


class SetItemFigure(ItemForm, FigureForm):
    figure = one_of(ItemFigure, widget=forms.HiddenInput)

    def apply(self, play: Play[Table]) -> Result[Table]:
        data, traveller = self.cleaned_data, self.traveller(play)
        self.require_unchanged(getattr(traveller.item(data["item"]), data["figure"]))
        changed = inventory.set_figure(play.state, traveller.id, data["item"], data["figure"], data["value"])
        if data["value"] == 0:  # which, as a quantity or a durability, empties a container
            play.confirm(*losses.of_parting(play.state, changed.state, traveller.id, [data["item"]]))
        return changed
