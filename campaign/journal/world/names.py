"""Finding a page's names in a text, where they are not links yet."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from functools import cache

from campaign.journal.links import Links, Page
from campaign.journal.syntax import LITERAL
from campaign.journal.world.rewriting import Edit
from rules.expressions import is_meant_as_dice
from rules.words import fold

# Code, links of either kind, pictures, addresses, and the definitions of references.
LEFT_ALONE = re.compile(
    rf"\[\[[^\[\]\n]*\]\]|\[[^\[\]]*\](?:\([^()\n]*\)|\[[^\[\]]*\]|:.*)|{LITERAL}|(?s:~~~.*?~~~)|(?s:```.*)"
    r"|(?:https?://|www\.)\S+|(?<![\w.+-])[\w.+-]+@\S+"
)


@cache
def _accented() -> dict[str, str]:
    """The Latin letters that each plain one stands for. An ñ is a letter of its own."""
    found: dict[str, str] = defaultdict(str, {"'": "’‘"})
    for letter in map(chr, range(0xC0, 0x250)):
        found[fold(letter)] += letter if letter not in "ñÑ" else ""
    return found


def _pattern(name: str) -> str:
    def letter(typed: str) -> str:
        plain = typed if typed in "ñÑ" else fold(typed)
        others = _accented().get(plain)
        return f"[{re.escape(plain + others)}][\u0300-\u036f]*" if others else re.escape(typed)

    return " +".join("".join(map(letter, word)) for word in unicodedata.normalize("NFC", name).split())


def _any_of(names: Iterable[str]) -> re.Pattern[str]:
    """Whole words, the longest name first. An underscore at its edge is emphasis."""
    choices = "|".join(_pattern(name) for name in sorted(names, key=len, reverse=True)) or "(?!)"
    return re.compile(rf"(?<![^\W_]|[@\\\[])(?<![^\W_]_)(?:{choices})(?![^\W_]|_[^\W_])", re.IGNORECASE)


class Names:
    """Matches a page's name and aliases, except inside a longer name, such as "Osian" in "Osian Hall"."""

    def __init__(self, links: Links, page: Page) -> None:
        self._links, self._page = links, page
        own = [name for name in (page.name, *page.aliases) if name.strip() and not is_meant_as_dice(name)]
        self._own = _any_of(own)
        others = {name for other in links.pages for name in (other.name, *other.aliases)}
        others |= {sheet.name for sheet in links.sheets}
        self._with_longer = _any_of({*own, *filter(self._own.search, others)})
        # "Rose" is a name and "rose" is not. A name of several words is hardly ever meant as anything else.
        self._proper = {fold(name) for name in own if name[0].isupper() and " " not in name}

    def may_be_in(self, text: str) -> bool:
        return self._own.search(text) is not None

    def links_for(self, text: str) -> list[Edit]:
        """The edits that turn each into a link, which reads just as the words did."""
        if not self.may_be_in(text):
            return []
        free = LEFT_ALONE.sub(lambda literal: "\0" * len(literal[0]), text)
        found = (match for match in self._with_longer.finditer(free) if self._is_meant(match[0]))
        return [(match.start(), match.end(), f"[[{match[0]}]]") for match in found]

    def _is_meant(self, words: str) -> bool:
        if re.search(r"[\[\]{}|\\]", words) or (words[0].islower() and fold(words) in self._proper):
            return False
        return self._links.find(words) == self._page
