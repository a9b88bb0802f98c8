"""The words of the Sistema del Dodecaedro."""

from typing import Any

from django.utils.translation import gettext_lazy as _

WORDS: dict[str, Any] = {
    "outcome.exceptional": _("exceptional"),
    "difficulty.9": _("very easy"),
    "difficulty.12": _("easy"),
    "difficulty.15": _("average"),
    "difficulty.18": _("hard"),
    "difficulty.21": _("very hard"),
    "difficulty.24": _("heroic"),
    "difficulty.27": _("legendary"),
    "difficulty.30": _("insane"),
    "house.ladder": _("The names of the eight difficulties, from 9 to 30 and with commas"),
    "part.name": _("name"),
    "part.about": _("description"),
    "part.abilities": _("abilities"),
    "part.spells": _("spells"),
    "part.gear": _("gear"),
    "check.untrained": _("no skill"),
    "check.stranger": _("their opponent"),
    "check.their_skill": _("skill"),
    "check.at_once": _("fails at once"),
    "check.counted": _("Successes against %(difficulty)s: %(count)s of %(of)s."),
    "opposed.reached": _("%(who)s gets the better of %(opponent)s."),
    "opposed.held": _("%(who)s does not get the better of %(opponent)s."),
    "sheet.rewritten": _("%(who)s rewrites part of their sheet: %(what)s."),
    "fight.counters": _("Counters: %(counters)s."),
    "fight.out": _("Out of the fight: %(who)s."),
    "fight.back": _("Back in the fight: %(who)s."),
    "turn.done": _("End of the turn: %(who)s."),
    "turn.reordered": _("%(who)s takes place %(place)s in the order."),
    "refused.is_out": _("%(who)s is already out of the fight."),
    "refused.oneself": _("%(who)s cannot be their own opponent."),
    "refused.aside": _("%(who)s is set aside, and does not roll."),
}
