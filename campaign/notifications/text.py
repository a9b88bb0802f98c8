"""Rolls, waits and prose as plain lines, for a mail or a chat. Callers have already chosen what may be read."""

import re
from collections.abc import Callable, Iterator, Mapping
from html.parser import HTMLParser
from itertools import count, repeat
from urllib.parse import quote

from django.utils.translation import gettext as _

from campaign.core import sums
from campaign.core.log import Line
from campaign.core.models import Event, How
from campaign.core.wording import label, word
from campaign.journal import markup, spoilers
from campaign.journal.models import Entry
from campaign.journal.threads.models import Post, Voice
from campaign.play_by_post.orders import waits
from campaign.play_by_post.orders.models import Wait

BLOCKS = ("p", "div", "blockquote", "figure", "pre", "ul", "ol", "table", "hr", "h1", "h2", "h3", "h4", "h5", "h6")
PICTURE = re.compile(r"<figure.*?</figure>", re.DOTALL)
SOURCE_READ = 8_000  # of a long text, more than any message has room for


class _Flattener(HTMLParser):
    def __init__(self, escape: Callable[[str], str], marks: Mapping[str, str]) -> None:
        super().__init__()
        self.escape, self.marks, self.text = escape, marks, ""
        self.lists: list[Iterator[str]] = []  # the markers to come in each open list
        self.item_at = self.link_at = -1  # where in the text the latest item's words, and the latest link's, begin
        self.address = ""

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag == "ul":
            self.lists.append(repeat("•"))
        elif tag == "ol":
            self.lists.append(f"{number}." for number in count(int(dict(attrs).get("start") or 1)))
        elif tag == "li":
            self.text += f"{'   ' * (len(self.lists) - 1)}{next(self.lists[-1])} "
            self.item_at = len(self.text)
        elif tag == "a":
            self.address, self.link_at = dict(attrs).get("href") or "", len(self.text)
        else:
            self.text += self.marks.get(tag) or " " * (tag in ("td", "th"))

    def handle_endtag(self, tag: str) -> None:
        if tag in ("ul", "ol"):
            self.lists.pop()
        if tag == "a" and self.address.startswith(("http://", "https://", "mailto:")):
            # Brackets and a chat's marks would end the address early.
            address = self.escape(quote(self.address.removeprefix("mailto:"), safe="%/:?#@!$&'+,;="))
            self.text += "" if self.text[self.link_at :] == address else f" ({address})"
        self.text += self.marks.get(tag) or "\n" * (tag in BLOCKS and not self.lists)

    def handle_data(self, data: str) -> None:
        if not (self.lists and data == "\n" and (self.text.endswith("\n") or len(self.text) == self.item_at)):
            self.text += self.escape(data)


def prose(source: str, escape: Callable[[str], str] = str, marks: Mapping[str, str] | None = None) -> str:
    """Markdown as plain text, without its pictures. A link is followed by its address.

    `marks` maps an HTML tag to the characters to put round its text, such as `**` for `strong`. Spoilers are left
    out, unless it has marks for their tag, `label`.
    """
    source = source if marks and "label" in marks else spoilers.hidden(source)
    flattener = _Flattener(escape, marks or {})
    flattener.feed(PICTURE.sub("", markup.render(spoilers.beginning(source, SOURCE_READ))))
    flattener.close()
    paragraphs = (part.strip() for part in flattener.text.split("\n\n"))
    return "\n\n".join(filter(None, paragraphs))


def excerpt(source: str, most: int) -> str:
    """The start of a Markdown text on one line. Headings get a full stop, to set them apart from what follows."""
    lines = filter(None, map(one_line, prose(source).splitlines()))
    return shorten(" ".join(f"{line}." if line[-1].isalnum() else line for line in lines), most)


def one_line(text: str) -> str:
    return " ".join("".join(c if c.isprintable() or c == "\u200d" else " " for c in text).split())


def shorten(text: str, most: int) -> str:
    """Cut a text to `most` UTF-16 units, the strictest way to count, at the end of a word if one is near."""
    if size(text) <= most:
        return text
    kept = text.encode("utf-16-le")[: (most - 1) * 2].decode("utf-16-le", "ignore")
    whole_words = kept.rpartition(" ")[0]
    return (whole_words if len(whole_words) > len(kept) - 40 and whole_words else kept).rstrip("\\ \n,.") + "…"


def size(text: str) -> int:
    return len(text.encode("utf-16-le")) // 2


def said(line: Line, *, brief: bool = False) -> str:
    """A line of the log as a sentence. With `brief`, a roll shows only its total, without dice and modifiers."""
    text = label(line.text)
    text = one_line(f"{text.removesuffix('.')}: {sums.result(line.roll, brief=brief)}" if line.roll else text)
    return text if text.endswith((".", "!", "?", "…")) else f"{text}."


def how(event: Event) -> str:
    """A suffix that says how an event ran by itself, as by an order or a deadline. Empty for any other event."""
    return f" ({How(event.how).label})" if event.how else ""


def awaited(wait: Wait) -> str:
    return one_line(f"{wait.name or _('GM')}: {word(waits.what(wait))}")


def speaker(post: Post) -> str:
    if post.voice == Voice.OUT_OF_CHARACTER:
        return one_line(_("%(name)s, out of character") % {"name": post.author_name})
    return one_line(post.name)


def heading(entry: Entry) -> str:
    return one_line(_("Diary, entry %(number)s: %(title)s") % {"number": entry.number, "title": entry.title})
