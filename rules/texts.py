"""Tidying text that was typed, or that comes from a file."""

import re
import unicodedata

from rules.words import fold

# Control characters, halves of surrogate pairs, and marks that have no width. No database takes the first two.
UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\u200b\ufeff]")


def storable(text: str) -> str:
    """The text with Unix line ends, composed accents (NFC), and no control or zero-width characters."""
    return unicodedata.normalize("NFC", UNPRINTABLE.sub("", re.sub("\r{0,2}\n|[\r\x0b]", "\n", text)))


def one_line(text: str) -> str:
    return " ".join(text.split())


def key(name: str) -> str:
    """A name reduced to lower-case letters and digits, so that `lightBlade`, `light_blade` and `Light blade` match."""
    return re.sub(r"[\W_]", "", fold(name))


def excerpt(text: str, most: int = 40) -> str:
    line = one_line(text[: most * 10])
    return line if len(line) <= most else f"{line[: most - 1]}…"
