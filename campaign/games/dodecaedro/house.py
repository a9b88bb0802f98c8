from django import forms
from django.utils.translation import gettext_lazy as _

from campaign.catalogues.house import HouseForm
from campaign.core.forms import Wordings
from campaign.core.wording import lazy_word
from rules.dodecaedro.state import DIFFICULTIES, USUAL_LADDER, HouseRules
from rules.words import Text


class HouseRulesForm(HouseForm):
    RULES = HouseRules
    SECTIONS = ((_("Our defaults"), "ladder"),)

    ladder = Wordings(lazy_word("house.ladder"), USUAL_LADDER, each=30, max_length=400, required=True)

    def clean_ladder(self) -> tuple[Text, ...]:
        if len(self.cleaned_data["ladder"]) != len(DIFFICULTIES):
            raise forms.ValidationError(_("Give eight different names."))
        return tuple(self.cleaned_data["ladder"])
