"""Words for making a check and for its effects. The GM's own labels arrive as parameters."""

from typing import Any

from django.utils.translation import gettext_lazy as _

WORDS: dict[str, Any] = {
    "homebrew.label": "%(label)s",
    "homebrew.words": "%(text)s",
    "homebrew.check_with": "%(check)s (%(parts)s)",
    "homebrew.verdict": "%(rolled)s: %(outcome)s",
    "homebrew.rolls": "%(who)s · %(check)s",
    "homebrew.acts": "%(who)s · %(check)s",
    "homebrew.rolls_at": "%(who)s → %(target)s · %(check)s",
    "homebrew.acts_at": "%(who)s → %(target)s · %(check)s",
    "homebrew.opposing": _("Against “%(check)s”"),
    "homebrew.amount": _("%(what)s, for %(who)s"),
    "homebrew.changed": "%(who)s: %(what)s %(before)s → %(after)s",
    "homebrew.rises": _("%(who)s: %(what)s goes up"),
    "homebrew.falls": _("%(who)s: %(what)s goes down"),
    "homebrew.given": _("%(who)s gains the condition %(condition)s"),
    "homebrew.lifted": _("%(who)s loses the condition %(condition)s"),
    "homebrew.fixed": _("by the rule"),
    "homebrew.used_up": _("%(who)s uses up %(item)s."),
    "homebrew.lacks_item": _("%(who)s has no %(item)s left."),
    "homebrew.the_party": _("The party"),
    "homebrew.advantage": _("with advantage"),
    "homebrew.no_advantage": _("as usual"),
    "homebrew.disadvantage": _("with disadvantage"),
    "homebrew.untrained": _("None of %(skills)s"),
    "homebrew.with_item": _("with what"),
    "homebrew.no_item": _("with no item"),
    "homebrew.gone": _("That is no longer in the game or on the sheet. Choose again."),
    "homebrew.not_number": _("%(what)s must be a whole number."),
    "homebrew.needs_target": _("Choose a target for “%(check)s”."),
    "homebrew.skipped": _("Part of “%(check)s” was left out. %(problem)s"),
    "homebrew.too_many_checks": _("One roll can lead to %(most)s others at most. The rest were not made."),
}
