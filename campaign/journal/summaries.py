"""The draft of an entry that sums up an adventure that has been closed."""

from typing import Any

from django.utils.text import capfirst
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from campaign.core.markdown import escape
from campaign.core.visibility import Viewer
from campaign.core.wording import word
from campaign.journal.drafts import SCENERY, Draft
from rules.ryuutama.story import Tale


def unwritten(viewer: Viewer, state: Any) -> Tale | None:
    """The last adventure told, until its summary is saved. That entry has the adventure's id."""
    tales = viewer.campaign.game.tales_told(state)
    if not viewer.plays or not tales:
        return None
    tale = tales[-1]
    return None if viewer.campaign.entries.filter(uuid=tale.id).exists() else tale


def draft(tale: Tale) -> Draft:
    tally = tale.tally
    road, deeds, end = [], [], []
    if tale.travellers:
        road.append(_("This is the tale of %(who)s.") % {"who": word(tale.travellers)})
    if tale.goal:
        road.append(_("Our errand? %(goal)s") % {"goal": tale.goal})
    if tally.days:
        days = ngettext("It took us %(count)s day.", "It took us %(count)s days.", tally.days)
        deeds.append(days % {"count": tally.days})
    if tally.km:
        deeds.append(_("We covered %(km)s km.") % {"km": tally.km})
    if tally.terrain:
        scenery = {"land": word(tally.terrain, SCENERY), "sky": word(tally.weather, SCENERY)}
        deeds.append(_("Our hardest road ran %(land)s, on a day that dawned %(sky)s.") % scenery)
    if tally.monster:
        deeds.append(_("Our toughest foe: %(foe)s.") % {"foe": word(tally.monster)})
    if tally.blessings:
        deeds.append(_("Someone was watching over us: %(gifts)s.") % {"gifts": word(tally.blessings)})
    if tally.reached:
        deeds.append(_("At last we reached %(destination)s.") % {"destination": word(tally.reached)})
    if tale.xp:
        end.append(_("The adventure was worth %(xp)s XP.") % {"xp": tale.xp})
    if tale.grown:
        grown = ngettext("%(who)s went up a level.", "%(who)s went up a level.", len(tale.grown))
        end.append(grown % {"who": word(tale.grown)})
    opening, middle, closing = (" ".join(escape(capfirst(line)) for line in part) for part in (road, deeds, end))
    scenes = "\n".join(f"{number}. {escape(scene.title)}" for number, scene in enumerate(tale.scenes, 1))
    return Draft(tale.title, "\n\n".join(part for part in (opening, scenes, middle, closing) if part), None)
