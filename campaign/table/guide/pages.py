"""Reading a guide from its Markdown file, whose headings and links work in a checkout too."""

import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from django.urls import reverse
from django.utils.safestring import SafeString
from django.utils.text import slugify
from markdown_it import MarkdownIt

FOLDER = Path(__file__).parent
TO_A_GUIDE = re.compile(r"^(\w+)\.md")


@dataclass(frozen=True)
class Guide:
    title: str
    sections: tuple[tuple[str, str], ...]  # the anchor and the heading of each
    html: SafeString


def source(name: str, language: str) -> str:
    return (FOLDER / language / f"{name}.md").read_text(encoding="utf-8")


@cache
def read(name: str, language: str) -> Guide:
    title, _blank, text = source(name, language).removeprefix("# ").partition("\n")
    parser = MarkdownIt("commonmark", {"html": False})
    tokens, sections = parser.parse(text), []
    for place, token in enumerate(tokens):
        if token.type == "heading_open":
            heading = tokens[place + 1].content
            token.attrSet("id", anchor := slugify(heading, allow_unicode=True))
            if token.tag == "h2":
                sections.append((anchor, heading))
        for link in (child for child in token.children or () if child.type == "link_open"):
            link.attrSet("href", TO_A_GUIDE.sub(lambda to: reverse(f"{to[1]}_guide"), str(link.attrs["href"])))
    return Guide(title, tuple(sections), SafeString(parser.renderer.render(tokens, parser.options, {})))
