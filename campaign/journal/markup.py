"""Prose as HTML: Markdown with `{asides}`, `{{secrets}}`, `||spoilers||`, `[[links]]`, mentions, dice and pictures.

Typed HTML stays text.
"""

import re
from collections.abc import Callable, Sequence
from uuid import uuid4

import nh3
from django.utils.html import escape as escape_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from markdown_it import MarkdownIt

from campaign.journal import inline_dice, spoilers
from campaign.journal.inline_dice import InlineRoll
from campaign.journal.mentions import People, Person
from campaign.journal.syntax import LINK, LITERAL
from campaign.prose.documents import PLACED
from rules.markup import SECRET
from rules.texts import one_line


def _parser(*without: str) -> MarkdownIt:
    """People indent their paragraphs, so only a fence makes a block of code."""
    parser = MarkdownIt("commonmark", {"html": False, "breaks": True})
    parser.enable(["table", "strikethrough"]).disable(["image", "code", *without])
    parser.render("now")  # it gathers its rules on first use, and meanwhile another thread would find none
    return parser


MARKDOWN = _parser()
# A table pads its short rows and a reference repeats its address, so a few lines can ask for a gigabyte of HTML.
# Past this much, both are left as they were typed.
PLAINER = _parser("table", "reference")
MAX_SWELLING = 5_000_000
CELL = 250  # a cell takes as long to render as this many letters of an address
ASIDE = re.compile(LITERAL + r"|(?<!\\)\{([^{}]+)\}(\.*)")
PICTURE = re.compile(LITERAL + r"|(?<!\\)!\[((?:\\.|[^\[\]\\]){0,2000})" + PLACED.pattern)
MARKS = re.compile(r"\]\([^()\s]*\)|!\[|[*`~{}\[\]\\]|(?<!\w)_+|(?<!_)_++(?!\w)|^ *[#>]+", re.MULTILINE)
# It opens with a tap or the space bar, and needs no script.
SPOILER = '<label class="spoiler"><input type="checkbox" aria-label="{name}"><{tag}>{html}</{tag}></label>'
CLEANER = nh3.Cleaner(
    tags=nh3.ALLOWED_TAGS | {"label", "input"},
    attributes={
        "a": {"href", "title", "class", "data-secret"},
        "img": {"src", "alt", "width", "height", "loading"},
        "ol": {"start"},
        "figure": {"class"},
        "div": {"class", "data-secret"},
        "span": {"class", "data-secret", "data-roll"},
        "label": {"class"},
        "input": {"type", "aria-label"},
    },
    url_schemes={"http", "https", "mailto"},
)


def _swelling(text: str) -> int:
    """An upper bound on the HTML that the text's tables and references expand to. Neither spans a blank line."""
    blocks = re.split(r"\n[ \t]*\n", text) if "|" in text or "]:" in text else []
    tables = (re.split("[\r\n]", block) for block in blocks if "|" in block)
    cells = sum(len(rows) * (1 + max(row.count("|") for row in rows)) for rows in tables)
    return cells * CELL + text.count("]") * max((len(block) for block in blocks if "]:" in block), default=0)


def render(
    source: str,
    link: Callable[[str, str], str] = lambda name, words: words,
    image: Callable[[str], str] = lambda code: "",
    *,
    rolls: Sequence[InlineRoll] = (),
    people: People | None = None,
    reader: int | None = None,
) -> SafeString:
    """`link` gives the HTML for a name and its words, which are HTML already; `image` that for a picture's code.

    `rolls` are the results of its dice. Mentions of `people` are marked, and those of the member `reader` stand out.
    """
    # Each of our own marks is replaced by a random placeholder while Markdown renders the text around it. Its function
    # in `pieces` then gives its HTML, and is passed whether the placeholder was a whole paragraph.
    pieces: list[Callable[[bool], str]] = []
    word, swelling = uuid4().hex, 0
    placeholders = re.compile(f"<p>{word}([0-9]+)z</p>|{word}([0-9]+)z")

    def placeholder(piece: Callable[[bool], str]) -> str:
        pieces.append(piece)
        return f"{word}{len(pieces) - 1}z"

    def html(text: str, *, block: bool) -> str:
        nonlocal swelling
        text = PICTURE.sub(mark_picture, text)
        swelling += _swelling(text) if block else 0
        parser = MARKDOWN if swelling <= MAX_SWELLING else PLAINER
        rendered = parser.render(text) if block else parser.renderInline(text)
        return placeholders.sub(lambda match: pieces[int(match[1] or match[2])](bool(match[1])), rendered)

    def set_aside(match: re.Match[str], attributes: str, stop: str = "") -> str:
        if match[1] is None:
            return match[0]
        inner = mark_passages(match[1]).strip()
        paragraphs = re.search(r"\n\s*\n", inner)
        if paragraphs and not inner.endswith("."):
            inner += stop  # left outside, the full stop would be a paragraph of its own

        def piece(alone: bool) -> str:
            tag = "div" if alone else "span"
            return f"<{tag} {attributes}>{html(inner, block=alone)}</{tag}>"

        return f"\n\n{placeholder(piece)}\n\n" if paragraphs else placeholder(piece) + stop

    def mark_aside(match: re.Match[str]) -> str:
        return set_aside(match, 'class="aside"', match[2])

    def mark_spoiler(typed: str) -> str:
        inner = ASIDE.sub(mark_aside, typed).strip()
        lines = "\n" in inner

        def piece(alone: bool) -> str:
            tag = "div" if alone and lines else "span"
            spoiler = SPOILER.format(name=_("Spoiler"), tag=tag, html=html(inner, block=tag == "div"))
            return f"<p>{spoiler}</p>" if alone and not lines else spoiler

        return f"\n\n{placeholder(piece)}\n\n" if re.search(r"\n\s*\n", inner) else placeholder(piece)

    def mark_passages(text: str) -> str:
        return ASIDE.sub(mark_aside, spoilers.replaced(text, mark_spoiler))

    def in_line(markup: str) -> str:
        return placeholder(lambda alone: f"<p>{markup}</p>" if alone else markup)

    def mark_mention(name: str, person: Person) -> str:
        own = " own" if person.member and person.member.pk == reader else ""
        return in_line(f'<span class="mention{own}">@{escape_html(name)}</span>')

    def mark_link(match: re.Match[str]) -> str:
        if match[1] is None:
            return match[0]
        name, words = match[1].strip(), (match[2] or "").strip()
        return in_line(link(name, MARKDOWN.renderInline(words) if words else escape_html(name)))

    def mark_picture(match: re.Match[str]) -> str:
        def piece(alone: bool) -> str:
            outer, inner = ("figure", "figcaption") if alone else ("span", "small")
            caption = html(match[1].strip(), block=False)
            return f'<{outer} class="picture">{image(match[2])}<{inner}>{caption}</{inner}></{outer}>'

        return match[0] if match[2] is None else placeholder(piece)

    results = [f'<span class="inline-roll" data-roll="{at}">{one.html}</span>' for at, one in enumerate(rolls)]
    text = people.replaced(source, mark_mention) if people else source
    text = LINK.sub(mark_link, inline_dice.replaced(text, rolls, lambda at: in_line(results[at])))
    text = SECRET.sub(lambda match: set_aside(match, "data-secret"), text)
    whole = CLEANER.clean(html(mark_passages(text), block=True))
    # Markdown drops some of what is typed, such as a table's extra cells. A bad roll cannot be hidden there.
    dropped = [(one, result) for one, result in zip(rolls, results, strict=True) if CLEANER.clean(result) not in whole]
    return SafeString(whole + "".join(f"<p{' data-secret' * one.secret}>{result}</p>" for one, result in dropped))


def plain(source: str) -> str:
    """The words alone, on one line, for an excerpt. It gives no spoiler away."""
    text = LINK.sub(lambda match: match[0] if match[1] is None else match[2] or match[1], spoilers.hidden(source))
    return one_line(MARKS.sub("", text))


def linked_names(source: str) -> list[str]:
    return [name.strip() for name, _words in LINK.findall(source) if name] if "[[" in source else []


def disguised_names(source: str) -> set[str]:
    """Names that are only ever linked under other words, so that a reader of the page never sees them."""
    links = [(name.strip(), words.strip()) for name, words in LINK.findall(source) if name] if "[[" in source else []
    return {name for name, words in links if words} - {name for name, words in links if not words}


def without_names(source: str, unknown: Callable[[str], bool]) -> str:
    """Each link under other words becomes just those words, if its name is `unknown`."""
    return LINK.sub(lambda link: link[2] if (link[2] or "").strip() and unknown(link[1]) else link[0], source)


def hiding_names(source: str, is_secret: Callable[[str], bool]) -> str:
    """A link to a secret under other words becomes those words, and then the link inside a secret."""

    def hide(link: re.Match[str]) -> str:
        words = (link[2] or "").strip()
        return f"{words} {{{{[[{link[1].strip()}]]}}}}" if words and is_secret(link[1]) else link[0]

    pieces, done = [], 0
    for secret in SECRET.finditer(source):
        pieces += [LINK.sub(hide, source[done : secret.start()]), secret[0]]
        done = secret.end()
    return "".join(pieces) + LINK.sub(hide, source[done:])


def placed_codes(source: str) -> list[str]:
    return PLACED.findall(source)


def picture(code: str, caption: str = "") -> str:
    """The markup that places a picture. Lone brackets in its caption are escaped, and its `[[links]]` are kept."""
    plain = re.sub(r"(\[\[[^\[\]{}\\|\s][^\[\]{}\\]*\]\])|[\[\]\\]", lambda m: m[1] or rf"\{m[0]}", one_line(caption))
    return f"![{plain}](img:{code})"
