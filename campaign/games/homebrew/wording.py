"""The words of playing a game of one's own."""

from typing import Any

from django.utils.translation import gettext_lazy as _

WORDS: dict[str, Any] = {
    "field.maximum": _("maximum %(name)s"),
    "check.whom": _("on whom"),
    "creation.no_game": _("The GM has not set up the game yet."),
    "creation.array": _("Use each of these once: %(values)s."),
    "creation.points": _("“%(name)s” adds up to %(spent)s, and there are %(most)s points to share out."),
    "creation.drawn": "%(who)s · %(what)s: %(result)s",
    "item.put_away": _("%(who)s puts away: %(item)s."),
    "turn.initiative": _("initiative"),
    "turn.anyone": _("anyone may act"),
    "turn.the_enemies": _("the enemies"),
    "turn.not_now": _("It is not the turn of %(who)s."),
    "turn.steps_forward": _("%(who)s steps forward."),
    "turn.lands": _("%(who)s hits %(target)s."),
    "turn.misses": _("%(who)s misses %(target)s."),
    "stale.round": _("That round is over. Look at the fight again before you act."),
    "foe.figures_known": _("The party learns the figures of: %(name)s."),
    "fight.sheet_says_out": _("A meter or a condition keeps %(who)s out of the fight. Change that first."),
}
