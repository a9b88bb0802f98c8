"""The commands that keep a sheet's weapons and spells."""

from django import forms
from django.utils.translation import gettext_lazy as _

from campaign.catalogues.dodecaedro.fields import NAME_LENGTH
from campaign.characters.commands import CharacterForm
from campaign.characters.free_dice import MAX_TYPED
from campaign.core import codec
from campaign.core.commands import Play, require_same
from campaign.core.forms import PublicLine, Whole, hidden
from rules.dodecaedro import weapons
from rules.dodecaedro.state import Table, Weapon
from rules.meters import MAX_VALUE
from rules.notes import Result
from rules.texts import one_line


class SaveWeapon(CharacterForm):
    """`weapon` is the name of the one that it replaces, if any."""

    weapon = hidden(required=False)
    was = hidden(required=False)
    name = PublicLine(label=_("Name"), max_length=NAME_LENGTH)
    skill = PublicLine(label=_("Skill"), max_length=NAME_LENGTH, required=False)
    damage = forms.CharField(label=_("Damage"), max_length=MAX_TYPED, required=False)
    cost = Whole(label=_("Cost"), min_value=0, max_value=MAX_VALUE, required=False)
    meter = hidden(required=False)

    def apply(self, play: Play[Table]) -> Result[Table]:
        who, data = self.who(play), self.cleaned_data
        if data["weapon"]:
            require_same(data["was"], codec.dump(weapons.find(play.state, who, data["weapon"])))
        cost = (data["cost"], data["meter"]) if data["cost"] else (0, "")
        new = Weapon(one_line(data["name"]), data["skill"], one_line(data["damage"]), *cost)
        return weapons.save(play.state, who, new, data["weapon"])


class RemoveWeapon(CharacterForm):
    weapon = hidden()

    def apply(self, play: Play[Table]) -> Result[Table]:
        return weapons.remove(play.state, self.who(play), self.cleaned_data["weapon"])
