"""Words for dice and formulas. `place` is what was typed, with a pointer at the mistake."""

from typing import Any

from django.utils.translation import gettext_lazy as _

WORDS: dict[str, Any] = {
    "expression.unexpected": _("This cannot be read from the ▸ on: %(place)s"),
    "expression.missing": _("Dice such as 2d6, or a number, should go at the ▸: %(place)s"),
    "expression.unclosed": _("The bracket at the ▸ is never closed: %(place)s"),
    "expression.one_value": _("Only min and max take a list. Write decimals with a point: %(place)s"),
    "expression.whole": _("A whole number should go at the ▸: %(place)s"),
    "expression.suffix": _("What follows the ▸ does not fit these dice: %(place)s"),
    "expression.none_kept": _("That would leave no dice: %(place)s"),
    "expression.name": _("“%(name)s” is not on the sheet, which has %(names)s: %(place)s"),
    "expression.no_names": _("“%(name)s” is not a die or a number. To use a sheet's names, roll from it: %(place)s"),
    "expression.dice_limits": _("Roll 1 to %(dice)s dice of 2 to %(sides)s sides."),
    "expression.endless": _("Those dice repeat too often. At most 9 faces in 10 may, for about %(most)s dice in all."),
    "expression.zero": _("That could divide by zero."),
    "expression.too_large": _("That could give a number above %(most)s, which is the limit."),
    "expression.too_long": _("A roll can have %(most)s characters at most."),
    "expression.too_deep": _("Brackets can go %(most)s deep at most."),
    "expression.has_dice": _("This formula cannot have dice."),
    "expression.unbounded": _("Exploding dice have no highest total, so their odds are not shown."),
    "expression.too_costly": _("There are too many ways to count, so the odds are not shown."),
    "expression.fudge": _("%(purpose)s (on a Fudge die, type 1 for −, 2 for blank and 3 for +)"),
    "expression.at_least": _("%(sum)s (at least %(least)s)"),
    "expression.left_out": _("%(sum)s (dropped: %(dice)s)"),
    "die.fudge": "dF",
    "die.named": "%(name)s",
    "die_mark.dropped": _("dropped"),
    "die_mark.rerolled": _("rerolled"),
    "die_mark.exploded": _("explodes"),
    "die_mark.success": _("counts"),
    "die_mark.failure": _("subtracts"),
    "favourite.saved": _("%(who)s saves the roll %(name)s: %(dice)s"),
    "favourite.removed": _("%(who)s removes the roll %(name)s: %(dice)s"),
    "favourite.gone": _("That roll is no longer on the sheet."),
    "favourite.too_many": _("A sheet keeps %(most)s favourite rolls at most. Remove one first."),
}
