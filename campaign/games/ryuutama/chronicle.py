"""How the diary's drafts tell a journey, and sum up an adventure."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import Any

from django.utils.text import capfirst
from django.utils.translation import gettext, ngettext, ngettext_lazy
from django.utils.translation import gettext_lazy as _

from campaign.core.markdown import escape
from campaign.core.wording import word
from campaign.journal.drafts import Chronicle, Draft, Summary, Told
from rules.ryuutama.state import Table
from rules.ryuutama.story import Tale
from rules.words import Phrase

DAWNS = ("day.travel", "day.halt", "day.town")
NIGHT_FIGHT = "night fight"  # no note has this code: it stands for a fight that begins just after making camp
SENTENCES: dict[str, Any] = {
    "party.joined": ngettext_lazy("%(who)s joined the party.", "%(who)s joined the party.", "count"),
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
    "status.died": _("%(who)s died."),
    NIGHT_FIGHT: _("That night we had to fight %(foes)s."),
    "fight.ambush_set": _("We caught them by surprise."),
    "fight.ambushed": _("They caught us by surprise."),
    "fight.allies_joined": _("Help came: %(foes)s."),
    "fight.recognised": _("%(who)s knew them for what they were: %(foes)s."),
    "foe.subdued": _("%(hero)s knocked out %(who)s."),
    "turn.ruled": "%(text)s",
    "adventure.began": _("So began our adventure: %(title)s."),
    "adventure.scene": _("Then came this: %(title)s."),
    "ryuujin.blessed": _("Someone was watching over us: %(gift)s."),
    "ryuujin.awakened": _("%(who)s came to our rescue: %(gift)s."),
    "spell.cast": _("%(who)s cast a spell: %(spell)s."),
    "skill.played": _("%(who)s played for us, and our hearts lifted."),
    "skill.hunted": _("%(who)s went hunting, and did not come back empty-handed."),
    "skill.hunted_nothing": _("%(who)s went hunting, and caught nothing."),
    "skill.trail_found": _("%(who)s picked up a trail."),
    "work.made": _("%(who)s finished making something: %(item)s."),
    "carry.lifted": _("%(who)s carried %(friend)s."),
    "time.days_passed": _("We let %(time)s go by."),
    "time.season": _("The season turned: it was %(season)s."),
}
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


def _retell(notes: Iterable[Told]) -> Iterator[Told]:
    in_camp = False
    for event, phrase in notes:
        if phrase.code in DAWNS:
            scenery = {"sky": word(phrase.params["weather"], SCENERY), "land": word(phrase.params["terrain"], SCENERY)}
            phrase = Phrase(phrase.code, {**phrase.params, **scenery})
        elif phrase.code == "fight.began" and in_camp:
            phrase = Phrase(NIGHT_FIGHT, phrase.params)
        if phrase.code in CHRONICLE.words:
            in_camp = phrase.code.startswith("camp.")
        yield event, phrase


def _last_adventure(table: Table) -> Summary | None:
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
        scenery = {"land": word(tally.terrain, SCENERY), "sky": word(tally.weather, SCENERY)}
        deeds.append(gettext("Our hardest road ran %(land)s, on a day that dawned %(sky)s.") % scenery)
    if tally.monster:
        deeds.append(gettext("Our toughest foe: %(foe)s.") % {"foe": word(tally.monster)})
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


CHRONICLE = Chronicle(
    sentences=SENTENCES,
    retell=_retell,
    blows=("attack.made", "spell.cast", "ability.used"),
    gathered=("party.joined", "health.boosted", "march.critical", "march.failure"),
    dawns=DAWNS,
    fight_openings=("fight.began", NIGHT_FIGHT),
    new_paragraph=("adventure.began", "adventure.scene", "time.days_passed", "journey.planned"),
    turning_points=("day.", "journey.", "adventure.", NIGHT_FIGHT, "meal.hungry", "meal.thirsty"),
    last_adventure=_last_adventure,
)
