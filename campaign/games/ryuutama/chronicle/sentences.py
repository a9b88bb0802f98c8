"""The chronicler's words for a journey. Some codes are no note's: `days.py` makes them out of several."""

from typing import Any

from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext_lazy

SENTENCES: dict[str, Any] = {
    "party.joined": ngettext_lazy("%(who)s joined the party.", "%(who)s joined the party.", "count"),
    "journey.planned": (
        _("We set our course from %(origin)s to %(destination)s, %(km)s km away."),
        _("From %(origin)s we made for %(destination)s, with %(km)s km ahead of us."),
    ),
    "journey.rerouted": _("We changed our route, and made for %(destination)s."),
    "journey.turned_back": _("We turned back towards %(destination)s."),
    "journey.walked": (
        _("We covered %(km)s km."),
        _("By evening we had %(km)s km behind us."),
        _("It was a march of %(km)s km."),
    ),
    "journey.guided": (
        _("%(who)s kept us on the right path for %(km)s km."),
        _("We made %(km)s km without a wrong turn."),
        _("With %(who)s leading, we put %(km)s km behind us."),
        _("By evening we had walked %(km)s km."),
    ),
    "journey.astray": (
        _("%(who)s lost the way for a while, and we made only %(km)s km."),
        _("A wrong turn held us to %(km)s km."),
        _("The map and the land would not agree, and %(who)s got us no more than %(km)s km."),
        _("We had to retrace our steps, and gained just %(km)s km."),
        _("The path gave out under our feet, so %(km)s km was all that we managed."),
    ),
    "journey.circled": (
        _("%(who)s led us round in circles, and by evening we were no further on."),
        _("We followed %(who)s all day, and came upon our own footprints at dusk."),
    ),
    "journey.stood_still": (_("By evening we were no further on."), _("We gained no ground that day.")),
    "journey.arrived": (
        _("At last we reached %(destination)s."),
        _("And there, at the end of the road, was %(destination)s."),
    ),
    "day.travel": (
        _("The day dawned %(sky)s, and our road ran %(land)s."),
        _("Morning came %(sky)s, and we set off %(land)s."),
        _("Our way now led %(land)s, on a day that began %(sky)s."),
    ),
    "day.same_land": (
        _("Morning came %(sky)s."),
        _("The day began %(sky)s, and we kept on %(land)s."),
        _("Day broke %(sky)s."),
    ),
    "day.same_sky": (
        _("The weather held, and the road took us %(land)s."),
        _("Under the same sky, we went on %(land)s."),
    ),
    "day.same": (
        _("We went on %(land)s, in the same weather."),
        _("Neither the sky nor the road had changed."),
        _("We shouldered our packs again."),
    ),
    "day.halt": (
        _("The day dawned %(sky)s, and we stayed in camp."),
        _("Morning came %(sky)s, and we let our feet rest."),
    ),
    "day.town": (_("The day dawned %(sky)s, and we spent it in town."), _("Morning came %(sky)s over the rooftops.")),
    "days.travel": (
        _("For %(days)s days our road ran %(land)s, and we covered %(km)s km without incident."),
        _("%(days)s quiet days took us %(km)s km %(land)s."),
        _("We did little but walk for %(days)s days, and so made %(km)s km %(land)s."),
    ),
    "days.astray": (
        _("For %(days)s days we went %(land)s, and what with wrong turns we covered only %(km)s km."),
        _("It took us %(days)s days to make %(km)s km %(land)s, for the way was not always clear."),
        _("%(days)s days went by in losing the path and finding it again, %(km)s km %(land)s in all."),
    ),
    "days.halt": (
        _("We stayed in camp for %(days)s days, and nothing disturbed us."),
        _("For %(days)s days the tents stayed where they were."),
    ),
    "days.town": (_("We spent %(days)s quiet days in town."), _("%(days)s days slipped by in town.")),
    "health.sleepless": (
        ngettext_lazy("%(who)s had hardly slept a wink.", "%(who)s had hardly slept a wink.", "count"),
        ngettext_lazy("The night had brought %(who)s no rest.", "The night had brought %(who)s no rest.", "count"),
    ),
    "health.boosted": (
        ngettext_lazy("%(who)s woke in fine form.", "%(who)s woke in fine form.", "count"),
        ngettext_lazy("%(who)s got up whistling.", "%(who)s got up whistling.", "count"),
        ngettext_lazy(
            "%(who)s could hardly wait to start the day.", "%(who)s could hardly wait to start the day.", "count"
        ),
    ),
    "ailing.injured": (
        ngettext_lazy("%(who)s got hurt.", "%(who)s got hurt.", "count"),
        ngettext_lazy("%(who)s had a wound to nurse.", "%(who)s had a wound to nurse.", "count"),
    ),
    "ailing.poisoned": ngettext_lazy(
        "Poison got into the blood of %(who)s.", "Poison got into the blood of %(who)s.", "count"
    ),
    "ailing.sick": (
        ngettext_lazy("%(who)s fell ill.", "%(who)s fell ill.", "count"),
        ngettext_lazy("A fever took hold of %(who)s.", "A fever took hold of %(who)s.", "count"),
    ),
    "ailing.tired": (
        ngettext_lazy("Weariness caught up with %(who)s.", "Weariness caught up with %(who)s.", "count"),
        ngettext_lazy("%(who)s could barely keep awake.", "%(who)s could barely keep awake.", "count"),
    ),
    "ailing.dazed": (
        ngettext_lazy("The world began to spin for %(who)s.", "The world began to spin for %(who)s.", "count"),
        ngettext_lazy("%(who)s could not think straight.", "%(who)s could not think straight.", "count"),
    ),
    "condition.own": _("Something came over %(who)s: %(condition)s."),
    "ailing.shocked": ngettext_lazy("%(who)s had a bad shock.", "%(who)s had a bad shock.", "count"),
    "condition.cured": (
        ngettext_lazy("%(who)s felt well again.", "%(who)s felt well again.", "count"),
        ngettext_lazy("The colour came back to %(who)s.", "The colour came back to %(who)s.", "count"),
    ),
    "march.critical": (
        ngettext_lazy("%(who)s walked as if on air.", "%(who)s walked as if on air.", "count"),
        ngettext_lazy("There was no keeping up with %(who)s.", "There was no keeping up with %(who)s.", "count"),
    ),
    "march.failure": (
        ngettext_lazy("The march was hard on %(who)s.", "The march was hard on %(who)s.", "count"),
        ngettext_lazy("%(who)s lagged behind, footsore.", "%(who)s lagged behind, footsore.", "count"),
        ngettext_lazy("The going took its toll on %(who)s.", "The going took its toll on %(who)s.", "count"),
        ngettext_lazy(
            "%(who)s had to stop for breath more than once.", "%(who)s had to stop for breath more than once.", "count"
        ),
    ),
    "march.hard": (
        _("The march wore us all out."),
        _("Not one of us found the going easy."),
        _("Our packs had never felt heavier."),
    ),
    "march.fumble": (_("%(who)s barely made it through the march."), _("The road all but finished %(who)s.")),
    "direction.success": _("%(who)s kept us on the right path."),
    "direction.failure": _("%(who)s lost the way for a while."),
    "direction.fumble": _("%(who)s led us round in circles."),
    "direction.known": _("We knew the road well."),
    "forage.found": (
        _("%(who)s went looking for %(supply)s, and found some."),
        _("%(who)s came back with %(supply)s."),
    ),
    "forage.nothing": (
        _("%(who)s went looking for %(supply)s, and came back empty-handed."),
        _("%(who)s searched in vain for %(supply)s."),
    ),
    "meal.hungry": (
        ngettext_lazy("%(who)s went to bed hungry.", "%(who)s went to bed hungry.", "count"),
        ngettext_lazy("There was no supper for %(who)s.", "There was no supper for %(who)s.", "count"),
    ),
    "meal.thirsty": (_("There was no water for %(who)s."), _("The water ran out before it reached %(who)s.")),
    "meal.short": (
        _("Our stores still fell short."),
        _("Once more there was not enough to go round."),
        _("We talked of little but food and drink."),
    ),
    "camp.critical": (
        _("%(who)s found the perfect place to camp."),
        _("Thanks to %(who)s, we slept better than at any inn."),
    ),
    "camp.success": (
        _("%(who)s made a good camp."),
        _("We slept soundly."),
        _("%(who)s found us a sheltered spot for the night."),
    ),
    "camp.failure": (
        _("The camp that %(who)s made gave us little rest."),
        _("We spent the night on stones and roots."),
        _("Sleep came late, and did not stay."),
    ),
    "camp.fumble": (
        _("The camp that %(who)s made was a disaster."),
        _("The less said of where %(who)s had us sleep, the better."),
    ),
    "camp.indoors": (_("We slept under a roof."), _("That night we had real beds.")),
    "camp.nobody": _("We slept where we had fallen."),
    "item.broke": _("%(who)s’s %(item)s gave out."),
    "status.died": ngettext_lazy("That is where %(who)s died.", "That is where %(who)s died.", "count"),
    "fight.at_night": (
        _("That night we had to fight %(foes)s."),
        _("We had hardly lain down when we heard %(foes)s in the dark."),
        _("After dark we had a visit from %(foes)s."),
    ),
    "fight.ambush_set": _("Surprise was on our side."),
    "fight.ambushed": _("We were caught off guard."),
    "fight.allies_joined": _("We had help from %(foes)s."),
    "fight.recognised": _("%(who)s saw that we were dealing with %(foes)s."),
    "foe.subdued": (_("%(hero)s knocked out %(who)s."), _("%(hero)s laid %(who)s out cold.")),
    "ryuujin.blessed": _("Someone was watching over us: %(gift)s."),
    "ryuujin.awakened": _("%(who)s came to our rescue: %(gift)s."),
    "spell.cast": (_("%(who)s cast “%(spell)s”."), _("%(who)s called on the spell “%(spell)s”.")),
    "skill.played": (_("%(who)s played for us, and our hearts lifted."), _("%(who)s struck up a tune.")),
    "skill.hunted": (
        _("%(who)s went hunting, and did not come back empty-handed."),
        _("%(who)s brought back game for the pot."),
    ),
    "skill.hunted_nothing": (_("%(who)s went hunting, and caught nothing."), _("The game kept well clear of %(who)s.")),
    "skill.trail_found": _("%(who)s picked up a trail."),
    "skill.trail_worth": _("%(who)s picked up a trail."),
    "skill.used": _("%(who)s put a skill to good use: %(skill)s."),
    "skill.used_on": _("%(who)s put a skill to good use: %(skill)s."),
    "work.made": _("%(who)s finished making %(item)s."),
    "carry.lifted": _("%(who)s carried %(friend)s."),
    "time.days_passed": _("We let %(time)s go by."),
    "time.season": _("The season turned: it was %(season)s."),
}
