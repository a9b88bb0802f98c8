"""Turning the rules' codes into the reader's language. The result is plain text, which templates escape."""

import re
from collections.abc import Mapping
from enum import StrEnum
from functools import cache
from typing import Any

from django.conf import settings
from django.utils import translation
from django.utils.functional import lazy
from django.utils.text import capfirst
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from campaign.core import lists
from campaign.core.games import installed_games
from campaign.core.wording import (
    adventures,
    calendar,
    common,
    effects,
    expressions,
    meters,
    play_by_post,
    random_tables,
    refusals,
    spoils,
)
from rules.words import JOINED, OWN, Phrase, fold, term

SHARED_WORDS: dict[str, Any] = (
    adventures.WORDS
    | calendar.WORDS
    | common.WORDS
    | effects.WORDS
    | expressions.WORDS
    | meters.WORDS
    | play_by_post.WORDS
    | random_tables.WORDS
    | refusals.WORDS
    | spoils.WORDS
)


@cache
def all_words() -> dict[str, Any]:
    """The shared words and every game's own, by code. No code has words in two places."""
    return SHARED_WORDS | {code: words for game in installed_games().values() for code, words in game.words.items()}


def word(value: Any, words: Mapping[str, Any] | None = None) -> str:
    """`words` replaces the usual words of this phrase's code, though not those of its parameters."""
    if isinstance(value, StrEnum):
        value = term(value)
    if isinstance(value, Phrase):
        names = lists.active().names
        if names and (name := names.get(value.params.get("key") if value.code == OWN else value.code)):
            return name
        if value.code == JOINED and isinstance(parts := value.params["parts"], tuple):
            return "".join(map(word, parts))
        params = {name: param if name == "count" else word(param) for name, param in value.params.items()}
        return str((words or all_words())[value.code] % params)
    if isinstance(value, tuple | list):
        return _listed([word(part) for part in value])
    if isinstance(value, int):
        return str(value).replace("-", "−")
    return "" if value is None else lists.in_readers_language(str(value))


def lazy_word(code: str) -> Any:
    """For a label in a class's body, which runs before the games are loaded and the reader's language is known."""
    return lazy(word, str)(Phrase(code))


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
    return word(value) if type(value) is str else capfirst(word(value))
