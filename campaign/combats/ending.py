"""The command behind `_end.html`."""

from collections.abc import Callable
from typing import Any

from django.utils.translation import gettext_lazy as _

from campaign.core.commands import CommandForm, Play
from campaign.core.forms import one_of
from rules.fights import GM_ENDINGS, Ending
from rules.notes import Result


class EndFight(CommandForm):
    """A game sets `rule`, and lists its subclass as `fight.end`."""

    gm_only = True
    rule: Callable[[Any, Ending], Result[Any]]

    ending = one_of(GM_ENDINGS, label=_("How it ends"))

    def apply(self, play: Play[Any]) -> Result[Any]:
        return self.rule(play.state, self.cleaned_data["ending"])
