"""A first draft of an entry, told from the public events that no entry covers yet."""

import re
from dataclasses import dataclass
from typing import Any
from uuid import UUID

from django.db.models import Max
from django.utils.text import capfirst
from django.utils.translation import gettext, ngettext_lazy
from django.utils.translation import gettext_lazy as _

from campaign.core.log import public_notes
from campaign.core.markdown import escape
from campaign.core.models import Campaign
from campaign.core.wording import word
from rules.notes import Note
from rules.words import Phrase

DAWNS = ("day.travel", "day.halt", "day.town")
BLOWS = ("attack.made", "spell.cast", "ability.used", "blow.weapon", "blow.skill", "blow.repel")
NIGHT_FIGHT = "night fight"
NEW_PARAGRAPH = (
    *DAWNS,
    NIGHT_FIGHT,
    "fight.began",
    "adventure.began",
    "adventure.scene",
    "time.days_passed",
    "journey.planned",
)
# What is worth telling, in the chronicler's voice. Other notes are bookkeeping.
STORY: dict[str, Any] = {
    "party.joined": ngettext_lazy("%(who)s joined the party.", "%(who)s joined the party.", "count"),
    "party.left": _("We said goodbye to %(who)s."),
    "journey.planned": _("We set our course from %(origin)s to %(destination)s, %(km)s km away."),
    "journey.rerouted": _("We changed our route, and made for %(destination)s."),
    "journey.turned_back": _("We turned back towards %(destination)s."),
    "journey.walked": _("We covered %(km)s km."),
    "journey.stood_still": _("By evening we were no further on."),
    "journey.arrived": _("At last we reached %(destination)s."),
    "day.travel": _("The day dawned %(sky)s, and our road ran %(land)s."),
    "day.halt": _("The day dawned %(sky)s, and we stayed in camp."),
    "day.town": _("The day dawned %(sky)s, and we spent it in town."),
    "health.sleepless": _("%(who)s had not slept a wink."),
    "health.boosted": ngettext_lazy("%(who)s woke in fine form.", "%(who)s woke in fine form.", "count"),
    "condition.gained": _("%(who)s was feeling poorly (%(condition)s)."),
    "condition.cured": _("%(who)s got better."),
    "march.critical": ngettext_lazy("%(who)s walked as if on air.", "%(who)s walked as if on air.", "count"),
    "march.failure": ngettext_lazy("The march was hard on %(who)s.", "The march was hard on %(who)s.", "count"),
    "march.fumble": _("%(who)s barely made it through the march."),
    "direction.success": _("%(who)s kept us on the right path."),
    "direction.failure": _("%(who)s lost the way for a while."),
    "direction.fumble": _("%(who)s led us round in circles."),
    "direction.known": _("We knew the road well."),
    "forage.found": _("%(who)s went looking for %(supply)s, and found some."),
    "forage.nothing": _("%(who)s went looking for %(supply)s, and came back empty-handed."),
    "meal.hungry": ngettext_lazy("%(who)s went to bed hungry.", "%(who)s went to bed hungry.", "count"),
    "meal.thirsty": _("There was no water for %(who)s."),
    "camp.critical": _("%(who)s found the perfect place to camp."),
    "camp.success": _("%(who)s made a good camp."),
    "camp.failure": _("The camp that %(who)s made gave us little rest."),
    "camp.fumble": _("The camp that %(who)s made was a disaster."),
    "camp.indoors": _("We slept under a roof."),
    "camp.nobody": _("We slept where we had fallen."),
    "item.broke": _("%(who)s broke something: %(item)s."),
    "status.fainted": _("%(who)s fell unconscious."),
    "status.woke": _("%(who)s came round."),
    "status.died": _("%(who)s died."),
    "fight.began": _("We had to fight %(foes)s."),
    NIGHT_FIGHT: _("That night we had to fight %(foes)s."),
    "fight.ambush_set": _("We caught them by surprise."),
    "fight.ambushed": _("They caught us by surprise."),
    "fight.enemies_joined": _("More arrived: %(foes)s."),
    "fight.allies_joined": _("Help came: %(foes)s."),
    "fight.recognised": _("%(who)s knew them for what they were: %(foes)s."),
    "foe.defeated": _("%(hero)s brought down %(who)s."),
    "foe.subdued": _("%(hero)s knocked out %(who)s."),
    "turn.declares": _("%(who)s tried something: “%(text)s”."),
    "turn.ruled": "%(text)s",
    "fight.victory": _("We won the fight."),
    "fight.defeat": _("We lost the fight."),
    "fight.party_retreated": _("We ran for it."),
    "fight.enemies_retreated": _("They fled."),
    "fight.parley": _("In the end, words settled it."),
    "fight.called_off": _("The fight came to nothing."),
    "adventure.began": _("So began our adventure: %(title)s."),
    "adventure.scene": _("Then came this: %(title)s."),
    "ryuujin.blessed": _("Someone was watching over us: %(gift)s."),
    "ryuujin.awakened": _("%(who)s came to our rescue: %(gift)s."),
    "level.reached": _("%(who)s reached level %(level)s."),
    "spell.cast": _("%(who)s cast a spell: %(spell)s."),
    "skill.played": _("%(who)s played for us, and our hearts lifted."),
    "skill.hunted": _("%(who)s went hunting, and did not come back empty-handed."),
    "skill.hunted_nothing": _("%(who)s went hunting, and caught nothing."),
    "skill.trail_found": _("%(who)s picked up a trail."),
    "work.made": _("%(who)s finished making something: %(item)s."),
    "carry.lifted": _("%(who)s carried %(friend)s."),
    "time.days_passed": _("We let %(time)s go by."),
    "party.entered": ngettext_lazy("%(who)s joined the party.", "%(who)s joined the party.", "count"),
    "party.aside": _("%(who)s stayed behind."),
    "party.back": _("%(who)s was with us again."),
    "blow.weak": _("We found that %(element)s was too much for %(who)s."),
    "ill.flees": _("%(who)s fled in terror."),
    "turn.all_out": _("At a word from %(who)s, we all charged."),
    "world.left": _("We left the demon world."),
    "fight.out": _("Out of the fight: %(who)s."),
    "time.season": _("The season turned: it was %(season)s."),
}
# For someone catching up, to whom a fight may not be over.
NEWS = STORY | dict.fromkeys(("fight.began", NIGHT_FIGHT), _("A fight began, against %(foes)s."))
TURNING_POINTS = (
    *("day.", "fight.", "journey.", "adventure.", "level.", "status.", "world."),
    *(NIGHT_FIGHT, "meal.hungry", "meal.thirsty"),
)
GATHERED = ("party.joined", "party.entered", "health.boosted", "march.critical", "march.failure")
SCENERY: dict[str, Any] = {
    "weather.clear": _("bright and clear"),
    "weather.cloudy": _("under grey clouds"),
    "weather.rain": _("in a fine drizzle"),
    "weather.wind": _("with a stiff wind"),
    "weather.mist": _("wrapped in mist"),
    "weather.hot": _("already hot"),
    "weather.cold": _("bitterly cold"),
    "weather.hard_rain": _("in pouring rain"),
    "weather.snow": _("with snow falling"),
    "weather.fog": _("in thick fog"),
    "weather.dark": _("as dark as night"),
    "weather.storm": _("in a storm"),
    "weather.blizzard": _("in a blizzard"),
    "terrain.grassland": _("over the grassland"),
    "terrain.wasteland": _("across the wasteland"),
    "terrain.woods": _("through the woods"),
    "terrain.hills": _("among the hills"),
    "terrain.rocky": _("over rocky ground"),
    "terrain.deep_forest": _("through the deep forest"),
    "terrain.swamp": _("through the swamp"),
    "terrain.mountain": _("up the mountain"),
    "terrain.desert": _("across the desert"),
    "terrain.jungle": _("through the jungle"),
    "terrain.alpine": _("among the high peaks"),
}


@dataclass(frozen=True)
class Draft:
    title: str
    text: str
    covers: UUID | None


def _beats(notes: list[tuple[UUID, Note]]) -> list[Phrase]:
    """The phrases worth telling. A fall names whoever last struck in its event, and the same news is told once."""
    attackers: dict[UUID, Any] = {}
    weaknesses: list[tuple[Any, Any]] = []
    beats: list[Phrase] = []
    for event, note in notes:
        phrase = note.text
        if phrase.code in BLOWS:
            attackers[event] = phrase.params["who"]
        elif phrase.code == "ill.bites":
            attackers.pop(event, None)
        elif phrase.code == "blow.weak":
            # Only an enemy's name is a phrase, and only an enemy's weakness is a discovery.
            who = phrase.params["who"]
            if not isinstance(who, Phrase) or (found := (who.params["name"], phrase.params["element"])) in weaknesses:
                continue
            weaknesses.append(found)
        params: dict[str, Any] = {**phrase.params, "hero": attackers.get(event) or gettext("Something")}
        if phrase.code in GATHERED:
            earlier: Any = beats.pop().params["who"] if beats and beats[-1].code == phrase.code else ()
            params = {"who": (*earlier, params["who"]), "count": len(earlier) + 1}
        if phrase.code == "foe.defeated" and beats and beats[-1].code == phrase.code:
            last: Any = beats[-1].params
            if last["hero"] == params["hero"]:
                beats.pop()
                params["who"] = (*(last["who"] if isinstance(last["who"], tuple) else [last["who"]]), params["who"])
        if phrase.code == "fight.began" and beats and beats[-1].code.startswith("camp."):
            beats.append(Phrase(NIGHT_FIGHT, params))
        elif phrase.code in STORY:
            beats.append(Phrase(phrase.code, params))
    return beats


def _sentence(beat: Phrase, words: dict[str, Any] = STORY) -> str:
    params = dict(beat.params)
    if beat.code in DAWNS:
        params |= {"sky": word(params["weather"], SCENERY), "land": word(params["terrain"], SCENERY)}
    sentence = capfirst(word(Phrase(beat.code, params), words))
    return sentence if re.search(r"[.!?…]$", sentence) else f"{sentence}."


def highlights(notes: list[tuple[UUID, Note]], most: int) -> list[str]:
    """A few plain sentences, in their order: the turns of the story first, and then the latest of the rest.

    A day is named where it changes. Its dawn is told only if nothing has followed it.
    """
    beats, dated, day = _beats(notes), [], None
    for index, beat in enumerate(beats):
        day = beat.params["number"] if beat.code in DAWNS else day
        if beat.code not in DAWNS or index == len(beats) - 1:
            dated.append((beat.code.startswith(TURNING_POINTS), index, day))
    told, named = [], None
    for _turning, index, day in sorted(sorted(dated)[-most:], key=lambda one: one[1]):
        heading = f"{gettext('Day %(number)s') % {'number': day}}: " if day != named else ""
        told.append(heading + _sentence(beats[index], NEWS))
        named = day
    return told


def draft(campaign: Campaign) -> Draft:
    covered = campaign.entries.filter(removed=False).aggregate(last=Max("covers"))["last"] or 0
    notes = public_notes(campaign, after=covered)
    beats = _beats(notes)
    text = ""
    for beat in beats:
        text += "\n\n" if beat.code in NEW_PARAGRAPH else " "
        if beat.code in DAWNS:
            text += "## " + gettext("Day %(number)s") % beat.params + "\n\n"
        text += escape(_sentence(beat))
    days = [beat.params["number"] for beat in beats if beat.code in DAWNS]
    title = gettext("Day %(number)s") % {"number": days[0]} if days else ""
    if len(days) > 1:
        title = gettext("Days %(first)s to %(last)s") % {"first": days[0], "last": days[-1]}
    return Draft(title, text.strip(), notes[-1][0] if notes else None)
