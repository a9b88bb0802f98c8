"""An entry as HTML: Markdown with `{asides}` and `{{secrets}}`. HTML that a user types stays text."""

import re
from uuid import uuid4

import nh3
from django.utils.safestring import SafeString
from markdown_it import MarkdownIt

from campaign.journal import secrets

MARKDOWN = MarkdownIt("commonmark", {"html": False, "breaks": True}).enable(["table", "strikethrough"]).disable("image")
# Code and addresses come first, so that their braces are left alone.
ASIDE = re.compile(r"(?s:```.*?```)|`[^`\n]*`|\]\([^()\s]*\)|<https?:[^<>\s]*>|(?<!\\)\{([^{}]+)\}")
CLEANER = nh3.Cleaner(
    attributes={
        "a": {"href", "title"},
        "ol": {"start"},
        "div": {"class", "data-secret"},
        "span": {"class", "data-secret"},
    },
    url_schemes={"http", "https", "mailto"},
)


def render(source: str) -> SafeString:
    # A marked piece waits behind a word that no text can contain, while what surrounds it is rendered.
    pieces: list[tuple[str, str]] = []
    word = uuid4().hex
    waiting = re.compile(f"<p>{word}([0-9]+)z</p>|{word}([0-9]+)z")

    def set_aside(match: re.Match[str], attributes: str) -> str:
        if match[1] is None:
            return match[0]
        inner = ASIDE.sub(mark_aside, match[1]).strip()
        pieces.append((attributes, inner))
        stand_in = f"{word}{len(pieces) - 1}z"
        return f"\n\n{stand_in}\n\n" if re.search(r"\n\s*\n", inner) else stand_in

    def mark_aside(match: re.Match[str]) -> str:
        return set_aside(match, 'class="aside"')

    def restore(match: re.Match[str]) -> str:
        attributes, inner = pieces[int(match[1] or match[2])]
        tag, html = ("div", MARKDOWN.render(inner)) if match[1] else ("span", MARKDOWN.renderInline(inner))
        return f"<{tag} {attributes}>{waiting.sub(restore, html)}</{tag}>"

    text = secrets.MARK.sub(lambda match: set_aside(match, "data-secret"), source)
    text = ASIDE.sub(mark_aside, text)
    return SafeString(CLEANER.clean(waiting.sub(restore, MARKDOWN.render(text))))


def escape(text: str) -> str:
    """Text that Markdown and the marks will leave as it is."""
    return re.sub(r"([\\`*_{}\[\]<>#|~&])", r"\\\1", text)
