"""The book's Markdown is converted from its HTML, so they agree, and unclosed markup ends with its entry."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from html.parser import HTMLParser
from urllib.parse import quote

from campaign.core.markdown import escape
from rules.texts import one_line

VOID = ("br", "hr", "img", "input")
SECTIONS = ("section", "article", "nav", "header", "footer")
EMPHASIS = {"strong": "**", "b": "**", "em": "*", "i": "*", "cite": "*", "s": "~~"}
# What would begin a list, a rule or a heading, if it began a line.
LINE_MARK = re.compile(r"^( ?)([0-9]+(?=[.)](?: |$))|(?=[-+=]))")
BREAK = "  \n"


@dataclass
class _Element:
    tag: str
    attributes: dict[str, str]
    parts: list[str] = field(default_factory=list)
    children: int = 0


def _block(text: str) -> str:
    return f"\n\n{text}\n\n" if text else ""


def _around(text: str, before: str, after: str) -> str:
    """Marks must touch their words, so any space stays outside them."""
    return text.replace(text.strip(), f"{before}{text.strip()}{after}", 1) if text.strip() else text


def _fence(code: str, least: int) -> str:
    return "`" * max([least, *(len(run) + 1 for run in re.findall("`+", code))])


def _joined(parts: Iterable[str]) -> str:
    """With one blank line between blocks, and no stray space at the start of a line."""
    joined: list[str] = []
    for part in parts:
        if joined and part.startswith("\n\n"):
            while joined and not joined[-1].strip():
                joined.pop()
            joined[-1:] = [last.rstrip() for last in joined[-1:]]
        elif joined and joined[-1].endswith("\n"):
            part = part.lstrip(" ")
        if part:
            joined.append(part)
    return "".join(joined)


class _Converter(HTMLParser):
    """Sections are not kept open, so each of their blocks is ready as soon as it ends."""

    def __init__(self, picture: str) -> None:
        super().__init__()
        self.picture, self.open = picture, [_Element("", {})]

    def take(self) -> str:
        text, self.open[0].parts = _joined(self.open[0].parts).strip(), []
        return f"{text}\n\n" if text else ""

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        attributes = {name: value or "" for name, value in attrs}
        if tag in SECTIONS:
            self.open[-1].parts.append(_block(f'<a id="{attributes["id"]}"></a>' if "id" in attributes else ""))
            return
        self.open.append(_Element(tag, attributes))
        if tag in VOID:
            self._close()

    def handle_endtag(self, tag: str) -> None:
        if tag == self.open[-1].tag:
            self._close()

    def handle_data(self, data: str) -> None:
        element = self.open[-1]
        if element.tag == "code":
            element.parts.append(data)
        elif data.strip() or element.tag not in ("ul", "ol", "table", "thead", "tbody", "tr"):
            text = escape(re.sub(r"[ \t\r\n]+", " ", data))
            begins_a_line = not element.parts or element.parts[-1].endswith("\n")
            element.parts.append(LINE_MARK.sub(r"\1\2\\", text) if begins_a_line else text)

    def _close(self) -> None:
        element = self.open.pop()
        parent = self.open[-1]
        if element.tag != "svg" and element.attributes.get("aria-hidden") != "true":
            parent.parts.append(self._written(element, parent))
            parent.children += 1

    def _written(self, element: _Element, parent: _Element) -> str:
        text, attributes = _joined(element.parts), element.attributes
        bare, aside = text.strip(), attributes.get("class") == "aside"
        match element.tag:
            case "h1" | "h2" | "h3" | "h4" | "h5" | "h6":
                return _block(f"{'#' * int(element.tag[1])} {one_line(bare)}")
            case tag if tag == "blockquote" or (tag == "div" and aside):
                return _block("\n".join(f"> {line}" if line else ">" for line in bare.split("\n")))
            case "figcaption":
                return _block(bare if "*" in bare else _around(bare, "*", "*"))
            case "ul" | "ol" if parent.tag == "li":
                return f"\n{bare}\n"
            case "p" | "div" | "figure" | "ul" | "ol" | "table":
                return _block(bare)
            case "li":
                mark = f"{int(parent.attributes.get('start', 1)) + parent.children}. " if parent.tag == "ol" else "- "
                return mark + re.sub(r"\n(?=.)", "\n" + " " * len(mark), bare) + "\n"
            case "th" | "td":
                return f"| {one_line(bare)} "
            case "tr":
                return f"{text}|\n" + ("|---" * element.children + "|\n") * (parent.tag == "thead")
            case "code" if parent.tag == "pre":
                return f"{_fence(text, 3)}\n{text.rstrip()}\n{_fence(text, 3)}"
            case "pre":
                return _block(text)
            case "code":
                pad = " " * ("`" in text)
                return f"{_fence(text, 1)}{pad}{text}{pad}{_fence(text, 1)}"
            case "a" if "href" in attributes:
                return _around(text, "[", f"]({quote(attributes['href'], safe=':/?#@!$&*+,;=%')})")
            case "img":
                return self.picture.format(alt=escape(attributes["alt"]), src=attributes["src"])
            case "br":
                return BREAK
            case "hr":
                return _block("* * *")
            case "small":
                return f" {text}"
            case tag if tag in EMPHASIS:
                return _around(text, EMPHASIS[tag], EMPHASIS[tag])
        return _around(text, "{", "}") if aside else text


def convert(pieces: Iterable[str], *, picture: str) -> Iterator[str]:
    """`picture` is how one is written, with its `{alt}` and `{src}`."""
    converter = _Converter(picture)
    for piece in pieces:
        converter.feed(piece)
        yield converter.take()
