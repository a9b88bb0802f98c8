"""The words of play by post: waits, orders, called checks, corrections and catching up."""

from typing import Any

from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext_lazy

WORDS: dict[str, Any] = {
    "wait.step": _("day %(number)s, %(step)s"),
    "wait.free_hours": _("the free hours in town"),
    "wait.dawn": _("the dawn of day %(number)s"),
    "wait.narration": _("narration"),
    "wait.turn": _("a turn in round %(number)s"),
    "wait.enemies": _("the enemies' turn"),
    "wait.ruling": _("a ruling"),
    "wait.all_out": _("the chance of an all-out attack"),
    "wait.ending": _("the end of the fight"),
    "day.holds": _("The day will wait for the GM after: %(steps)s."),
    "day.no_holds": _("The day will run through to the night."),
    "day.held": _("The day waits for the GM to narrate."),
    "day.released": _("The day goes on."),
    "refused.held": _("The GM is holding the day, to narrate."),
    "plan.usual": _("the usual"),
    "plan.boost": _("raising %(stat)s"),
    "plan.condition": _("at worst %(condition)s"),
    "plan.mind": _("concentrating on %(steps)s"),
    "plan.fumble_point": _("a fumble point on %(steps)s"),
    "plan.music": _("music before %(step)s"),
    "plan.forage": _("foraging for %(supply)s"),
    "plan.hungry": _("first to go without: %(who)s"),
    "plan.camps": _("making camp"),
    "order.aimed": "%(move)s → %(target)s",
    "order.mind": _("concentrating"),
    "order.fumble_point": _("spending a fumble point"),
    "order.no_all_out": _("no all-out attack"),
    "order.fallback": _("or else %(target)s"),
    "order.anyone": _("whoever is in reach"),
    "order.help_up": _("help someone up"),
    "order.impossible": _("That move is not possible now."),
    "order.no_target": _("Its target has fallen or is out of reach."),
    "stale.order": _("The table has moved on since you opened this. Look at it again before you declare."),
    "call.made": _("The GM calls for a check from %(who)s: %(check)s."),
    "call.plain": "%(check)s",
    "call.against": _("%(check)s against %(target)s"),
    "call.for": "%(purpose)s (%(check)s)",
    "stale.call": _("That check has been answered, or is no longer asked for."),
    "refused.too_many_calls": _("There are %(most)s checks waiting for answers already. Close one first."),
    "check.blind": _("%(who)s rolls blind, for the GM alone."),
    "check.unapplied": _("A blind roll changes no sheet. Apply by hand whatever should follow."),
    "check.held": _("No sheet changes until the GM releases this roll."),
    "check.released": _("The GM releases a secret roll by %(who)s."),
    "check.dismissed": _("A secret roll by %(who)s will change no sheet."),
    "check.favour_used": _("%(who)s has used the dragon's favour."),
    "attribute.used": _("The %(value)s on %(attribute)s is used up."),
    "stale.held": _("That roll has already been released or dismissed."),
    "refused.too_many_held": _("The GM has %(most)s secret rolls to release before another can be made."),
    "prose.late_edit": _("%(who)s saved an edit to “%(name)s”, which players no longer see. It is in its versions."),
    "undo.redone": _("Brought back an action by %(who)s that was undone."),
    "stale.redo": _("Something else has happened since, so that can no longer be redone."),
    "refused.blind_effort": _("A blind roll takes no concentration, help or favour."),
    "refused.not_dice": _("Write dice such as 2d6+1, d100 or 3d8+d4-2."),
    "refused.dice_limits": _("Roll 1 to %(dice)s dice of 2 to %(sides)s sides, and add at most %(modifier)s."),
    "log.corrected": _("A correction: %(text)s"),
    "missed.events": ngettext_lazy("%(count)s thing happened.", "%(count)s things happened.", "count"),
    "missed.orders": ngettext_lazy("Your orders made %(count)s move.", "Your orders made %(count)s moves.", "count"),
    "missed.deadline": ngettext_lazy(
        "A deadline passed, and %(count)s move was made for you.",
        "A deadline passed, and %(count)s moves were made for you.",
        "count",
    ),
    "missed.corrections": ngettext_lazy(
        "The GM posted %(count)s correction.", "The GM posted %(count)s corrections.", "count"
    ),
    "missed.posts": ngettext_lazy(
        "The scenes have %(count)s new post.", "The scenes have %(count)s new posts.", "count"
    ),
    "missed.entries": ngettext_lazy(
        "The diary has %(count)s new entry.", "The diary has %(count)s new entries.", "count"
    ),
}
