"""The words of adventures."""

from typing import Any

from django.utils.translation import gettext_lazy as _

WORDS: dict[str, Any] = {
    "adventure.began": _("An adventure begins: %(title)s."),
    "adventure.goal": _("The goal: %(goal)s"),
    "adventure.scene": _("A scene: %(title)s."),
    "adventure.shelved": _("The adventure is put aside: %(title)s."),
    "adventure.closed": _("The adventure is over: %(title)s."),
    "turn.ruled": "%(text)s",
    "refused.adventure_first": _("Another adventure is under way: %(title)s. Close it, or put it aside."),
    "refused.adventure_closed": _("That adventure is over."),
}
