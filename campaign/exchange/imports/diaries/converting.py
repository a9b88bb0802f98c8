"""Other programs' Markdown, and plain text, in our markup.

A link to another of the files is left as `[[#id|words]]`, since the GM may yet rename, join or hide that note.
One that embeds the note is `[[#id!|words]]`.
"""

import posixpath
import re
from collections.abc import Callable
from dataclasses import dataclass, field
from urllib.parse import unquote

from django.utils.translation import gettext as _

from campaign.core.markdown import escape
from campaign.exchange.imports.diaries import hiding
from campaign.exchange.imports.diaries.hiding import CLOSE, OPEN, hide
from campaign.exchange.imports.diaries.sources import MARKDOWN, PICTURE_FILES
from campaign.exchange.imports.diaries.targets import Pictures
from campaign.journal import markup
from rules.texts import excerpt

NOT = f"{OPEN}{CLOSE}\n"
TARGET = (
    rf"\((?:<(?P<quoted>[^<>{NOT}]*)>|(?P<target>(?:[^()\"{NOT}]|\([^(){NOT}]*\)){{0,2000}}+))"
    rf"(?: ?\"(?P<title>[^\"{NOT}]*)\")?\)"
)
WIKI_LINK = rf"(?P<embed>!?)\[\[(?P<wiki>[^\[\]{NOT}]{{1,500}})\]\]"
PICTURE = rf"!\[(?P<words>[^\[\]{NOT}]{{0,2000}})\]{TARGET}"
PICTURES = re.compile(rf"(?<!\\){PICTURE}")
WIKI_LINKS = re.compile(rf"(?<!\\){WIKI_LINK}")
LINKS = re.compile(rf"(?<![\\!])\[(?P<words>(?:[^\[\]{NOT}]|!\[[^\[\]{NOT}]*\]){{0,500}})\]{TARGET}")
DEFINITION = re.compile(rf"^ {{0,3}}\[([^\[\]^{NOT}]{{1,100}})\]: *<?([^\s<>{NOT}]*[/:][^\s<>{NOT}]*)>? *$", re.M)
REFERENCE = re.compile(rf"(?<!\[)\[([^\[\]{NOT}]{{0,500}})\](?:\[([^\[\]{NOT}]{{0,100}})\])?(?![(:\]])")
FENCED = re.compile(r"^(`{3,}|~{3,}) *([\w-]+)([^\n]*\n.*?)(?:^\1 *$|\Z)", re.M | re.S)
PLUGINS = re.compile(r"dataview\w*|query|tasks|leaflet|mermaid|button|meta-bind[\w-]*|base|statblock|encounter[\w-]*")
INDENT = re.compile(r"^[ \t]+(?=[^\W\d_]|[¿¡«—“\"{])", re.M)
OUTSIDE = re.compile(r"[a-z][a-z0-9+.-]*:|//|www\.", re.I)
ATTACHMENT = re.compile(r"\.(?!md$)\w{2,5}$")
ESCAPED_ASIDE = re.compile(rf"\\\{{([^{{}}{OPEN}{CLOSE}]+)\\\}}")
SIZE = re.compile(r"[0-9]+(x[0-9]+)?|left|right|center")


def plain(text: str) -> str:
    """Escape a text so that it reads as it was typed: no line becomes a list, a rule or a heading's underline.

    Only an `{aside}` keeps its meaning, since diaries were written with those before they came here.
    """
    escaped = re.sub(r"^[ \t]+", "", ESCAPED_ASIDE.sub(r"{\1}", escape(text)), flags=re.M)
    return re.sub(rf"(?:^|(?<=[{OPEN}{CLOSE}]))([0-9]+(?=[.)])|(?=[-+=]))", r"\1\\", escaped, flags=re.M)


def with_references_in_place(text: str) -> str:
    """Write out the address of each `[words][name]`, since splitting the file would part it from its definition."""
    addresses, used = {name.lower(): address for name, address in DEFINITION.findall(text)}, set[str]()

    def in_place(match: re.Match[str]) -> str:
        name = (match[2] or match[1]).lower()
        if name not in addresses or (name in used and len(addresses[name]) > 500):
            return match[0]
        used.add(name)
        return f"[{match[1]}](<{addresses[name]}>)"

    text = REFERENCE.sub(in_place, text) if addresses else text
    return DEFINITION.sub(lambda match: "" if match[1].lower() in used else match[0], text)


def without_plugins(text: str) -> str:
    """An admonition becomes a callout, and what only a plugin of Obsidian's can draw becomes a secret."""

    def block(match: re.Match[str]) -> str:
        if match[2].startswith("ad-"):
            inner = re.sub(r"^\s*title: *", " ", match[3].rstrip(), count=1)
            return f"> [!{match[2][3:]}]" + inner.replace("\n", "\n> ") + "\n"
        return hide(match[0]) if PLUGINS.fullmatch(match[2]) else match[0]

    return FENCED.sub(block, text)


def _callout(match: re.Match[str]) -> str:
    kind, title = match[2].partition("|")[0].capitalize(), match[3].strip()
    return f"{match[1]}{title}" if re.search(f"[*{OPEN}{CLOSE}]", title) else f"{match[1]}**{title or kind}**"


@dataclass
class Converter:
    """For the texts of the file at `path`. `find` gives the id of the note that a link from that file means."""

    path: str
    pictures: Pictures
    find: Callable[[str, str], int | None]
    remarks: list[str] = field(default_factory=list)

    def markdown(self, text: str) -> str:
        text = hiding.CALLOUT.sub(_callout, text if "```" in text else INDENT.sub("", text))
        text = re.sub(r"(?<![=\w])==(?=[^\s=])([^=\n]{1,500})(?<=\S)==(?!=)", r"**\1**", text)
        text = re.sub(r"^( {0,3})(?=\[[^\[\]\n]{1,999}\]:)", r"\1\\", text, flags=re.M)  # or Markdown drops the line
        return LINKS.sub(self._link, WIKI_LINKS.sub(self._wiki_link, PICTURES.sub(self._markdown_picture, text)))

    def _markdown_picture(self, match: re.Match[str]) -> str:
        words = [part for part in (*match["words"].split("|"), match["title"]) if part and not SIZE.fullmatch(part)]
        return self.picture((match["quoted"] or match["target"] or "").strip(), " · ".join(dict.fromkeys(words)))

    def picture(self, target: str, caption: str = "") -> str:
        """A picture in our markup. A missing one becomes its caption, with its file's name as a secret."""
        if re.fullmatch("img:[0-9a-f]{10}", target):  # the text was copied from an entry
            return markup.picture(target[4:], caption)
        if target.startswith(("http:", "https:")):
            return f"[{caption or _('Picture')}](<{target}>)"
        if code := self.pictures.code(target, self.path):
            return markup.picture(code, caption)
        name = excerpt(unquote(target), 200)
        self.remarks.append(_("“%(name)s” is not among the files, or is not a picture.") % {"name": name})
        return f"{caption} {hide(escape(name))}".strip()

    def _wiki_link(self, match: re.Match[str]) -> str:
        target, *labels = (part.strip() for part in re.split(r"\\?\|", match["wiki"]))
        path, *headings = (part.strip() for part in target.split("#"))
        found = self.find(path, self.path) if path else None
        if match["embed"] and (path.lower().endswith(PICTURE_FILES) or (found is None and ATTACHMENT.search(path))):
            return self.picture(path, " · ".join(one for one in labels if not SIZE.fullmatch(one)))
        name = re.sub(r"\.md$", "", posixpath.basename(path))
        shown = " ".join(labels).strip() or " › ".join(one for one in (name, *headings) if one and one[0] != "^")
        shown = re.sub(r"[{}]", "", shown)
        if found is not None:
            return f"[[#{found}{'' if labels else match['embed']}|{shown}]]"
        if not name or len(name) > 120 or re.search(r"[{}\\]", name):
            return shown or target
        return f"[[{name}]]" if shown == name else f"[[{name}|{shown}]]"

    def _link(self, match: re.Match[str]) -> str:
        words, target = match["words"], (match["quoted"] or match["target"] or "").strip()
        if "](img:" in words or "![" in words:  # a picture that leads to itself, larger
            return words if target.lower().endswith(PICTURE_FILES) and not OUTSIDE.match(target) else match[0]
        if OUTSIDE.match(target):
            return match[0] if match["title"] or re.search(r"[\s()]", target) else f"[{words}]({target})"
        path = unquote(re.split("[?#]", target)[0])
        found = self.find(path, self.path) if path else None
        title = f" ({match['title']})" if match["title"] else ""
        if found is not None and words.strip() and not re.search("[{}]", words):
            return f"[[#{found}|{words}]]{title}"
        # Its address leads nowhere here. If it is no address, as in "[he lies](badly)", all of it is words.
        is_address = re.search("^#|/", target) or path.lower().endswith(MARKDOWN)
        return words + title if is_address else f"\\[{words}\\]({target}){title}"
