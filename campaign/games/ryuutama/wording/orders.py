"""The words of what a journey waits for, and of a day that is declared in advance."""

from typing import Any

from django.utils.translation import gettext_lazy as _

WORDS: dict[str, Any] = {
    "wait.step": _("day %(number)s, %(step)s"),
    "wait.free_hours": _("the free hours in town"),
    "wait.dawn": _("the dawn of day %(number)s"),
    "wait.narration": _("narration"),
    "wait.ruling": _("a ruling"),
    "day.holds": _("The day will wait for the GM after: %(steps)s."),
    "day.no_holds": _("The day will run through to the night."),
    "day.held": _("The day waits for the GM to narrate."),
    "day.released": _("The day goes on."),
    "plan.usual": _("the usual"),
    "plan.boost": _("raising %(stat)s"),
    "plan.condition": _("at worst %(condition)s"),
    "plan.mind": _("concentrating on %(steps)s"),
    "plan.fumble_point": _("a fumble point on %(steps)s"),
    "plan.music": _("music before %(step)s"),
    "plan.forage": _("foraging for %(supply)s"),
    "plan.hungry": _("first to go without: %(who)s"),
    "plan.camps": _("making camp"),
    "check.favour_used": _("%(who)s has used the dragon's favour."),
}
