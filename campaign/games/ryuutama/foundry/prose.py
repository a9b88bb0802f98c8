"""Foundry's HTML, with its inline rolls, links and secrets, as our text."""

import re
from collections.abc import Mapping
from html.parser import HTMLParser

from django.utils.translation import gettext as _

from campaign.core.wording import word
from rules.ryuutama.foundry.documents import named
from rules.ryuutama.tables import Condition, Stat
from rules.texts import one_line, storable

BREAKING = ("br", "p", "li", "div", "tr", "section", "h1", "h2", "h3", "h4", "h5", "h6")
LINK = re.compile(r"[@&]\w{1,30}\[([^\[\]\n]{0,300})\](?:\{([^{}\n]{0,300})\})?")
INLINE = re.compile(r"\[\[([^\[\]\n]{1,300})\]\](?:\{([^{}\n]{0,300})\})?")
SETTING = re.compile(r"\b(?!formula=)\w+=(?:\"[^\"]*\"|\S+)|formula=|[\"']|@stats\.")
ROLL_NAMES = ("check", "accuracy", "damage")  # the sentence around a roll already says these
OPEN, CLOSE = "\ue000", "\ue001"  # a secret's ends, until the text's own braces have been put aside


class _Words(HTMLParser):
    """Foundry keeps a GM's secrets in `<section class="secret">`."""

    def __init__(self) -> None:
        super().__init__()
        self.parts: list[str] = []
        self.secret_depth = 0

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.parts.append("\n" if tag in BREAKING else " " * (tag in ("td", "th")))
        if tag == "section" and (self.secret_depth or "secret" in (dict(attrs).get("class") or "")):
            self.parts.append(OPEN * (not self.secret_depth))
            self.secret_depth += 1

    def handle_endtag(self, tag: str) -> None:
        if tag == "section" and self.secret_depth:
            self.secret_depth -= 1
            self.parts.append(CLOSE * (not self.secret_depth))
        self.parts.append("\n" * (tag in BREAKING))

    def handle_data(self, data: str) -> None:
        if not self.cdata_elem:  # of a script or a style
            self.parts.append(re.sub(f"[{OPEN}{CLOSE}]", "", data))


def _inline(found: re.Match[str]) -> str:
    """`[[/check dex int]]` reads "DEX+INT", and `[[/status poison 6]]` "poisoned 6"."""
    if found[2]:
        return found[2]
    parts = SETTING.sub("", re.sub(r"^(/\w+|status|reference|lookup) ", "", found[1])).split()
    parts = [part for part in parts if part not in ROLL_NAMES] or parts
    terms = [named(part, (*Stat, *Condition)) for part in parts]
    between = "+" if all(isinstance(term, Stat) for term in terms) else " "
    return between.join(word(term or part) for term, part in zip(terms, parts, strict=True))


def plain(markup: str, names: Mapping[str, str] | None = None) -> str:
    """`names` are those of the documents that it may link to, by their ids."""

    def link(found: re.Match[str]) -> str:
        target = found[1].partition(" ")[0].rpartition(".")[2]
        spelt = re.fullmatch("([a-z]{4,})0*", target)  # krbz999's ids are names, padded with zeros
        return found[2] or (names or {}).get(target) or (spelt and spelt[1]) or _("(a link in Foundry VTT)")

    words = _Words()
    words.feed(markup.replace("<![", "&lt;!["))  # on a marked section that it does not know, the parser raises
    words.close()
    text = INLINE.sub(_inline, LINK.sub(link, storable("".join(words.parts)))) + CLOSE * bool(words.secret_depth)
    text = re.sub(rf"{OPEN}\s*([^{CLOSE}]*){CLOSE}", _secret, text.replace("{", "(").replace("}", ")"))
    return "\n".join(filter(None, map(one_line, text.split("\n"))))


def _secret(found: re.Match[str]) -> str:
    return f"{{{{{found[1].strip()}}}}}" if found[1] else ""
