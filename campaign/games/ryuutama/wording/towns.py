"""The words of the shop, of items' qualities and of a town's services."""

from typing import Any

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

WORDS: dict[str, Any] = {
    "quality.cute": _("cute"),
    "quality.beautiful": _("beautiful"),
    "quality.ugly": _("ugly"),
    "quality.smelly": _("smelly"),
    "quality.used": pgettext_lazy("quality", "used"),
    "quality.sturdy": _("sturdy"),
    "quality.broken": _("broken"),
    "quality.cursed": _("cursed"),
    "quality.high": _("high quality"),
    "quality.mythril": _("mythril"),
    "quality.orichalcum": _("orichalcum"),
    "service.meal": _("a meal"),
    "service.inn": _("a night at the inn"),
    "grade.wretched": _("wretched"),
    "grade.poor": _("poor"),
    "grade.plain": _("plain"),
    "grade.good": _("good"),
    "grade.splendid": _("splendid"),
    "value.gold": _("%(amount)s G"),
    "value.mp": _("%(amount)s MP"),
    "value.points": _("HP %(now)s/%(most)s"),
    "value.target": _("vs %(target)s"),
    "reason.cursed": _("cursed: %(item)s"),
    "gold.given": _("%(who)s gives %(amount)s G to %(to)s."),
    "item.used": _("%(who)s uses %(item)s. Target: %(target)s."),
    "item.spoiled": _("%(who)s throws away what has spoiled: %(quantity)s × %(item)s."),
    "carry.lifted": _("%(who)s carries %(friend)s."),
    "carry.put_down": _("%(who)s no longer carries %(friend)s."),
    "meal.delicious": _("A delicious supper for %(who)s: +1 on the next health check."),
    "shop.sold": _("%(who)s sells %(quantity)s × %(item)s for %(paid)s G."),
    "shop.haggled": _("%(who)s moves the price by %(percent)s per cent."),
    "shop.no_deal": _("The shopkeeper does not budge."),
    "town.served": _("%(who)s pays %(cost)s G: %(service)s for %(guests)s."),
    "town.rested": _("%(modifier)s on the next health check."),
    "town.treated": _("%(who)s pays %(cost)s G to have %(patient)s treated."),
    "town.repaired": _("%(who)s pays %(cost)s G for a repair: %(item)s."),
}
