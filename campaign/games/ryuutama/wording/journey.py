"""Notes about the road, the day and the provisions."""

from typing import Any

from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext_lazy

WORDS: dict[str, Any] = {
    "starter.weather_in.spring": _("Weather in spring"),
    "starter.weather_in.summer": _("Weather in summer"),
    "starter.weather_in.autumn": _("Weather in autumn"),
    "starter.weather_in.winter": _("Weather in winter"),
    "refused.no_weather": _("dawn needs each row to name a weather, from among %(names)s."),
    "refused.nothing_lives_here": _("Nothing in the bestiary has this habitat: %(terrain)s."),
    "encounter.here": _("An encounter here"),
    "encounter.drawn": _("An encounter · %(terrain)s, %(season)s"),
    "encounter.unseasonal": _("An encounter · %(terrain)s, where nothing is in season in %(season)s"),
    "encounter.found": "%(foes)s",
    "journey.planned": _("A journey from %(origin)s to %(destination)s: %(km)s km."),
    "journey.rerouted": _("The route changes: %(km)s km to %(destination)s."),
    "journey.turned_back": _("The party turns back: %(km)s km to %(destination)s."),
    "journey.moved": _("Kilometres to go: %(before)s → %(after)s"),
    "journey.walked": _("The party covers %(km)s km, with %(left)s km to go."),
    "journey.stood_still": _("The party gets no further: still %(left)s km to go."),
    "journey.arrived": _("The party reaches %(destination)s!"),
    "stale.way": _("That way has changed, or the party has moved. Look at the map again."),
    "refused.journey_under_way": _("The party is on a journey. Change its course, or the kilometres to go."),
    "ask.journey_lost": _(
        "This replaces the journey to %(destination)s, whose route and progress will be lost: "
        "%(walked)s km walked, and %(left)s km to go."
    ),
    "day.travel": _("Day %(number)s dawns: %(terrain)s, %(weather)s. Topography %(topography)s."),
    "day.halt": _("Day %(number)s dawns, to be spent in camp: %(terrain)s, %(weather)s. Topography %(topography)s."),
    "day.town": _("Day %(number)s dawns in town: %(weather)s."),
    "day.skipped": _("No more rolls for this step today: %(step)s."),
    "day.amended": _("Today · %(what)s: %(value)s"),
    "reason.specialty": _("specialty: %(place)s"),
    "reason.riding": _("riding"),
    "reason.no_shelter": _("no shelter for everyone"),
    "march.critical": _("%(who)s strides along: +1 health until dawn."),
    "march.failure": _("The march costs %(who)s half their HP."),
    "march.fumble": _("The march leaves %(who)s a quarter of their HP."),
    "direction.success": _("%(who)s finds the way."),
    "direction.failure": _("%(who)s loses the way: half the day's distance."),
    "direction.fumble": _("%(who)s leads the party in circles: no distance today."),
    "direction.known": _("The road is known, and needs no direction check."),
    "direction.nobody": _("Nobody is left standing: no distance today."),
    "forage.found": _("%(who)s finds %(quantity)s × %(supply)s."),
    "forage.nothing": _("%(who)s looks for %(supply)s and finds none."),
    "forage.slows": _("Foraging halves the day's distance."),
    "provisions.filled": _("Every skin and barrel is filled: +%(count)s water."),
    "provisions.left_behind": _("There is no room for %(quantity)s × %(supply)s, which is left behind."),
    "meal.provided": _("Meals are provided, and no rations are used."),
    "meal.used": _("%(supply)s: %(used)s used, %(left)s left."),
    "meal.returned": _("Back in the stores, since supper did not need it: %(quantity)s × %(supply)s."),
    "plan.short_of_points": _(
        "%(who)s has too few fumble points for this (%(held)s of %(wanted)s). "
        "A roll that finds none left is made without one."
    ),
    "meal.hungry": ngettext_lazy("%(who)s goes without food.", "%(who)s go without food.", "count"),
    "meal.thirsty": ngettext_lazy("%(who)s goes without water.", "%(who)s go without water.", "count"),
    "camp.critical": _("A perfect camp: at dawn, full HP and MP and +1 on the health check."),
    "camp.success": _("A good camp: at dawn, double HP and full MP."),
    "camp.failure": _("A poor camp: at dawn, +2 HP and +2 MP."),
    "camp.fumble": _("A dreadful camp: no recovery, and −1 on the health check."),
    "camp.indoors": _("A night indoors: at dawn, double HP and full MP."),
    "camp.nobody": _("Nobody can make camp: at dawn, +2 HP and +2 MP."),
}
