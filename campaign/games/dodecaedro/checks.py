from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from campaign.catalogues.dodecaedro.fields import NAME_LENGTH
from campaign.characters.dodecaedro.commands import Check, ModifiersForm
from campaign.core import codec
from campaign.core.forms import PublicLine
from campaign.core.wording import label
from campaign.play_by_post.checks.commands import AnswerForm, CallForm
from rules.dodecaedro.state import HouseRules, Table
from rules.words import Phrase


class Call(CallForm):
    skill = PublicLine(
        label=_("Skill"),
        max_length=NAME_LENGTH,
        widget=forms.TextInput({"list": "call-suggestions", "autocomplete": "off"}),
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        ladder = codec.parse(HouseRules, self.campaign.house_rules).difficulties
        choices = [("", _("The GM will say")), *((str(number), f"{label(name)} · {number}") for number, name in ladder)]
        self.fields["against"] = forms.ChoiceField(label=_("Difficulty"), choices=choices, required=False)
        self.fields["purpose"] = PublicLine(label=_("What for"), max_length=60, required=False)

    @staticmethod
    def suggestions(state: Table) -> list[str]:
        return state.skill_names

    def asked(self, state: Table) -> tuple[Phrase, dict[str, Any]]:
        data = self.cleaned_data
        title = self.titled(data["skill"], data["purpose"], int(data["against"] or 0))
        return title, {"skill": data["skill"], "against": data["against"]}


class Answer(AnswerForm, ModifiersForm):
    check = Check

    def roller(self, who: str, arguments: dict[str, Any]) -> dict[str, Any]:
        return {"roller": f"{who}:{arguments['skill']}"}
