"""What was typed, as patterns that are blind to accents and letter case.

Each letter becomes the class of all its forms, in a syntax that Python, SQLite and PostgreSQL read alike. So the
database needs no collation or extension, there is no index to fall out of step, and the same pattern marks the hit.
"""

import re
import unicodedata
from collections import defaultdict
from dataclasses import dataclass
from functools import cache

from django.db.models import Q

from rules.words import fold

MAX_TERMS = 8
EXCERPT = 220
LEAD = 60
ALPHABETS_END = 0x2000  # Latin, Greek and Cyrillic, with their extensions
ACCENTS = "[\u0300-\u036f]*"  # typed apart from their letter
APOSTROPHES = "'\u2019"
TERM = re.compile(r'["“«]([^"“”«»]+)["”»]|([^\s"“”«»]+)')
Excerpt = list[tuple[str, bool]]


@cache
def _forms() -> dict[str, str]:
    forms: dict[str, str] = defaultdict(str)
    for letter in filter(str.isalpha, map(chr, range(ALPHABETS_END))):
        forms[fold(letter)] += letter
    return dict(forms)


def _pattern(term: str) -> str:
    def one(character: str) -> str:
        if character == " ":
            return r"[\s*_]+"
        if character in APOSTROPHES:
            return f"[{APOSTROPHES}]"
        if forms := _forms().get(fold(character)):
            return f"[{forms}]{ACCENTS}"
        return re.escape(character)

    return "".join(map(one, term))


def _term(typed: str) -> str:
    """A term's pattern. Its spaces are collapsed and trimmed, since adjacent ones would make matching very slow."""
    letters = "".join(character for character in typed if fold(character))
    return re.sub(r"[\s*_]*\s[\s*_]*", " ", letters).strip(".,;:¿?¡!()[]{}*_ ")


@dataclass(frozen=True)
class Query:
    """Every term must be found, in any order. A term is a word or part of one, or a phrase in quotes."""

    patterns: tuple[re.Pattern[str], ...]

    @classmethod
    def of(cls, typed: str) -> "Query":
        found = TERM.findall(unicodedata.normalize("NFC", typed))
        terms = [_term(phrase or word) for phrase, word in found]
        # A single Latin letter is in every text. The longest term goes first, as the likeliest to rule a text out.
        useful = [term for term in dict.fromkeys(terms) if len(fold(term)) > 1 or not fold(term).isascii()]
        return cls(tuple(re.compile(_pattern(term)) for term in sorted(useful, key=len, reverse=True)[:MAX_TERMS]))

    def within(self, *columns: str) -> Q:
        """Rows that have each term in one of these columns."""
        return Q(*(Q(*((f"{c}__regex", term.pattern) for c in columns), _connector=Q.OR) for term in self.patterns))

    def matches(self, *texts: str) -> bool:
        return all(any(term.search(text) for text in texts) for term in self.patterns)

    def marked(self, text: str) -> Excerpt:
        """The text in pieces, each with whether it is a hit."""
        pieces = re.split(f"({'|'.join(term.pattern for term in self.patterns)})", text)
        return [(piece, bool(index % 2)) for index, piece in enumerate(pieces) if piece]

    def _first(self, text: str) -> re.Match[str] | None:
        return next(filter(None, (term.search(text) for term in self.patterns)), None)

    def excerpt(self, text: str) -> Excerpt:
        """The words around the first hit of the longest term that is there."""
        at = hit.start() if (hit := self._first(text)) else 0
        start = 0 if at <= LEAD else text.find(" ", at - LEAD, at) + 1 or at - LEAD
        end = start + EXCERPT
        if end < len(text):
            end = max(text.rfind(" ", end - 30, end), 0) or end
        return self.marked(("…" if start else "") + text[start:end] + ("…" if end < len(text) else ""))

    def first_word(self, text: str) -> str:
        """The excerpt's hit as whole words, which is what a browser can scroll to."""
        if not (hit := self._first(text)):
            return ""
        before = re.findall(r"\w*$", text[max(hit.start() - 30, 0) : hit.start()])[0]
        return str(before + hit[0] + re.findall(r"^\w*", text[hit.end() : hit.end() + 30])[0])
