"""The words of adventures."""

from typing import Any

from django.utils.translation import gettext_lazy as _

WORDS: dict[str, Any] = {
    "adventure.began": _("An adventure begins: %(title)s."),
    "adventure.goal": _("The goal: %(goal)s"),
    "adventure.scene": _("A scene: %(title)s."),
    "adventure.shelved": _("The adventure is put aside: %(title)s."),
    "adventure.closed": _("The adventure is over: %(title)s."),
    "ready_made.losing": _("The ready adventure goes, with its pages, its map and its fights. Undo brings it back."),
    "ready_made.leaving": _("So do the characters that nobody has taken: %(who)s."),
    "ready_made.removed": _("The ready adventure is removed."),
    "turn.ruled": "%(text)s",
    "refused.adventure_first": _("Another adventure is under way: %(title)s. Close it, or put it aside."),
    "refused.enemy_removed": _("One of this fight's enemies is no longer in the game. Edit the fight, and save it."),
    "refused.adventure_closed": _("That adventure is over."),
}
