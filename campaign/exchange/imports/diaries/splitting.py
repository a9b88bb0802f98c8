"""Finding where each evening begins in one long text."""

import html
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from campaign.exchange.imports.diaries import labels, sources
from campaign.exchange.imports.diaries.hiding import CLOSE, HIDDEN, OPEN, UNDERLINE
from campaign.exchange.imports.diaries.labels import BARE, Label
from rules.texts import key, one_line

LONGEST_HEADING = 300
HASHES = re.compile(r"(#{1,6})(?: |(?=[A-Z]\w+ [0-9]))(.*?)(?: #+)?")
ENTITY = re.compile(r"&[a-zA-Z]{2,8};|&#(?:3[2-9]|[4-9][0-9]|[12][0-9]{2}|8[0-9]{3});")
RULE = re.compile(r"([-=*_] *){3,}")
WORTH_READING = re.compile(r"[0-9]|sesi|session|cap.t|chapter|epi|pr.l|inter|shot|diar", re.I)
# What may follow "Session 8" in a line that nothing marks as a heading. "Session 8 was worse." is a sentence.
PLAIN_TITLE = re.compile(r"\.?| ?[:)·|–—.-].*| [(«“\"¡¿A-ZÁÉÍÓÚÑ0-9].*[^.]")


@dataclass(frozen=True)
class Heading:
    """`line` counts from 0. `level` is Markdown's, or 0 for a plain line. It is `apart` if it is in no paragraph."""

    line: int
    level: int
    label: Label
    apart: bool = True


def without_markup(heading: str) -> str:
    """A heading's words without emphasis, links or tags."""
    text = re.sub(r"\[\[(?:[^\[\]|]*\|)?([^\[\]]*)\]\]|\[([^\[\]]*)\]\([^()]*\)", r"\1\2", heading)
    text = ENTITY.sub(lambda match: html.unescape(match[0]), text)
    return one_line(re.sub(r"\*\*|\|\||</?[a-z]{1,6}(?: [^<>]*)?>|\{[#:][^{}]*\}$|\\(?=\W)", "", text)).strip("*_ ")


def possible_headings(text: str) -> Iterator[Heading]:
    """The lines that could be headings. None is inside a secret or a block of code."""
    lines = HIDDEN.sub(lambda match: f"{OPEN}\n" * (n := match[0].count("\n")) + OPEN * bool(n), text).split("\n")
    fenced = False
    for at, whole in enumerate(lines):
        fenced ^= whole.startswith("```")
        line = whole.partition(OPEN)[0]
        if fenced or len(line) > LONGEST_HEADING or not (line := one_line(line)):
            continue
        following = lines[at + 1].strip() if at + 1 < len(lines) else ""
        level = int(following.startswith("==="))
        if hashes := HASHES.fullmatch(line):
            level, line = len(hashes[1]), hashes[2]
        if level or (WORTH_READING.search(line[:40]) and not line.startswith(("[", "* ", "- ", ">", "|", "!"))):
            apart = not (at and lines[at - 1].strip()) and not following[:1].islower()
            if words := without_markup(line):
                yield Heading(at, level, labels.read(words), apart)


def _stands_as_heading(one: Heading) -> bool:
    label = one.label
    if one.level:
        return True
    short = one.apart and len(label.text) < 80 and label.text[-1] not in ".,;"
    return short or (label.series is not None and PLAIN_TITLE.fullmatch(label.after) is not None)


def numbered(found: Sequence[Heading]) -> list[Heading]:
    """The headings such as "Session 12", of the first kind in `labels.SERIES` that the text uses."""
    for any_start in (False, True):  # "Recap of session 2" is no heading among those that begin with "Session"
        for series in range(BARE):
            own = [one for one in found if one.label.series == series and _stands_as_heading(one)]
            own = [one for one in own if not re.search(r"\w", one.label.before) or (any_start and one.level)]
            if len(own) > any_start:
                return _once_each(own)
    return []


def _once_each(headings: list[Heading]) -> list[Heading]:
    """Leave out a table of contents, and "Session 3 loot" under a larger "Session 3"."""
    rank: dict[tuple[float | None, str], int] = {}
    for one in headings:
        number = (one.label.number, one.label.suffix)
        rank[number] = min(rank.get(number, 7), one.level or 7)
    kept = [one for one in headings if (one.level or 7) == rank[one.label.number, one.label.suffix]]
    last, lines = {one.label.number: one.line for one in kept}, {one.line for one in kept}
    listed = {line for line in lines if {line - 1, line + 1} & lines}
    return [one for one in kept if one.level or one.line not in listed or last[one.label.number] == one.line]


def with_unnumbered(found: Sequence[Heading], series: Sequence[Heading]) -> list[Heading]:
    """Add prologues and the like, and any heading as large as the sessions' that is not a recurring "Loot"."""
    level = Counter(one.level for one in series).most_common(1)[0][0]
    repeats, lines = Counter(key(one.label.text) for one in found), {one.line for one in series}

    def begins(one: Heading) -> bool:
        if one.level and level:
            return one.level <= level and repeats[key(one.label.text)] == 1
        return one.label.is_unnumbered_evening and _stands_as_heading(one)

    return [one for one in found if one.line in lines or begins(one)]


def unnumbered(found: Sequence[Heading]) -> list[Heading]:
    """For a text with no series: its lines that are dates, or else its largest Markdown heading that occurs twice."""
    dates = [one for one in found if one.label.only_a_date and one.apart]
    levels = Counter(one.level for one in found if one.level)
    level = min((level for level, count in levels.items() if count > 1), default=min(levels, default=0))
    return dates if len(dates) > 1 else [one for one in found if one.level and one.level == level]


def trimmed(text: str) -> str:
    """Without a heading's underline, or the horizontal rule before the next entry."""
    kept = [line.rstrip() for line in text.strip("\n").rstrip().split("\n")]
    kept = kept[1:] if UNDERLINE.fullmatch(kept[0]) else kept
    ruled = kept and len(kept[-1]) < LONGEST_HEADING and RULE.fullmatch(kept[-1].strip())
    return "\n".join(kept[:-1] if ruled else kept).strip()


def _secrets_in(line: str) -> str:
    """The marked secrets of a line. The last may be left open, if it continues on the next line."""
    return " ".join(re.findall(f"{OPEN}[^{CLOSE}]*{CLOSE}?", line))


def split_at(text: str, headings: Sequence[Heading]) -> tuple[str, list[tuple[Heading, str]]]:
    """What comes before the first heading, and each heading with its text. A secret in a heading goes to its text."""
    if len(headings) > sources.MAX_NOTES:
        raise sources.too_many_notes()
    lines = text.split("\n")
    ends = [*(one.line for one in headings[1:]), len(lines)]
    found = [
        (one, trimmed("\n".join([_secrets_in(lines[one.line]), *lines[one.line + 1 : end]])))
        for one, end in zip(headings, ends, strict=False)
    ]
    return trimmed("\n".join(lines[: headings[0].line] if headings else lines)), found
