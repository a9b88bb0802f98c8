"""Turning the rules' codes into the reader's language. The result is plain text, which templates escape."""

import re
from collections.abc import Mapping
from enum import StrEnum
from typing import Any

from django.conf import settings
from django.utils import translation
from django.utils.text import capfirst
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from campaign.core.wording import (
    dodecaedro,
    fight,
    foundry,
    house,
    journey,
    magic,
    monsters,
    pace,
    persona,
    refusals,
    shadows,
    sheet,
    skills,
    starters,
    story,
    terms,
    towns,
)
from rules.words import Phrase, fold, term

_RYUUTAMA = (terms, sheet, journey, fight, magic, skills, towns, story, house, monsters, starters, refusals, foundry)
# The games share one set of codes, and a later game uses an earlier one's wherever its words fit.
SUBJECTS = (*_RYUUTAMA, persona, shadows, dodecaedro, pace)
WORDS: dict[str, Any] = {code: words for subject in SUBJECTS for code, words in subject.WORDS.items()}


def word(value: Any, words: Mapping[str, Any] = WORDS) -> str:
    if isinstance(value, StrEnum):
        value = term(value)
    if isinstance(value, Phrase):
        params = {name: param if name == "count" else word(param) for name, param in value.params.items()}
        return str(words[value.code] % params)
    if isinstance(value, tuple | list):
        return _listed([word(part) for part in value])
    if isinstance(value, int):
        return str(value).replace("-", "−")
    return "" if value is None else str(value)


def _listed(parts: list[str]) -> str:
    if len(parts) < 2:
        return "".join(parts)
    listed = _("%(others)s and %(last)s")
    if re.match("h?i(?![aeo])", fold(parts[-1])):  # Spanish has "Teo y Ana", but "Teo e Iria"
        listed = pgettext("before the sound i", "%(others)s and %(last)s")
    return listed % {"others": ", ".join(parts[:-1]), "last": parts[-1]}


def wordings(value: Any) -> set[str]:
    """In every language, for recognising what someone types."""
    found = set()
    for language, _name in settings.LANGUAGES:
        with translation.override(language):
            found.add(word(value))
    return found


def label(value: Any) -> str:
    """Worded to stand alone. What a user typed is left as they typed it."""
    return value if type(value) is str else capfirst(word(value))
