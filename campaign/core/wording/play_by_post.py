"""The words of waits, declared orders, called checks and catching up."""

from typing import Any

from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext_lazy

WORDS: dict[str, Any] = {
    "wait.turn": _("a turn in round %(number)s"),
    "wait.helpless": _("passing the turn, since nobody can act"),
    "wait.enemies": _("the enemies' turn"),
    "order.answered": "%(question)s: %(answer)s",
    "order.aimed": "%(move)s → %(target)s",
    "order.mind": _("concentrating"),
    "order.fumble_point": _("spending a fumble point"),
    "order.no_all_out": _("no all-out attack"),
    "order.fallback": _("or else %(target)s"),
    "order.anyone": _("whoever is in reach"),
    "order.impossible": _("That move is not possible now."),
    "order.no_target": _("Its target has fallen or is out of reach."),
    "call.made": _("The GM calls for a check from %(who)s: %(check)s."),
    "call.post": _("The GM waits for a post from %(who)s."),
    "call.post_about": _("The GM waits for a post from %(who)s: %(question)s"),
    "call.post_lapsed": _("The deadline has passed with no post from %(who)s."),
    "wait.post": _("a post"),
    "wait.post_about": _("a post: %(question)s"),
    "call.plain": "%(check)s",
    "call.against": _("%(check)s against %(target)s"),
    "call.for": "%(purpose)s (%(check)s)",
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
