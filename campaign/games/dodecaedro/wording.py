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
    "check.lacking": _("%(skill)s (not on the sheet)"),
    "opposed.using": "%(who)s (%(skill)s)",
    "fight.counter_renamed": _("The meter “%(before)s” is now “%(after)s”."),
    "meter.added": _("Sheets now have “%(meter)s”."),
    "meter.changed": _("The GM changes how “%(meter)s” works."),
    "meter.removed": _("Sheets no longer show “%(meter)s”."),
    "meter.maximum": _("%(meter)s (maximum)"),
    "meter.name_taken": _("There is already a meter called “%(name)s”."),
    "meter.figure_in_fight": _("A plain figure neither takes damage nor puts anyone out. Choose another kind."),
    "ask.meter_removed": _(
        "“%(meter)s” is in use by: %(who)s. Their values are kept until you restore it, and until then what it pays "
        "for is free."
    ),
    "weapon.cost": _("costs %(cost)s %(meter)s"),
    "weapon.saved": _("%(who)s writes down %(weapon)s: %(facts)s."),
    "weapon.removed": _("%(who)s crosses out %(weapon)s."),
    "weapon.gone": _("That weapon or spell is no longer on the sheet."),
    "weapon.name_taken": _("The sheet already has “%(name)s”."),
    "weapon.no_meter": _("Choose the meter that pays its cost."),
    "weapon.unapplied": _("A secret roll changes no meter. Apply its cost and its damage by hand."),
    "rank.named": "%(rank)s · %(name)s",
    "rank.numbered": _("Rank %(number)s"),
    "group.size": _("how many"),
    "group.ranks": _("ranks"),
    "group.secret": _("secret figures"),
    "ask.members_lost": _("These leave the fight, and what is marked on them is lost: %(who)s."),
}
