"""The words of class skills, and of growing."""

from typing import Any

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

WORDS: dict[str, Any] = {
    "skill.well_travelled": _("Well-travelled"),
    "skill.lore": _("Lore"),
    "skill.music": _("Music"),
    "skill.well_spoken": _("Well-spoken"),
    "skill.animal_keeper": _("Animal keeper"),
    "skill.trade": _("Trade"),
    "skill.track": _("Track"),
    "skill.butcher": _("Butcher"),
    "skill.hunt": _("Hunt"),
    "skill.heal": pgettext_lazy("skill", "Heal"),
    "skill.first_aid": _("First aid"),
    "skill.gather": _("Gather herbs"),
    "skill.robust": _("Robust"),
    "skill.side_job": _("Side job"),
    "skill.craft": _("Craft"),
    "skill.repair": _("Repair"),
    "skill.etiquette": _("Etiquette"),
    "skill.learning": _("Learning"),
    "skill.weapon_training": _("Weapon training"),
    "skill.subject": _("%(who)s thinks back: %(subject)s"),
    "skill.knows": _("%(who)s knows something about it."),
    "skill.knows_not": _("Nothing comes to the mind of %(who)s."),
    "skill.impressed": _("%(who)s makes a good impression."),
    "skill.unimpressed": _("%(who)s fails to impress."),
    "skill.song_learnt": _("%(who)s learns a song: %(song)s."),
    "skill.played": _("%(who)s plays a song (%(song)s): +%(bonus)s on everyone's next check."),
    "skill.no_relief": _("It brings %(who)s no relief."),
    "skill.trail_found": _("%(who)s picks up the trail: +1 damage against what left it."),
    "skill.trail_lost": _("%(who)s loses the trail."),
    "skill.hunted": _("%(who)s brings back %(quantity)s × %(item)s."),
    "skill.hunted_nothing": _("%(who)s catches nothing."),
    "skill.ruined": _("Nothing of use is left of %(who)s."),
    "work.paid": _("%(who)s spends %(cost)s G on materials: %(item)s."),
    "work.failed": _("The materials are wasted."),
    "work.begun": _("The work will take %(time)s."),
    "work.abandoned": _("%(who)s gives up the work: %(item)s."),
    "work.made": _("%(who)s finishes making this: %(item)s."),
    "work.mended": _("%(who)s finishes repairing this: %(item)s."),
    "level.step": "d%(before)s → d%(after)s",
}
