"""The words of adventures, of XP and of the Ryuujin."""

from typing import Any

from django.utils.translation import gettext_lazy as _

WORDS: dict[str, Any] = {
    "colour.green": _("green"),
    "colour.blue": _("blue"),
    "colour.red": _("red"),
    "colour.black": _("black"),
    "gift_kind.artefact": _("artefact"),
    "gift_kind.blessing": _("blessing"),
    "gift_kind.awakening": _("awakening"),
    "ryuujin_figure.life": _("life points"),
    "ryuujin_figure.told": _("adventures told"),
    "xp.line": _("%(reason)s: %(xp)s XP"),
    "xp.road": _("hardest topography, %(topography)s (%(terrain)s, %(weather)s)"),
    "xp.no_road": _("no topography crossed"),
    "xp.blessings": _("blessings used (%(gifts)s)"),
    "xp.no_blessings": _("no blessing used"),
    "xp.monster": _("highest monster defeated, of level %(level)s (%(name)s)"),
    "xp.no_monster": _("no monster defeated"),
    "xp.other": _("from the GM"),
    "ryuujin.described": _("The sheet of the Ryuujin is written: %(who)s."),
    "ryuujin.introduced": _("A %(colour)s Ryuujin watches over the party: %(who)s."),
    "ryuujin.gift_written": "%(who)s · %(kind)s: %(gift)s",
    "ryuujin.gift_dropped": _("%(who)s gives this up: %(gift)s."),
    "ryuujin.picked": _("A blessing for this adventure: %(gift)s."),
    "ryuujin.unpicked": _("No longer picked for this adventure: %(gift)s."),
    "ryuujin.blessed": _("%(who)s gives a blessing: %(gift)s."),
    "ryuujin.awakened": _("%(who)s awakens: %(gift)s."),
    "ryuujin.fed": _("%(who)s has one more tale for its dragon."),
    "ryuujin.grew": _("%(who)s has one more tale for its dragon, and reaches level %(level)s!"),
}
