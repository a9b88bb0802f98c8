"""A terrain or a weather as part of a sentence."""

from typing import Any

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.core import lists
from campaign.core.wording import word
from campaign.journal.drafts.grammar.nouns import lower_first
from rules.words import Phrase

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


def _is_standard(name: Phrase) -> bool:
    return name.code in SCENERY and name.code not in lists.active().names


def across(terrain: Phrase) -> str:
    if _is_standard(terrain):
        return word(terrain, SCENERY)
    return gettext("across %(terrain)s") % {"terrain": word(terrain)}


def under(weather: Phrase) -> str:
    if _is_standard(weather):
        return word(weather, SCENERY)
    return gettext("with %(weather)s") % {"weather": lower_first(word(weather))}
