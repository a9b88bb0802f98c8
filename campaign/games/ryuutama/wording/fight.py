"""Notes about fights."""

from typing import Any

from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext_lazy

WORDS: dict[str, Any] = {
    "foe.subdued": _("%(who)s is knocked out."),
    "fight.ambush_set": _("The party has the surprise."),
    "fight.ambushed": _("The party is taken by surprise."),
    "fight.allies_joined": _("Joining the party's side: %(foes)s."),
    "fight.to_front": _("%(who)s moves to the front."),
    "fight.to_rear": _("%(who)s moves to the rear."),
    "fight.closed_up": ngettext_lazy(
        "The front is empty: %(who)s moves up.", "The front is empty: %(who)s move up.", "count"
    ),
    "fight.props_named": _("On the battlefield: %(props)s."),
    "fight.recognised": _("%(who)s recognises them: %(foes)s."),
    "fight.revealed": _("What the party knows of %(who)s: %(knowledge)s."),
    "fight.no_escape": _("The party looks for a way out, and cannot retreat yet."),
    "check.initiative": _("initiative"),
    "check.knowledge": _("monster knowledge"),
    "check.hit_with": _("to hit (%(weapon)s)"),
    "check.damage_if_hit": _("damage, if it hits"),
    "reason.surprise": _("surprise"),
    "reason.non_lethal": _("non-lethal"),
    "attack.made": _("%(who)s attacks %(target)s."),
    "attack.prop": _("Uses an object, which is struck off: %(prop)s."),
    "attack.needed": _("Target against %(who)s: %(target)s."),
    "attack.hit": _("It hits."),
    "attack.critical": _("A critical hit: the damage die is rolled twice."),
    "attack.missed": _("It misses."),
    "attack.sum": _("Damage %(total)s − defence %(defence)s: %(damage)s dealt."),
    "attack.sum_defending": _("Damage %(total)s − defence %(defence)s − 1 for defending: %(damage)s dealt."),
    "attack.unmastered": _("A weapon that is not mastered costs 1 HP: %(weapon)s."),
    "feint.made": _("%(who)s feints at %(target)s."),
    "feint.worked": _("%(target)s falls for it: −1 initiative."),
    "feint.failed": _("The feint fails."),
    "turn.defends": _("%(who)s defends: each attack deals 1 less."),
    "turn.assesses": _("%(who)s assesses the situation, and sheds any feints."),
    "turn.initiative_now": _("Initiative is now %(initiative)s. The order follows from the next round."),
    "turn.searches": _("%(who)s searches, and finds: %(prop)s."),
    "turn.ended": _("That ends the turn of %(who)s."),
    "turn.returned": _("It is still the turn of %(who)s."),
    "foe.nameless": _("a creature that nobody recognised"),
    "move.front": _("to the front"),
    "move.rear": _("to the rear"),
    "move.ground": _("go to: %(ground)s"),
    "fight.to_ground": _("%(who)s moves to a separate zone: %(ground)s."),
    "fight.narrow": _("The front is narrow: it fits %(most)s on each side."),
    "fight.grounds": _("Separate zones: %(grounds)s."),
    "fight.open_field": _("The battlefield is open again."),
    "fight.fell_back": ngettext_lazy(
        "The front is full: %(who)s stands in the rear.", "The front is full: %(who)s stand in the rear.", "count"
    ),
    "fight.lurking": _("Lying in wait: %(foes)s."),
    "fight.quarry": _("%(who)s tracked %(foe)s: +1 damage against its kind."),
    "fight.no_quarry": _("%(foe)s is not what %(who)s tracked."),
    "refused.nobody_to_retreat": _("Only someone who is still standing can call a retreat."),
    "fight_figure.feints": _("feints"),
    "ask.lurkers_lost": _("These still lie in wait, and will never appear: %(foes)s."),
    "fight.topography": _("The target to recognise the creatures is now %(target)s."),
}
