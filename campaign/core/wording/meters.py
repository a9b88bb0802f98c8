"""The words of the meters that a GM names."""

from typing import Any

from django.utils.translation import gettext_lazy as _

WORDS: dict[str, Any] = {
    "meter_kind.track": _("starts empty and fills, like wounds"),
    "meter_kind.pool": _("starts full and is spent, like mana"),
    "meter_kind.figure": _("a plain figure, like money"),
    "meter.short": _("That costs %(cost)s of %(meter)s, which is more than %(who)s can spend."),
    "meter.gone": _("That meter is no longer in use."),
}
