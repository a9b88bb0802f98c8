"""Chances as the reader's language writes them."""

from fractions import Fraction

from django.utils.translation import gettext as _


def with_sign(figure: object) -> str:
    return _("%(figure)s%%") % {"figure": figure}


def percent(chance: Fraction) -> str:
    """A chance as a whole percentage. It reads 0 or 100 only if exact, and otherwise "<1" or ">99"."""
    whole = int(chance * 100 + Fraction(1, 2))
    return with_sign("<1" if whole == 0 < chance else ">99" if whole == 100 and chance < 1 else whole)
