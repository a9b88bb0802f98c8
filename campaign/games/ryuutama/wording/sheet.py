"""Notes about checks, health, sheets and items."""

from typing import Any

from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext_lazy

WORDS: dict[str, Any] = {
    "party.joined": _("%(who)s joins the party: %(calling)s, %(archetype)s."),
    "change.hp": _("%(who)s: HP %(before)s → %(after)s"),
    "change.mp": _("%(who)s: MP %(before)s → %(after)s"),
    "status.died": _("%(who)s dies."),
    "check.pair": "%(first)s+%(second)s",
    "check.npc": _("the opponent"),
    "check.negotiate": _("negotiate"),
    "check.help": _("helping %(who)s"),
    "check.point_spent": ngettext_lazy(
        "%(who)s spends a fumble point (%(count)s left).", "%(who)s spends a fumble point (%(count)s left).", "count"
    ),
    "check.fumble_points": _("Every traveller gains a fumble point."),
    "opposed.won": _("The opposed check goes to %(who)s."),
    "opposed.tie": _("The opposed check is a tie."),
    "reason.boost": _("today's boost"),
    "reason.hunger": _("hunger"),
    "reason.thirst": _("thirst"),
    "reason.overload": _("overload"),
    "reason.mind": _("concentration"),
    "reason.fumble_point": _("fumble point"),
    "reason.help": _("help from %(who)s"),
    "reason.rest": _("last night's rest"),
    "health.today": _("%(who)s has health %(health)s today."),
    "health.sleepless": _("%(who)s did not sleep: health is halved to %(health)s."),
    "health.marked_sleepless": _("%(who)s gets no sleep."),
    "health.marked_asleep": _("%(who)s sleeps after all."),
    "health.boosted": _("%(who)s feels splendid: %(stat)s is d%(sides)s today."),
    "condition.gained": _("%(who)s gains a condition: %(condition)s %(severity)s."),
    "condition.replaced": _("It replaces a milder one: %(condition)s."),
    "condition.kept": _("%(who)s keeps a condition at least as severe: %(condition)s %(severity)s."),
    "condition.immune": _("%(who)s is immune to this condition: %(condition)s."),
    "condition.cured": _("%(who)s is no longer %(condition)s."),
    "item.bought": _("%(who)s buys %(quantity)s × %(item)s for %(cost)s G."),
    "item.carried": _("%(who)s now carries loose: %(item)s."),
    "item.packed": _("%(who)s packs: %(item)s → %(holder)s."),
    "item.renamed": "%(who)s · %(before)s → %(after)s",
    "item.figure": "%(who)s · %(item)s, %(figure)s: %(before)s → %(after)s",
    "item.worn_down": _("%(who)s · %(item)s: durability falls to %(left)s."),
    "ask.water_lost": _("The water in it will be lost: %(count)s."),
    "ask.unloaded": _("%(who)s will be left carrying what is in or on this (%(holder)s): %(items)s."),
    "ask.overloaded": _("%(who)s will be overloaded: −%(over)s on every roll."),
    "ask.repair_lost": _("%(who)s is repairing this, and the work and its gold will be lost: %(item)s."),
    "ask.work_lost": _("%(who)s will lose the work done on this, and the gold paid for it: %(item)s."),
    "ask.dropped": _("%(who)s will lose this, and get nothing for it: %(item)s."),
    "ask.dies": _("At %(hp)s HP with health %(health)s, %(who)s dies, and only a GM can take that back."),
    "ask.level_unearned": _(
        "%(who)s will be level %(level)s without its points and choices. To earn them, raise the XP instead."
    ),
    "item.broke": _("%(who)s · %(item)s: it breaks."),
}
