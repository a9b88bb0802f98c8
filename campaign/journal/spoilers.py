"""Finding `||spoilers||` in a text. Anyone may uncover one, so it is a courtesy and never a secret."""

import re
from collections.abc import Callable

from django.utils.translation import gettext as _

from campaign.journal.syntax import LINK

BARS = "||"
ESCAPED = re.compile(r"\\.")
TABLE_RULE = re.compile(r"(?=.*\|)(?=.*-)[-:|> \t\r]+")
# In a table, two bars are an empty cell unless they hug some words and stand apart from the bars around them.
IN_A_CELL = re.compile(r"((?<=\s)\|\|(?=\S)[^|]+(?<=\S)\|\|(?![|\w]))|\|")


def _blanked(match: re.Match[str]) -> str:
    return "x" * len(match[0])


def _without_other_bars(source: str) -> str:
    """A text of the same length, without the bars that belong to code, links and tables, or that are escaped."""
    lines, in_table = ESCAPED.sub(_blanked, LINK.sub(_blanked, source)).split("\n"), False
    for at, (line, following) in enumerate(zip(lines, [*lines[1:], ""], strict=True)):
        heads_table = "|" in line and TABLE_RULE.fullmatch(following) is not None
        in_table = line.strip() not in ("", BARS) and (in_table or heads_table)
        if in_table:
            lines[at] = IN_A_CELL.sub(lambda match: match[1] or "x", line)
    return "\n".join(lines)


def _spans(source: str) -> list[tuple[int, int]]:
    """Where each begins and ends, with its bars."""
    if BARS not in source:
        return []
    bars = [match.start() for match in re.finditer(r"\|\|", _without_other_bars(source))]
    return [(start, end + len(BARS)) for start, end in zip(bars[::2], bars[1::2], strict=False)]


def replaced(source: str, replacement: Callable[[str], str]) -> str:
    """`replacement` is given what each spoiler holds."""
    pieces, done = [], 0
    for start, end in _spans(source):
        pieces += [source[done:start], replacement(source[start + len(BARS) : end - len(BARS)])]
        done = end
    return "".join(pieces) + source[done:]


def hidden(source: str) -> str:
    """The text with "(spoiler)" in place of each, for an excerpt or a mail, where nothing can be uncovered."""
    return replaced(source, lambda inner: f"({_('spoiler')})")


def beginning(source: str, most: int) -> str:
    """The first `most` characters. A spoiler that this would cut is left out, since half of one hides nothing."""
    return source[: next((start for start, end in _spans(source) if start < most < end), most)]
