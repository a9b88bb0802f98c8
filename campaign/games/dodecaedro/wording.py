"""The words of the Sistema del Dodecaedro."""

from typing import Any

from django.utils.translation import gettext_lazy as _

WORDS: dict[str, Any] = {
    "difficulty.9": _("very easy"),
    "difficulty.12": _("easy"),
    "difficulty.15": _("average"),
    "difficulty.18": _("hard"),
    "difficulty.21": _("very hard"),
    "difficulty.24": _("heroic"),
    "difficulty.27": _("legendary"),
    "difficulty.30": _("insane"),
    "house.ladder": _("The names of the eight difficulties, from 9 to 30 and with commas"),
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
    "fight.counters": _("Counters: %(counters)s."),
    "refused.counter_gone": _("This fight no longer has a counter called “%(counter)s”."),
    "check.lacking": _("%(skill)s (not on the sheet)"),
    "opposed.using": "%(who)s (%(skill)s)",
    "fight.counter_renamed": _("The counter “%(before)s” is now “%(after)s”."),
    "group.size": _("how many"),
    "group.ranks": _("ranks"),
    "group.secret": _("secret figures"),
    "ask.members_lost": _("These leave the fight, and what is marked on them is lost: %(who)s."),
}
