"""Finding what a text's writer did not mean players to read, and making secrets of it.

Until `sealed`, a secret lies between two control characters, which no text that we read can hold. They may nest and
overlap, and whatever lies inside any pair is secret.
"""

import re

from rules.markup import SECRET, stray_mark
from rules.words import fold

OPEN, CLOSE = "\x01", "\x02"
HIDDEN = re.compile(f"{OPEN}[^{CLOSE}]*{CLOSE}")
GM = r"(?:gm|dm|dj|mj|master|game ?master|dungeon ?master|director|narrador|keeper|referee)"
PRIVATE_WORD = r"(?:secrets?|secret[oa]s?|private|privad[oa]s?|hidden|ocult[oa]s?|spoilers?|prep|preparacion)"
# The whole of a heading, a callout's title or a file's name. "The secret door" is not private.
PRIVATE = re.compile(
    rf"(?:(?:solo|only|for|para|notas?|notes?|secretos|info|informacion)(?: (?:for|para|del?|el|the))* )?{GM}"
    rf"(?: ?s)?(?: (?:eyes )?(?:only|notes?|secrets?|info|information|prep|section|stuff))*"
    rf"|(?:(?:session|notas?) )?{PRIVATE_WORD}(?: (?:notes?|info|and clues|clues|y pistas))?|behind the screen"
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
    r"`(?:%%|<!--)`"  # a mark that is only quoted
    r"|%%(?P<obsidian>.*?)(?:%%|\Z)|<!--(?P<html>.*?)(?:-->|\Z)"
    r"|\{%-? *comment *-?%\}(?P<liquid>.*?)(?:\{%-? *endcomment *-?%\}|\Z)"
    r"|^\[(?://|comment)\]: *(?:#|<>) *(?P<reference>[^\n]*)",
    re.S | re.M,
)
HEADING = re.compile(r"(#{1,6})\s+(.*)")
CALLOUT = re.compile(r"([ \t>*+-]{0,80}> ?)\[!([^\]\n]{1,80})\][-+]? *(.*)")
LABELLED = re.compile(r"[ \t>*_+-]{0,20}(?:([^\W\d][\w' ]{1,30})[*_]{0,3}:|(?<=\*\*)([\w' ]{2,30})\*\* *$)")


def hide(text: str) -> str:
    return f"{OPEN}{text}{CLOSE}" if text.strip() else text


def plain_words(text: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", fold(text[:300])))


def is_private(name: str) -> bool:
    return PRIVATE.fullmatch(plain_words(name)) is not None


def is_private_folder(name: str) -> bool:
    return is_private(name) or PRIVATE_FOLDER.search(plain_words(name)) is not None


def is_private_tag(tag: str) -> bool:
    """The whole of it must say so: "hidden-room" is only a subject."""
    return is_private(tag) or PRIVATE_FOLDER.fullmatch(plain_words(tag)) is not None


def comments(text: str, *, plain: bool = False) -> str:
    """A comment that is never closed runs to the end, as in Obsidian and in browsers. In `plain` text it is none."""

    def comment(match: re.Match[str]) -> str:
        if match.lastgroup is None or (plain and not match[0][2:].endswith(("%%", "-->"))):
            return match[0]
        inner = match[match.lastgroup]
        return "" if inner.strip() in ("", "more") else hide(inner)  # <!--more--> ends a post's excerpt

    return SECRET.sub(lambda match: hide(match[1]), COMMENTS.sub(comment, text))


def _begins_private(line: str) -> bool:
    """A callout such as `> [!secret]`, or a paragraph such as "GM notes: …". A bare "GM:" begins what they said."""
    if callout := CALLOUT.match(line):
        return is_private_folder(callout[2]) or is_private(callout[3])
    label = (found[1] or found[2]) if (found := LABELLED.match(line)) else ""
    return bool(label) and is_private(label) and not re.fullmatch(GM, plain_words(label))


def sections(text: str) -> str:
    """Hide all that is under a heading such as "GM notes", and each private paragraph."""
    lines, level, in_paragraph = text.split("\n"), 0, False
    for at, line in enumerate([*lines, "# "]):
        heading = HEADING.match(line)
        if in_paragraph and (heading or not line.strip()):
            lines[at - 1], in_paragraph = lines[at - 1] + CLOSE, False
        if level and heading and len(heading[1]) <= level:
            lines[at - 1], level = lines[at - 1] + CLOSE, 0
        if heading and not level and is_private(heading[2]):
            lines[at], level = OPEN + line, len(heading[1])
        elif not in_paragraph and _begins_private(line):
            lines[at], in_paragraph = OPEN + line, True
    return "\n".join(lines)


def flattened(text: str) -> str:
    """With no secret inside another, none left open, and their outer spaces outside them."""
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


def unclosed(text: str) -> tuple[str, bool]:
    """Hide everything after a `{{` that nothing closes, and say whether there was one."""
    found = re.search(r"(?<!\\)\{\{", HIDDEN.sub(lambda match: " " * len(match[0]), text))
    return (text[: found.start()] + hide(text[found.end() :]), True) if found else (text, False)


def sealed(text: str) -> str:
    """The text with `{{secrets}}`. No brace or backslash that was typed can open or end one."""
    parts = re.split(f"[{OPEN}{CLOSE}]", flattened(text))
    for at, part in enumerate(parts):
        part = re.sub(r"\}(?=\})", "} ", re.sub(r"\{(?=\{)", "{ ", part))
        if at % 2:
            part += " " * part.endswith(("\\", "}"))
            if not SECRET.fullmatch(f"{{{{{part}}}}}") or stray_mark(part):
                part = re.sub(r"(\\.)|[{}]", lambda match: match[1] or rf"\{match[0]}", part, flags=re.S)
            part = f"{{{{{' ' * part.startswith('{')}{part}}}}}"
        elif at + 1 < len(parts) and part.endswith(("\\", "{")):
            part += " "
        parts[at] = part
    return "".join(parts)


def cut(text: str, at: int) -> tuple[str, str]:
    """A sealed text in two. A secret that is cut becomes two secrets."""
    secret = next((match for match in SECRET.finditer(text) if match.end() > at), None)
    if secret is None or secret.start() >= at:
        return text[:at].strip(), text[at:].strip()
    within = max(at - secret.start(1), 0)
    first, second = sealed(hide(secret[1][:within])), sealed(hide(secret[1][within:]))
    return (text[: secret.start()] + first).strip(), (second + text[secret.end() :]).strip()
