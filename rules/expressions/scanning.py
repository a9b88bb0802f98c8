"""Going through typed text, and pointing at a mistake in it."""

import re
import unicodedata
from functools import lru_cache

from rules.words import Param, Refused, fold

# Full-width characters, as Japanese keyboards type them, and the signs of word processors.
PLAIN = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)} | str.maketrans(
    {"−": "-", "–": "-", "ー": "-", "×": "*", "÷": "/", "≥": ">=", "≤": "<="}
)
POINTER = "▸"
CONTEXT = 20  # letters shown on each side of a mistake


def tidied(typed: str) -> str:
    return " ".join(unicodedata.normalize("NFC", typed).translate(PLAIN).split())


@lru_cache(maxsize=1_024)
def _folded_letter(letter: str) -> str:
    plain = fold(letter)
    return plain if len(plain) == 1 and not letter.isnumeric() else letter


def folded(text: str) -> str:
    """Without case or accents, and letter for letter, so that a place in one is the same place in the other."""
    return "".join(map(_folded_letter, text))


class Scanner:
    def __init__(self, typed: str) -> None:
        self.typed = tidied(typed)
        self.text = folded(self.typed)
        self.at = 0

    def sees(self, pattern: str) -> re.Match[str] | None:
        return re.compile(pattern).match(self.text, self.at)

    def take(self, pattern: str) -> re.Match[str] | None:
        if found := self.sees(pattern):
            self.at = found.end()
        return found

    def mistake(self, code: str, at: int | None = None, **params: Param) -> Refused:
        at = self.at if at is None else at
        at += self.text[at : at + 1] == " "
        before, after = self.typed[:at], self.typed[at:]
        place = "…" * (len(before) > CONTEXT) + before[-CONTEXT:] + POINTER + after[:CONTEXT]
        return Refused(code, about="", place=place + "…" * (len(after) > CONTEXT), **params)
