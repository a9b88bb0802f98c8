"""Chances as the reader's language writes them."""

from fractions import Fraction

from django.utils.translation import gettext as _


def with_sign(figure: object) -> str:
    return _("%(figure)s%%") % {"figure": figure}


def percent(chance: Fraction) -> str:
    """Only what is certain or impossible reads 100 or 0."""
    whole = int(chance * 100 + Fraction(1, 2))
    return with_sign("<1" if whole == 0 < chance else ">99" if whole == 100 and chance < 1 else whole)
