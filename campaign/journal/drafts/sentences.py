"""What is worth telling in every game, in the chronicler's voice.

An enemy's words may be singular or plural, so a verb agrees with them only where the note has one enemy.
"""

from typing import Any

from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext_lazy

FELL = "foe.fell"  # no note has this code: it stands for enemies whose fall was nobody's doing
GATHERED = ("party.entered", "status.woke")
FIGHT_NEWS = _("A fight began, against %(foes)s.")  # for someone catching up, to whom the fight may not be over
SENTENCES: dict[str, Any] = {
    "party.left": _("We said goodbye to %(who)s."),
    "party.entered": ngettext_lazy("%(who)s joined the party.", "%(who)s joined the party.", "count"),
    "party.moved": _("We came to %(place)s."),
    "party.aside": _("%(who)s stayed behind."),
    "party.back": _("%(who)s was with us again."),
    "status.fainted": (
        _("%(who)s fell unconscious."),
        _("%(who)s went down, and did not get up."),
        _("It was too much for %(who)s, who collapsed."),
    ),
    "status.woke": (
        ngettext_lazy("%(who)s came to.", "%(who)s came to.", "count"),
        ngettext_lazy("To our relief, %(who)s woke up again.", "To our relief, %(who)s woke up again.", "count"),
    ),
    "adventure.began": _("So began our adventure: “%(title)s”."),
    "adventure.scene": _("Then came this: %(title)s."),
    "turn.ruled": "%(text)s",
    "level.reached": _("%(who)s reached level %(level)s."),
    "fight.began": (
        _("We had to fight %(foes)s."),
        _("We ran into %(foes)s, and it came to blows."),
        _("Then we found ourselves facing %(foes)s."),
    ),
    "fight.enemies_joined": (
        _("Then we had %(foes)s to deal with as well."),
        _("As if that were not enough, we saw %(foes)s coming."),
    ),
    "foe.defeated": (
        _("%(hero)s brought down %(who)s."),
        _("%(hero)s finished off %(who)s."),
        _("%(hero)s dealt with %(who)s."),
        _("%(hero)s felled %(who)s."),
    ),
    FELL: (_("We saw %(who)s go down."), _("That was the end of %(who)s."), _("Soon we were rid of %(who)s.")),
    "turn.declares": (_("%(who)s had an idea: “%(text)s”"), _("%(who)s tried something else: “%(text)s”")),
    "fight.victory": (_("We won the fight."), _("And with that it was over."), _("We could breathe again.")),
    "fight.defeat": (_("We lost the fight."), _("This time we were beaten.")),
    "fight.party_retreated": (_("We ran for it."), _("We thought better of it, and fled.")),
    "fight.enemies_retreated": (_("In the end the enemy fled."), _("The other side had had enough, and made off.")),
    "fight.parley": (_("In the end, words settled it."), _("We lowered our weapons, and talked.")),
    "fight.called_off": _("The fight came to nothing."),
}
