"""How a terrain or a weather is described in its catalogue. A drawing is named after the standard one that has it."""

from typing import Any

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

WORDS: dict[str, Any] = {
    "scenery.grassland": _("grassland"),
    "scenery.wasteland": _("wasteland"),
    "scenery.woods": _("woods"),
    "scenery.hills": _("hills"),
    "scenery.rocky": _("rocky ground"),
    "scenery.deep_forest": _("deep forest"),
    "scenery.swamp": _("swamp"),
    "scenery.mountain": _("mountain"),
    "scenery.desert": _("desert"),
    "scenery.jungle": _("jungle"),
    "scenery.alpine": _("alpine"),
    "scenery.sea": _("open water"),
    "sky.clear": _("clear"),
    "sky.cloudy": _("cloudy"),
    "sky.rain": _("drizzle"),
    "sky.wind": _("wind"),
    "sky.mist": _("mist"),
    "sky.hot": _("heat"),
    "sky.cold": _("cold"),
    "sky.hard_rain": _("hard rain"),
    "sky.snow": _("snow"),
    "sky.fog": _("fog"),
    "sky.dark": _("darkness"),
    "sky.storm": _("storm"),
    "sky.blizzard": _("blizzard"),
    "speed.triple": _("triple speed"),
    "speed.double": _("double speed"),
    "speed.brisk": _("one and a half times the speed"),
    "speed.full": _("full speed"),
    "speed.two_thirds": _("two thirds of the speed"),
    "speed.half": _("half speed"),
    "speed.third": _("a third of the speed"),
    "speed.quarter": _("a quarter of the speed"),
    "hue.ash": pgettext_lazy("colour", "ash grey"),
    "hue.snow": pgettext_lazy("colour", "snow white"),
    "hue.sand": pgettext_lazy("colour", "sand yellow"),
    "hue.rust": pgettext_lazy("colour", "rust red"),
    "hue.heather": pgettext_lazy("colour", "heather purple"),
    "hue.moss": pgettext_lazy("colour", "moss green"),
    "hue.water": pgettext_lazy("colour", "water blue"),
}
