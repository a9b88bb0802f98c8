"""The draft that sums up an adventure."""

from functools import partial

from django.utils.text import capfirst
from django.utils.translation import gettext, ngettext

from campaign.core.markdown import escape
from campaign.core.wording import word
from campaign.games.ryuutama.chronicle.scenery import across, under
from campaign.journal.drafts import Draft, Summary
from campaign.journal.drafts.grammar import language
from rules.ryuutama.state import Table
from rules.ryuutama.story import Tale
from rules.words import Phrase, Text, say, term


def _foe(name: Text) -> str:
    if name == say("foe.nameless"):
        return word(name)
    return language().some(language().noun(word(name), kind=isinstance(name, Phrase)))


def last_adventure(table: Table) -> Summary | None:
    if not table.tales_told:
        return None
    tale = table.tales_told[-1]
    return Summary(tale.id, tale.title, partial(_summed_up, tale))


def _summed_up(tale: Tale) -> Draft:
    tally = tale.tally
    road, deeds, end = [], [], []
    if tale.travellers:
        road.append(gettext("This is the tale of %(who)s.") % {"who": word(tale.travellers)})
    if tale.goal:
        road.append(gettext("Our errand? %(goal)s") % {"goal": tale.goal})
    if tally.days:
        days = ngettext("It took us %(count)s day.", "It took us %(count)s days.", tally.days)
        deeds.append(days % {"count": tally.days})
    if tally.km:
        deeds.append(gettext("We covered %(km)s km.") % {"km": tally.km})
    if tally.terrain:
        scenery = {"land": across(term(tally.terrain)), "sky": under(term(tally.weather))}
        deeds.append(gettext("Our hardest road ran %(land)s, on a day that dawned %(sky)s.") % scenery)
    if tally.monster:
        deeds.append(gettext("Our hardest fight was against %(foe)s.") % {"foe": _foe(tally.monster)})
    if tally.blessings:
        deeds.append(gettext("Someone was watching over us: %(gifts)s.") % {"gifts": word(tally.blessings)})
    if tally.reached:
        deeds.append(gettext("At last we reached %(destination)s.") % {"destination": word(tally.reached)})
    if tale.xp:
        end.append(gettext("The adventure was worth %(xp)s XP.") % {"xp": tale.xp})
    if tale.grown:
        grown = ngettext("%(who)s went up a level.", "%(who)s went up a level.", len(tale.grown))
        end.append(grown % {"who": word(tale.grown)})
    opening, middle, closing = (" ".join(escape(capfirst(line)) for line in part) for part in (road, deeds, end))
    scenes = "\n".join(f"{number}. {escape(scene.title)}" for number, scene in enumerate(tale.scenes, 1))
    return Draft(tale.title, "\n\n".join(part for part in (opening, scenes, middle, closing) if part), None)
