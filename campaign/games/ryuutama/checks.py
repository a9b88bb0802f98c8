from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from campaign.characters.ryuutama.checks import NEGOTIATE, TAPS, EffortForm, RollCheck
from campaign.core.forms import PublicLine, Whole, lazy_label
from campaign.play_by_post.checks.commands import AnswerForm, CallForm
from rules.ryuutama.notation import LIMIT
from rules.ryuutama.state import Table
from rules.words import Phrase, say


def _name(tap: str) -> Phrase:
    return say("check.negotiate") if tap == NEGOTIATE else say("check.pair", first=TAPS[tap][0], second=TAPS[tap][1])


class Call(CallForm):
    tap = forms.ChoiceField(label=_("Check"), choices=[(tap, lazy_label(_name(tap))) for tap in TAPS])
    target = Whole(label=_("Target"), min_value=1, max_value=LIMIT, required=False)
    modifier = Whole(label=_("Modifier"), min_value=-LIMIT, max_value=LIMIT, required=False)
    purpose = PublicLine(label=_("What for"), max_length=60, required=False)

    def asked(self, state: Table) -> tuple[Phrase, dict[str, Any]]:
        data = self.cleaned_data
        title = self.titled(_name(data["tap"]), data["purpose"], data["target"])
        return title, {name: data[name] for name in ("tap", "target", "modifier", "purpose")}


class Answer(AnswerForm, EffortForm):
    check = RollCheck
