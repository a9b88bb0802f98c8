"""When an effect happens, to whom and for how long, in any game."""

from typing import Any

from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext_lazy

WORDS: dict[str, Any] = {
    "when.used": _("when used"),
    "when.each_round": _("each round"),
    "when.each_dawn": _("each dawn"),
    "when.hit": _("on a hit"),
    "when.critical": _("on a critical"),
    "when.being_hit": _("on being hit"),
    "when.attacking": _("on attacking"),
    "when.being_attacked": _("on being attacked"),
    "when.fumble": _("on a fumble"),
    "when.fight_start": _("as a fight begins"),
    "when.defeated": _("when defeated"),
    "when.wearing_off": _("when it wears off"),
    "whom.target": _("on the target"),
    "whom.user": _("on oneself"),
    "whom.allies": _("on every ally"),
    "whom.enemies": _("on every enemy"),
    "whom.others": _("on everyone else"),
    "span.next_roll": _("next roll"),
    "span.rounds": _("rounds"),
    "span.fight": _("this fight"),
    "span.hours": _("hours"),
    "span.days": _("days"),
    "span.dawn": _("until dawn"),
    "span.adventure": _("this adventure"),
    "span.worn": _("while worn"),
    "span.carried": _("while carried"),
    "span.always": _("always"),
    "time.rounds": ngettext_lazy("%(count)s round", "%(count)s rounds", "count"),
    "time.hours": ngettext_lazy("%(count)s hour", "%(count)s hours", "count"),
    "effect.and": "%(first)s, %(second)s",
    "effect.when": "%(when)s: %(what)s",
    "effect.with": "%(what)s %(value)s",
    "effect.lasting": "%(what)s (%(lasts)s)",
    "effect.not_here": _("“%(part)s” has a moment, a target or a duration that cannot be used here."),
    "effect.unreadable": _("“%(part)s” is not a whole effect. Put it together with the pickers, or correct it."),
}
