"""How a terrain or a weather is described in its catalogue. A drawing is named after the standard one that has it."""

from typing import Any

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from campaign.games.ryuutama.wording import terms
from rules.ryuutama.tables import Terrain, Weather

WORDS: dict[str, Any] = {
    **{f"scenery.{key}": terms.WORDS[f"terrain.{key}"] for key in Terrain},
    **{f"sky.{key}": terms.WORDS[f"weather.{key}"] for key in Weather},
    "scenery.sea": _("open water"),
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
