from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from campaign.characters.persona.commands import RollAttribute
from campaign.core import codec
from campaign.core.forms import PublicLine, Whole, lazy_label
from campaign.play_by_post.checks.commands import AnswerForm, CallForm
from rules.persona import attributes
from rules.persona.state import Table
from rules.persona.tables import MAX_FIGURE, HouseRules
from rules.words import Phrase


class Call(CallForm):
    modifier = Whole(label=_("Modifier"), min_value=-MAX_FIGURE, max_value=MAX_FIGURE, required=False)
    reason = PublicLine(label=_("What for"), max_length=60, required=False)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.attributes = attributes.names(codec.parse(HouseRules, self.campaign.house_rules))
        choices = [(key, lazy_label(name)) for key, name in self.attributes.items()]
        self.fields = {"attribute": forms.ChoiceField(label=_("Check"), choices=choices), **self.fields}

    def asked(self, state: Table) -> tuple[Phrase, dict[str, Any]]:
        data = self.cleaned_data
        title = self.titled(self.attributes[data["attribute"]], data["reason"])
        return title, {name: data[name] for name in ("attribute", "modifier", "reason")}


class Answer(AnswerForm):
    check = RollAttribute
