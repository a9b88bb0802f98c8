"""Skills as people type them: `Climb 6`, one a line or several, with or without commas."""

import re
from collections.abc import Iterator
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.core.forms import LongText, lazy_label
from rules.words import fold, name_key, say

MAX_SKILLS = 100
MAX_LENGTH = 20_000
SKILL = re.compile(r"(.{1,40}?)[\s:=]+([-+]?[0-9]{1,2})\.?")
# The lookahead leaves alone what is inside brackets, as in "Lore (age 3, myths) 4".
COMMA = re.compile(r"(?<=[0-9]) ?[,;](?![^()]{0,40}\))")
VALUE_THEN_NAME = re.compile(r"[ :=]([-+]?[0-9]{1,2})\.?(?: (?:[-/|·]|and|y|e))? (?=[^\W\d])(?![^()]{0,40}\))")
BULLET = re.compile(r"^[-*•] ")
VALUE_SET_OFF = re.compile(r"(?: ?\(([-+]?[0-9]{1,2})\)| [-–—] ([-+]?[0-9]{1,2})\b)(?! [-+]?[0-9])")
# A number that follows one of these words belongs to the name, as in "Armas a 2 manos 6".
LINKING_WORDS = frozenset({"a", "con", "de", "del", "en", "at", "in", "of", "on", "with"})


def _split(part: str) -> Iterator[str]:
    """Split a line after each skill's value. If its last value has a colon before it, only such values count."""
    marked, start = bool(re.search(r"[:=] ?[-+]?[0-9]{1,2}\.?$", part)), 0
    for value in VALUE_THEN_NAME.finditer(part):
        name = part[start : value.start(1)].strip()
        linked = fold(name.rpartition(" ")[2]) in LINKING_WORDS
        if name.endswith((":", "=")) or (name and not marked and not linked):
            yield part[start : value.end(1)]
            start = value.end()
    yield part[start:]


def _tidy(line: str) -> str:
    """`- Climb (6)` and `Climb - 6` become `Climb 6`. With a colon before the value, all the rest is the name."""
    line = BULLET.sub("", " ".join(line.split()))
    return line if re.search("[:=]", line) else VALUE_SET_OFF.sub(r" \1\2", line)


def _entries(typed: str) -> list[str]:
    lines = map(_tidy, typed.replace("−", "-").split("\n"))
    return [entry for line in lines for part in COMMA.split(line) for entry in _split(part.strip()) if entry]


class Skills(LongText):
    """A text field that is cleaned to a dict of skills' names and values."""

    def __init__(self, *, separator: str = "\n", label: Any = None, **options: Any) -> None:
        super().__init__(label=label or _("Skills"), max_length=MAX_LENGTH, required=False, **options)
        self.separator = separator

    def prepare_value(self, value: Any) -> Any:
        """A name with a digit in it gets a colon, so that it reads back as one skill."""
        if not isinstance(value, dict):
            return value
        return self.separator.join(f"{name}{':' * bool(re.search('[0-9]', name))} {n}" for name, n in value.items())

    def clean(self, value: Any) -> dict[str, int]:
        entries = _entries(super().clean(value))
        if len(entries) > MAX_SKILLS:
            raise forms.ValidationError(lazy_label(say("refused.too_many", most=MAX_SKILLS)))
        skills: dict[str, int] = {}
        for entry in entries:
            if (found := SKILL.fullmatch(entry)) is None:
                problem = gettext("“%(part)s” is not a skill. Write a short name and its value, as in “Climb 6”.")
                raise forms.ValidationError(problem % {"part": entry[:60]})
            if name_key(found[1]) in map(name_key, skills):
                raise forms.ValidationError(gettext("“%(name)s” is there twice.") % {"name": found[1]})
            skills[found[1]] = int(found[2])
        return skills
