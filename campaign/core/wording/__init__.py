"""Turning the rules' codes into the reader's language. The result is plain text, which templates escape."""

from collections.abc import Mapping
from enum import StrEnum
from typing import Any

from django.utils.text import capfirst
from django.utils.translation import gettext as _

from campaign.core.wording import fight, journey, monsters, refusals, sheet, terms
from rules.words import Phrase, term

WORDS: dict[str, Any] = terms.WORDS | sheet.WORDS | journey.WORDS | fight.WORDS | monsters.WORDS | refusals.WORDS


def word(value: Any, words: Mapping[str, Any] = WORDS) -> str:
    if isinstance(value, StrEnum):
        value = term(value)
    if isinstance(value, Phrase):
        params = {name: param if name == "count" else word(param) for name, param in value.params.items()}
        return str(words[value.code] % params)
    if isinstance(value, tuple | list):
        *others, last = [word(part) for part in value] or [""]
        return _("%(others)s and %(last)s") % {"others": ", ".join(others), "last": last} if others else last
    if isinstance(value, int):
        return str(value).replace("-", "−")
    return "" if value is None else str(value)


def label(value: Any) -> str:
    """Worded to stand alone. What a user typed is left as they typed it."""
    return value if type(value) is str else capfirst(word(value))
