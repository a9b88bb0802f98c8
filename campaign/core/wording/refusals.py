"""Why something was not done, and what to do about it."""

from typing import Any

from django.utils.translation import gettext_lazy as _

WORDS: dict[str, Any] = {
    "forbidden.gm": _("Only a GM can do that."),
    "forbidden.reader": _("Readers follow the campaign, but cannot act in it."),
    "forbidden.character": _("That character is not yours to play."),
    "forbidden.by_hand": _("The GM has turned off entering your own dice."),
    "stale.figure": _("This changed to %(current)s while you were editing. Save again to replace it."),
    "stale.sheet": _("Someone changed this while you were editing. Save again to replace their version."),
    "stale.text": _("Someone saved other text while you were writing. Save again to replace it. Theirs: “%(text)s”"),
    "stale.turn": _("That turn is over: it is now the turn of %(who)s."),
    "refused.damaged_event": _(
        "That cannot be taken back: what the log holds of it is damaged. Edit the figures by hand."
    ),
    "stale.undo": _("Something else has happened since. Look at the latest events before undoing."),
    "refused.range": _("Enter a number from %(low)s to %(high)s."),
    "refused.too_many": _("There can be %(most)s at most."),
    "refused.character_gone": _("That character is no longer in the campaign."),
    "refused.nobody_able": _("That needs at least one character who can act."),
    "refused.item_gone": _("That item is no longer on the sheet."),
    "refused.crowded": _("A fight holds %(most)s creatures at most."),
    "refused.fight_first": _("A fight is going on. End it first."),
    "refused.no_fight": _("There is no fight going on."),
    "refused.not_in_fight": _("That combatant is no longer in the fight."),
    "refused.no_monsters": _("Pick at least one creature."),
    "refused.illegal": _("The rules do not allow that now."),
    "refused.no_target": _("Pick a target."),
    "refused.say_what": _("Say what, in a few words."),
    "stale.level": _("Level %(level)s is no longer due: its choices were made, or its XP was taken back."),
    "refused.gone": _("That is no longer there."),
    "refused.not_your_turn": _("In a fight, that takes your turn."),
    "refused.pick_at_most": _("Pick %(most)s at most."),
    "refused.no_level": _("%(who)s has no level to go up."),
    "stale.order": _("The table has moved on since you opened this. Look at it again before you declare."),
    "stale.call": _("That check has been answered, or is no longer asked for."),
    "refused.nobody_to_post": _("Choose someone who is in the party and has a player."),
    "refused.too_many_posts_awaited": _("You are waiting for %(most)s posts already. Stop waiting for one first."),
    "refused.too_many_calls": _("There are %(most)s checks waiting for answers already. Close one first."),
    "stale.held": _("That roll has already been released or dismissed."),
    "refused.too_many_held": _("The GM has %(most)s secret rolls to release before another can be made."),
    "stale.redo": _("Something else has happened since, so that can no longer be redone."),
    "refused.not_dice": _("Write dice such as 2d6+1, d100 or 3d8+d4-2."),
    "refused.dice_limits": _("Roll 1 to %(dice)s dice of 2 to %(sides)s sides, and add at most %(modifier)s."),
}
