"""A note's front matter. Each property is read by itself, since one bad line makes the whole of it invalid."""

import re
import tomllib
from contextlib import suppress
from typing import Any

import yaml
from frontmatter import detect_format
from frontmatter.default_handlers import BaseHandler, JSONHandler, YAMLHandler

from campaign.exchange.imports.diaries import labels
from rules.texts import key, one_line, storable

TOML = BaseHandler(re.compile(r"^\+{3,}\s*$", re.MULTILINE))
HANDLERS = (YAMLHandler(re.compile(r"^(?:-{3,}|\.{3})\s*$", re.MULTILINE)), TOML, JSONHandler())
NAME = re.compile(r'(?:[ \t]{0,4}(?="))?"?([^\W\d][\w .\'-]{0,60}?)"? *[:=]')
KEY = re.compile(r"([a-z][a-z_-]{1,30}) ?[:=] ")  # a stricter NAME, which prose does not match
LONGEST = 2_000
FLAGS = dict.fromkeys(("true", "yes", "sí", "si", "1"), True) | dict.fromkeys(("false", "no", "0"), False)
# They tell a program how to draw the note, and are not the group's words.
SETTINGS = {
    *("layout", "permalink", "slug", "url", "weight", "toc", "showtoc", "comments", "cssclass", "cssclasses"),
    *("navorder", "lastmod", "obsidianuimode", "draft", "publish", "published", "dgpublish"),
}


class Properties:
    """Names are matched by `key`, so `Session number` is `sessionnumber`."""

    def __init__(self, text: str) -> None:
        self.body, self._lines, self._taken = text, list[tuple[str, str]](), set[str]()
        self._handler = detect_format(text.lstrip(), HANDLERS)
        with suppress(ValueError):  # it never ends
            if self._handler:
                self._read(*self._handler.split(text.lstrip()))

    def _read(self, matter: str, body: str) -> None:
        lines = [line for line in matter.removeprefix("{").removesuffix("}").split("\n") if line.strip()]
        first = next((line for line in lines if not line.startswith("#")), "")
        name = NAME.match(first) or next(filter(None, map(KEY.match, lines)), None)
        if lines and (not name or labels.read(name[1]).series is not None):
            return  # it only begins with a horizontal rule
        self.body, current = body, ""
        for line in lines:
            current = key(name[1]) if (name := NAME.match(line)) else current
            self._lines.append((current, line))

    def typed(self, *names: str) -> str:
        """The value of the first of these that has one, as it was written."""
        for name in names:
            whole = "\n".join(line for own, line in self._lines if own == name)
            if (start := NAME.match(whole)) and re.search(r"\w", value := whole[start.end() :]):
                return value.rstrip().removesuffix(",")
        return ""

    def values(self, *names: str) -> list[str]:
        typed = self.typed(*names)
        if not typed or len(typed) > LONGEST:
            return []
        value: Any = typed
        if typed.lstrip(" ")[0] in "\"'[\n>|":  # otherwise it is plain words, even if it has a # or a colon
            with suppress(yaml.YAMLError, ValueError, RecursionError):
                toml = self._handler is TOML
                value = (tomllib.loads(f"v={typed}") if toml else yaml.load(f"v: {typed}", yaml.BaseLoader))["v"]
        found = value if isinstance(value, list) else [value]
        return [one_line(storable(one)) for one in found] if all(isinstance(one, str) for one in found) else []

    def value(self, *names: str) -> str:
        return next(iter(self.values(*names)), "")

    def flag(self, *names: str) -> bool | None:
        word = re.search(r"\w*", self.typed(*names).strip(" \"'").lower())
        return FLAGS.get(word[0] if word else "")

    def take(self, *names: str) -> None:
        """Mark as used the first of these properties that has a value, so that `rest` leaves it out."""
        self._taken.update([name for name in names if self.typed(name)][:1])

    def rest(self) -> str:
        """The lines of the properties that have a value, were not taken, and are not a program's settings."""
        filled = {name for name, line in self._lines if re.search(r"\w", NAME.sub("", line, count=1))}
        wanted = filled - self._taken - SETTINGS
        return "\n".join(line for name, line in self._lines if name in wanted or line.startswith("#"))
