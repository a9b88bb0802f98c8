"""The command for any check outside the day and the fight, and the options that other rolls share with it."""

from django import forms
from django.utils.translation import gettext_lazy as _

from campaign.characters.roster import require_plays
from campaign.core.commands import CommandForm, Play, SecretRollForm
from campaign.core.forms import PublicLine, Whole, hidden, tick
from rules.frozen import replace
from rules.notes import Result, note
from rules.ryuutama import checks, contests, notation
from rules.ryuutama.checks import NEGOTIATION, NO_EFFORT, PAIRS, BareDice, Check, Effort
from rules.ryuutama.notation import LIMIT, StatCheck
from rules.ryuutama.state import Table
from rules.words import Refused

NEGOTIATE = "negotiate"
TAPS = {"+".join(pair): pair for pair in PAIRS} | {NEGOTIATE: NEGOTIATION}


class EffortForm(CommandForm):
    mind = tick(_("Concentrate: halve MP"))
    fumble_point = tick(_("Spend a fumble point"))
    helper = hidden(required=False)
    favour = tick(_("The dragon's favour"))

    def effort(self) -> Effort:
        data = self.cleaned_data
        return Effort(data["mind"], data["fumble_point"], data["helper"], data["favour"])


class RollCheck(EffortForm, SecretRollForm):
    """Roll a check. A tapped pair of stats overrides typed notation.

    A target in the notation overrides the `target` field, and a modifier in it is added to the `modifier` field.
    """

    character = hidden(required=False)
    notation = forms.CharField(label=_("Check"), max_length=60, required=False)
    tap = forms.ChoiceField(choices=[(tap, tap) for tap in TAPS], required=False, widget=forms.HiddenInput)
    target = Whole(label=_("Target"), min_value=1, max_value=LIMIT, required=False)
    modifier = Whole(label=_("Modifier"), min_value=-LIMIT, max_value=LIMIT, required=False)
    purpose = PublicLine(label=_("What for"), max_length=60, required=False)
    tool = Whole(required=False, widget=forms.HiddenInput)
    opponent = hidden(required=False)
    versus = forms.CharField(label=_("The opponent rolls"), max_length=60, required=False)

    def apply(self, play: Play[Table]) -> Result[Table]:
        if self.cleaned_data["blind"] and self.effort() != NO_EFFORT:
            raise Refused("refused.blind_effort", about="blind")
        return self.restrict_audience(play, self._roll(play))

    def _roll(self, play: Play[Table]) -> Result[Table]:
        data, table, asked = self.cleaned_data, play.state, self._asked()
        who = require_plays(play.viewer, data["character"]) if data["character"] else None
        if isinstance(asked, BareDice):
            name = table.traveller(who).name if who else play.viewer.member.user.username
            roll = checks.roll_bare(name, asked, play.dice)
            return Result.of(
                table, note("check.rolled" if data["purpose"] else "check.bare", roll, who=name, check=data["purpose"])
            )
        if who is None:
            raise Refused("refused.needs_traveller", about="notation")
        check = checks.free_check(
            table.traveller(who),
            asked.stats,
            name=data["purpose"],
            target=asked.target,
            modifier=asked.modifier,
            negotiating=data["tap"] == NEGOTIATE,
            tool=data["tool"],
        )
        if data["opponent"] or data["versus"]:
            return contests.opposed(table, who, check, self._opponent(table, asked), play.dice, self.effort())[0]
        return checks.roll_check(table, who, check, play.dice, self.effort())[0]

    def _asked(self) -> StatCheck | BareDice:
        data = self.cleaned_data
        if not data["tap"] and not data["notation"]:
            raise Refused("refused.no_check", about="notation")
        asked = StatCheck(TAPS[data["tap"]]) if data["tap"] else notation.parse(data["notation"])
        return replace(asked, target=asked.target or data["target"], modifier=asked.modifier + (data["modifier"] or 0))

    def _opponent(self, table: Table, asked: StatCheck) -> BareDice | tuple[str, Check]:
        data = self.cleaned_data
        answer = notation.parse(data["versus"], about="versus") if data["versus"] else StatCheck(asked.stats)
        if not data["opponent"]:
            if not isinstance(answer, BareDice):
                raise Refused("refused.needs_dice", about="versus")
            return answer
        if not isinstance(answer, StatCheck):
            raise Refused("refused.needs_stats", about="versus")
        negotiating = data["tap"] == NEGOTIATE and not data["versus"]
        other = table.traveller(data["opponent"])
        return other.id, checks.free_check(other, answer.stats, modifier=answer.modifier, negotiating=negotiating)
