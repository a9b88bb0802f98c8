"""The names of things that a `[[link]]` can lead to: pages and random tables."""

import re
from collections.abc import Collection
from itertools import count

from django import forms
from django.utils.translation import gettext

from rules.texts import one_line
from rules.words import name_key


def linkable(name: str) -> str:
    """The name on one line. Raises `ValidationError` if it has a character that would break a link."""
    if re.search(r"[\[\]{}|\\`]", name):
        raise forms.ValidationError(gettext("A name cannot hold any of these: %(marks)s") % {"marks": "[ ] { } | \\ `"})
    return one_line(name)


def numbered(name: str, taken: Collection[str], max_length: int) -> str:
    """The first of "Odo (2)", "Odo (3)"… whose `name_key` is not taken."""
    names = (f"{name[: max_length - 8]} ({number})" for number in count(2))
    return next(one for one in names if name_key(one) not in taken)
