"""How a secret is marked, and a text as plain words for the log, where nothing can be tapped, covered or hidden."""

import re

from rules.words import Text

SECRET = re.compile(r"(?<!\\)\{\{((?:\\.|[^{}\\]|\{[^{}]*\})*)\}\}", re.DOTALL)  # it may hold asides
# Each pattern, and what takes its place. A lone star stays, as in "1d6*2".
_PLAINER = (
    (re.compile(" ?" + SECRET.pattern, re.DOTALL), ""),
    (re.compile(r"\|\|[^|]+\|\|"), "…"),
    (re.compile(r"\[\[(?:[^\[\]|\n]*\|)?([^\[\]|\n]*)\]\]"), r"\1"),
    (re.compile(r"!?\[([^\[\]]*)\]\([^()\s]*\)"), r"\1"),
    (re.compile(r"(?<![\w*])(\*{1,3}|_{1,3}|~~|`)(?=\S)([^\n]{1,500}?)(?<=\S)\1(?!\w)"), r"\2"),
    (re.compile(r"\{([^{}]*)\}"), r"\1"),
    (re.compile(r"^(?:#+|>) ", re.MULTILINE), ""),
)


def stray_mark(typed: str) -> bool:
    """Whether a secret is opened and not closed, or the reverse."""
    return re.search(r"(?<!\\)(\{\{|\}\})", SECRET.sub("", typed)) is not None


def public_words(source: str) -> str:
    for pattern, replacement in _PLAINER:
        source = pattern.sub(replacement, source)
    return source.strip()


def read_out(text: Text) -> Text:
    """A starter's text is a phrase, which has no markup."""
    return public_words(text) if isinstance(text, str) else text
