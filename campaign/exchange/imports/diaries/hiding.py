"""Finding what a text's writer did not mean players to read, and making secrets of it.

While a text is being converted, each secret is marked by two control characters, `OPEN` and `CLOSE`, which are removed
from every file as it is read. Marks may nest and overlap, and whatever lies inside any pair is secret. `with_braces`
finally writes them as `{{secrets}}`.
"""

import re

from campaign.exchange.imports.diaries import labels
from rules.markup import SECRET, stray_mark
from rules.texts import one_line
from rules.words import fold

OPEN, CLOSE = "\x01", "\x02"
HIDDEN = re.compile(f"{OPEN}[^{CLOSE}]*{CLOSE}")
GM = (
    r"(?:gm|dm|dj|mj|master|game ?master|dungeon ?master|directora?(?: del? juego)?|narradora?|guardian|keeper|referee)"
)
PRIVATE_WORD = r"(?:secrets?|secret[oa]s?|private|privad[oa]s?|hidden|ocult[oa]s?|spoilers?|prep|preparacion)"
# The whole of a heading, a callout's title or a file's name. "The secret door" is not private.
PRIVATE = re.compile(
    rf"(?:(?:solo|only|for|para|notas?|notes?|apuntes|info|informacion|{PRIVATE_WORD}|del?|el|la|the) )*{GM}"
    rf"(?: ?s)?(?: ?(?:eyes|only|notes?|info|information|section|stuff|{PRIVATE_WORD}))*"
    rf"|(?:(?:session|notas?|info|informacion) )?{PRIVATE_WORD}(?: (?:notes?|info|and clues|clues|y pistas))?"
    r"|behind the screen|(?:tras|detras de) la pantalla"
)
# Any word of a folder's name.
PRIVATE_FOLDER = re.compile(
    rf"\b(?:gm|dm|dj|mj|{PRIVATE_WORD}|drafts?|borrador(?:es)?|unpublished|templates?|plantillas?|planning)\b"
)
PREPARATION = re.compile(
    r"\b(?:prep|[dg]m (?:notes|only))\b|^(?:prepara[ct]ion|plan(?:ning|s)?|draft|borrador)(?: de la)?$"
)
PRIVATE_REMARK = re.compile(
    rf"(?:[(\[]| - ) *(?:{GM}(?: only| notes)?|{PRIVATE_WORD}|draft|borrador) *(?:[)\]]|$)", re.I
)
COMMENTS = re.compile(
    r"(?P<code>^```[^`]*```|`[^`\n]+`)"
    r"|%%(?P<obsidian>.*?)(?:%%|\Z)|<!--(?P<html>.*?)(?:-->|\Z)"
    r"|\{%-? *comment *-?%\}(?P<liquid>.*?)(?:\{%-? *endcomment *-?%\}|\Z)"
    r"|^\[(?://|comment)\]: *(?:#|<>) *(?P<reference>[^\n]*)",
    re.S | re.M,
)
HEADING = re.compile(r" {0,3}(#{1,6})\s+(.*)")
UNDERLINE = re.compile(r" *(={3,}|-{3,}) *")
NO_HEADING = re.compile(r" *(>|[-+*] |[0-9]|#)|.*[.!?|]|.*:.*\w")  # an item, a tag or a sentence
FIELD = re.compile(r"\[([\w -]{1,30})::(?:[^\[\]\n]|\[\[[^\[\]\n]*\]\])*\]")  # Dataview's, inside a sentence
# A link or a picture on one line, which may have secrets in it.
LINKED = re.compile(r"!?\[\[[^\[\]\n]{1,500}\]\]|!?\[[^\[\]\n]{0,500}\]\([^()\n]{1,500}\)")
CALLOUT = re.compile(r"([ \t>*+-]{0,80}> ?)\[!([^\]\n]{1,80})\][-+]? *(.*)")
LABELLED = re.compile(r"[ \t>*_+-]{0,20}([^\W\d][\w'’ ]{1,40})[*_]{0,3}:")


def hide(text: str) -> str:
    return f"{OPEN}{text}{CLOSE}" if text.strip() else text


def plain_words(text: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", fold(text[:300])))


def is_private(name: str) -> bool:
    """Whether a heading or a name marks a text as the GM's. A remark may follow: "GM notes (do not read)"."""
    return any(PRIVATE.fullmatch(plain_words(one)) for one in (name, name.partition("(")[0]))


def is_private_folder(name: str) -> bool:
    return is_private(name) or PRIVATE_FOLDER.search(plain_words(name)) is not None


def is_private_tag(tag: str) -> bool:
    """The whole tag must be a private word: `#hidden` is, and `#hidden-room` is only a subject."""
    return is_private(tag) or PRIVATE_FOLDER.fullmatch(plain_words(tag)) is not None


def hide_comments(text: str, *, plain: bool = False) -> str:
    """A comment that is never closed runs to the end, as in Obsidian. In `plain` text or in code it stays text."""

    def comment(match: re.Match[str]) -> str:
        if match.lastgroup == "code":
            ticks = match[0][: len(match[0]) - len(match[0].lstrip("`"))]
            return ticks + COMMENTS.sub(closed, match[0].strip("`")) + ticks
        return closed(match) if plain else hidden(match)

    def closed(match: re.Match[str]) -> str:
        return match[0] if _is_open(match) else hidden(match)

    def hidden(match: re.Match[str]) -> str:
        inner = match[match.lastgroup or 0]
        return "" if inner.strip() in ("", "more") else hide(inner)  # <!--more--> ends a post's excerpt

    return SECRET.sub(lambda match: hide(match[1]), COMMENTS.sub(comment, text))


def _is_open(comment: re.Match[str]) -> bool:
    return comment.lastgroup not in ("code", "reference") and comment.end(comment.lastgroup or 0) == comment.end()


def has_open_comment(text: str) -> bool:
    return any(map(_is_open, COMMENTS.finditer(text)))


def public_and_secret(name: str) -> tuple[str, str]:
    """The public words of a file's name or a property, and the words inside its comments and secrets."""
    if not re.search(r"%|<!--|\{\{", name):
        return name, ""
    marked, _was_unclosed = hide_unclosed(flattened(hide_comments(name)))
    parts = re.split(f"[{OPEN}{CLOSE}]", flattened(marked))
    return one_line(" ".join(parts[::2])), one_line(" ".join(parts[1::2]))


def move_secrets_out_of_links(text: str) -> str:
    """A secret among a link's words, or in a caption, moves to just after it."""

    def link(match: re.Match[str]) -> str:
        public = HIDDEN.sub("", match[0])
        whole = OPEN not in public and CLOSE not in public
        return " ".join((public, *HIDDEN.findall(match[0]))) if whole else match[0]

    return LINKED.sub(link, text) if OPEN in text else text


def _is_private_label(words: str) -> bool:
    """The label "GM notes:" is private, but a bare "GM:" only says who is speaking."""
    return is_private(words) and not re.fullmatch(GM, plain_words(words))


def _begins_private(line: str) -> bool:
    """A callout such as `> [!secret]`, or a paragraph such as "GM notes: …"."""
    if callout := CALLOUT.match(line):
        return is_private_folder(callout[2]) or is_private(callout[3])
    return (found := LABELLED.match(line)) is not None and _is_private_label(found[1])


def _heading(line: str, following: str) -> tuple[int, str]:
    """A heading's level and words; 0 if the line is none. "**GM notes**" or "GM NOTES:" counts as one of level 7."""
    if found := HEADING.match(line):
        return len(found[1]), found[2]
    if len(line) > 60 or not line.strip() or CALLOUT.match(line):
        return 0, ""
    if UNDERLINE.fullmatch(following) and not UNDERLINE.fullmatch(line):
        return 1 + ("-" in following), line
    return (7, line) if not NO_HEADING.match(line) and _is_private_label(line) else (0, "")


def _begins_an_evening(line: str) -> bool:
    if not 0 < len(line) <= 100:
        return False
    label = labels.read(line.strip("*_ "))
    return label.only_a_date or (label.series not in (None, labels.BARE) and not label.before and line[-1] != ".")


def hide_private_sections(text: str) -> str:
    """Hide all that is under a heading such as "GM notes", and each private paragraph or field."""
    lines, level, by_hashes, in_paragraph, fenced = text.split("\n"), 0, False, False, False
    for at, (line, following) in enumerate(zip(list(lines), [*lines[1:], ""], strict=True)):
        fenced ^= line.startswith("```")
        (rank, words), hashes = _heading(line, following), not fenced and HEADING.match(line) is not None
        if in_paragraph and (hashes or not (line.strip() or fenced)):
            lines[at - 1], in_paragraph = lines[at - 1] + CLOSE, False
        # An underlined heading does not end the section: it may be a private line with a horizontal rule after it.
        if level and (rank <= level if hashes else not (by_hashes or fenced) and _begins_an_evening(line)):
            lines[at - 1], level = lines[at - 1] + CLOSE, 0
        if rank and not level and is_private(words):
            lines[at], level, by_hashes = OPEN + line, rank, hashes
        elif not in_paragraph and _begins_private(line):
            lines[at], in_paragraph = OPEN + line, True
    marked = "\n".join(lines) + CLOSE * (bool(level) + in_paragraph)
    return FIELD.sub(lambda match: hide(match[0]) if is_private(match[1]) else match[0], marked)


def flattened(text: str) -> str:
    """Merge nested secrets, close any that is left open, and move the spaces at a secret's ends outside it."""
    parts, depth = list[str](), 0
    for piece in re.split(f"([{OPEN}{CLOSE}])", text):
        before, depth = depth, max(depth + (piece == OPEN) - (piece == CLOSE), 0)
        if piece not in (OPEN, CLOSE) or bool(before) != bool(depth):
            parts.append(piece)

    def trimmed(match: re.Match[str]) -> str:
        inner = match[0][1:-1]
        start, end = inner[: len(inner) - len(inner.lstrip())], inner[len(inner.rstrip()) :]
        return f"{start.strip(' ')}{hide(inner.strip())}{end.strip(' ')}" if inner.strip() else inner

    return HIDDEN.sub(trimmed, "".join(parts) + CLOSE * bool(depth))


def hide_unclosed(text: str) -> tuple[str, bool]:
    """Hide everything after a `{{` that nothing closes, and say whether there was one."""
    found = re.search(r"(?<!\\)\{\{", HIDDEN.sub(lambda match: " " * len(match[0]), text))
    return (text[: found.start()] + hide(text[found.end() :]), True) if found else (text, False)


def with_braces(text: str) -> str:
    """The text with `{{secrets}}`. No brace or backslash that was typed can open or end one."""
    parts = re.split(f"[{OPEN}{CLOSE}]", flattened(text))
    for at, part in enumerate(parts):
        part = re.sub(r"\}(?=\})", "} ", re.sub(r"\{(?=\{)", "{ ", part))
        if at % 2:
            if part.endswith(("\\", "}")):
                part += " "
            if not SECRET.fullmatch(f"{{{{{part}}}}}") or stray_mark(part):
                part = re.sub(r"(\\.)|[{}]", lambda match: match[1] or rf"\{match[0]}", part, flags=re.S)
            part = ("{{ " if part.startswith("{") else "{{") + part + "}}"
        elif at + 1 < len(parts) and part.endswith(("\\", "{")):
            part += " "
        parts[at] = part
    return "".join(parts)


def cut(text: str, at: int) -> tuple[str, str]:
    """Cut in two a text whose secrets are in braces. A secret that is cut becomes two secrets."""
    secret = next((match for match in SECRET.finditer(text) if match.end() > at), None)
    if secret is None or secret.start() >= at:
        return text[:at].strip(), text[at:].strip()
    within = max(at - secret.start(1), 0)
    first, second = with_braces(hide(secret[1][:within])), with_braces(hide(secret[1][within:]))
    return (text[: secret.start()] + first).strip(), (second + text[secret.end() :]).strip()
