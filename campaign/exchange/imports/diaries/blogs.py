"""Jekyll's and Hugo's template tags, and HTML, as Markdown. What only a program would read becomes a secret."""

import html
import re
from collections import Counter

from campaign.exchange.imports.diaries import hiding
from campaign.exchange.imports.diaries.hiding import CLOSE, OPEN, hide
from rules.texts import one_line

BASE = re.compile(r"\{\{-? *(?:site\.(?:base)?url|\.Site\.BaseURL) *-?\}\}")
ADDRESS = re.compile(
    r"\{\{ *[\"']([^\"'\n]{1,300})[\"'] *\|[^{}\n]{1,80}\}\}"
    r"|\{%-? *(?:link|post_url) +([^\s%]{1,300}) *-?%\}"
    r"|\{\{[<%] *(?:rel)?ref +\"?([^\"\n]{1,300}?)\"? *[>%]\}\}"
)
LIQUID = re.compile(r"\{%-? *(end)?(\w+)[^{}]{0,2000}?%\}")
# Whether the blog showed these blocks depends on its settings, so they become secrets.
CONDITIONAL = ("if", "unless", "case", "capture")
CONTAINER = re.compile(r"^:{3,} *\{?\.?(\w[^\n]{0,60})\n(?:(?!^:::).)*(?:^:{3,})?", re.M | re.S)
SHORTCODE = re.compile(r"\{\{[<%] *(/?)([\w-]+)([^{}]{0,2000}?)[>%]\}\}")
PROGRAM = re.compile(r"\{%[^{}]{0,2000}?%\}|<%[^<]{0,2000}?%>")
# Markup that says nothing: kramdown's attributes, Obsidian's ids of blocks, and a web page's doctype.
STYLING = re.compile(r"\{:[^{}\n]{0,200}\}|(?<=\S) \^[a-z0-9]{6}$|<!(?i:doctype) [^<>]{0,200}>", re.M)
TAG = re.compile(rf"<(/?)([a-zA-Z][a-zA-Z0-9]{{0,12}})(\s[^<>{OPEN}{CLOSE}]*|/)?>")
ATTRIBUTE = re.compile(r"(?<![\w-])([\w-]{1,30}) ?= ?(?:\"([^\"]*)\"|'([^']*)'|([^\s\"']+))")
UNSEEN = re.compile(r"(?<![-\w])hidden\b|display: *none", re.I)
SUMMARY = re.compile(r"\s*<summary>(.{0,100}?)</summary>", re.S)
TABLE = re.compile(r"<table\b[^<>]*>((?:(?!</?table\b).){0,50000})</table>", re.S)
BLOCKS = "p div section article aside header footer figure figcaption details summary center blockquote ul ol dl dt dd"
INLINE = "span font u small big sup sub mark abbr cite ins kbd code thead tbody picture"
MARKS = {
    **dict.fromkeys(f"{BLOCKS} table html body main nav hr".split(), "\n\n"),
    **dict.fromkeys(INLINE.split(), ""),
    **{"b": "**", "strong": "**", "i": "*", "em": "*", "s": "~~", "del": "~~", "tr": "", "td": " ", "th": " "},
}
EMBEDDED = ("iframe", "audio", "video", "embed", "source")
UNREAD = ("script", "style", "head", "svg", "template")


def _attributes(text: str) -> dict[str, str]:
    return {name.lower(): html.unescape("".join(value)) for name, *value in ATTRIBUTE.findall(text)}


def _picture(given: dict[str, str]) -> str:
    caption = " · ".join(dict.fromkeys(given[name] for name in ("title", "caption", "alt") if given.get(name)))
    return f"![{re.sub(r'[][]', '', caption)}](<{given['src']}>)"


def without_templates(text: str) -> str:
    """Convert template tags. This runs before secrets are looked for, since both are written in double braces."""
    opened = Counter[str]()  # the private blocks that have begun

    def shortcode(match: re.Match[str]) -> str:
        if "src" in (given := _attributes(match[3])) and match[2] in ("figure", "img", "image", "picture"):
            return _picture(given)
        titles = re.findall(r'"([^"]*)"', match[3])
        private = match[2] == "comment" or hiding.is_private_folder(match[2]) or any(map(hiding.is_private, titles))
        return paired(match, hide(match[0][2:-2]), private and not match[3].rstrip().endswith("/"))

    def liquid(match: re.Match[str]) -> str:
        return paired(match, match[0], match[2] in CONDITIONAL or hiding.is_private_tag(match[2]))

    def paired(match: re.Match[str], tag: str, private: bool) -> str:
        if match[1] and opened[match[2]]:
            opened[match[2]] -= 1
            return tag + CLOSE
        if private and not match[1]:
            opened[match[2]] += 1
            return OPEN + tag
        return tag

    text = ADDRESS.sub(lambda match: match[1] or match[2] or match[3], BASE.sub("", text))
    text = CONTAINER.sub(lambda match: hide(match[0]) if hiding.is_private_folder(match[1]) else match[0], text)
    return LIQUID.sub(liquid, SHORTCODE.sub(shortcode, text))


def _table(match: re.Match[str]) -> str:
    """An HTML table as Markdown's. Its tags stay for now, so that `without_html` still finds a hidden row or cell."""
    rows = [one_line(row.replace("|", "\\|")) for row in re.split(r"(?=<tr\b)", match[1])]
    lines = [re.sub(r"<t[dh]\b", r"|\g<0>", row) + " |" for row in rows[1:]]
    if not lines:
        return match[0]
    rule = "|---" * max(len(re.findall(r"<t[dh]\b", row)) for row in rows) + "|"
    return match[0].replace(match[1], "\n".join([rows[0], "", lines[0], rule, *lines[1:]]))


def without_html(text: str) -> str:
    """A tag that HTML does not have, such as <sigh>, is a word and stays."""
    addresses: list[str] = []
    unseen: list[str] = []  # the open tags of the name that began what is hidden

    def tag(match: re.Match[str]) -> str:
        closing, name, given = bool(match[1]), match[2].lower(), _attributes(match[3] or "")
        mark = _mark(match, name, given, addresses)
        if given.get("title") and name != "img" and mark != match[0]:  # its tooltip
            mark = f"({given['title']}) {mark}"
        if unseen and name == unseen[0]:
            unseen[:] = unseen[:-1] if closing else [*unseen, name]
            return mark if unseen else CLOSE + mark
        summary = SUMMARY.match(text, match.end()) if name == "details" else None
        private = hiding.is_private_folder(given.get("class", "")) or (summary and hiding.is_private(summary[1]))
        if not unseen and not closing and (name in UNREAD or private or UNSEEN.search(match[3] or "")):
            if name in ("img", "input", "br", "hr"):
                return hide(mark)
            unseen.append(name)
            return OPEN + mark if name == "a" else mark + OPEN
        return mark

    text = TABLE.sub(_table, PROGRAM.sub(lambda match: hide(match[0]), STYLING.sub("", text)))
    marked = TAG.sub(tag, text)
    return re.sub(r"\n(?:[ \t]*\n){2,}", "\n\n", marked) if "<" in text else marked


def _mark(match: re.Match[str], name: str, given: dict[str, str], addresses: list[str]) -> str:
    closing = bool(match[1])
    if name == "img" and "src" in given:
        return _picture(given)
    if name in EMBEDDED:
        source = given.get("src", "")
        return f" <{source}> " if source.startswith("http") else hide(source)
    if name == "br":
        start = match.string.rfind("\n", max(match.start() - 2_000, 0), match.start()) + 1
        in_table = match.string.startswith(("|", "<tr"), start)
        ends_line = match.string.startswith("\n", match.end())
        return " " if in_table or ends_line else "\n"
    if name == "a" and closing:
        return f"](<{address}>)" if addresses and (address := addresses.pop()) else ""
    if name == "a":
        addresses.append(given.get("href", ""))
        return "[" if addresses[-1] else ""
    if name == "li":
        return "" if closing else "\n- "
    if re.fullmatch("h[1-6]", name):
        return "\n\n" if closing else f"\n\n{'#' * int(name[1])} "
    return "" if name in UNREAD else MARKS.get(name, match[0])


def unwrapped(text: str) -> str:
    """Join lines that were wrapped by hand. A blog shows them as one paragraph, but our markup would break each."""
    if "```" in text:
        return text
    return re.sub(r"^([^\n#|]{50,}[^\s\\|])\n(?=[^\W\d_]|[\"“«¿¡(])", r"\1 ", text, flags=re.M)
