"""Sharing out a victory's spoils."""

from typing import Any

from django.utils.translation import gettext_lazy as _

WORDS: dict[str, Any] = {
    "spoils.lot": "%(quantity)s × %(item)s",
    "spoils.coins": _("%(amount)s G"),
    "spoils.added": _("Among the spoils: %(quantity)s × %(item)s."),
    "spoils.removed": _("Gone from the spoils: %(quantity)s × %(item)s."),
    "spoils.gold_added": _("Among the spoils: %(amount)s G."),
    "spoils.gold_removed": _("Gone from the spoils: %(amount)s G."),
    "spoils.taken": _("%(who)s takes %(quantity)s × %(item)s from the spoils."),
    "spoils.gold_taken": _("%(who)s gets %(amount)s G from the spoils."),
    "spoils.closed": _("The party is done with the spoils."),
    "spoils.taken_already": _("That is no longer among the spoils. Someone got there first."),
    "spoils.only_left": _("All that is left is %(left)s × %(item)s."),
    "spoils.only_gold": _("All that is left is %(left)s G."),
    "spoils.not_here": _("%(who)s is not with the party."),
    "spoils.unknown_item": _("The catalogue of items has no “%(name)s”. Add it there first."),
    "ask.spoils_left": _("Nobody has taken %(things)s."),
}
