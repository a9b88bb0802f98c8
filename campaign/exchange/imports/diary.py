"""An existing diary, in Markdown or plain text, split into entries at its headings."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import pairwise, takewhile
from typing import Any

from django import forms
from django.db.models import Max
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from campaign.core.models import Campaign, Membership
from campaign.exchange.imports import files
from campaign.exchange.imports.plans import Choices, Fate, Kind, Line, Plan, Unreadable
from campaign.journal.entries import EntryForm, document_of
from campaign.journal.models import Entry
from campaign.notifications.models import Webhook
from campaign.prose import secrets, versions
from rules.frozen import replace
from rules.markup import stray_mark
from rules.texts import excerpt, one_line

MAX_ENTRIES = 5_000
MAX_REPLACED = 200  # each is compared with its versions while the lock is held
MAX_LINES = 200_000
MAX_SECRETS = 5_000
LONGEST_HEADING = 300
YEARS = range(1_970, 2_100)
# The first of these that a file has is the one that splits it: a session may have chapters, and they stay inside it.
SERIES = (
    r"diario(?: de (?:la )?(?:campa[ñn]a|viaje|sesi[oó]n))?|(?:(?:campaign|travel) )?(?:diary|journal)(?: entry)?",
    r"sesi[oó]n|session|partida",
    r"entrada|entry",
    r"cap[ií]tulo|chapter|episodio|episode",
)
NUMBER = r"[ ,]*(?:(?:n\.? ?[º°o]|n[uú]m(?:ero|ber)?|n)\.? ?|# ?)?(?P<number>[0-9]{1,9})"
TITLE = r"(?: ?(?:[:)·|–—]|[-.](?![0-9])) ?(?P<title>.*)| (?P<remark>(?-i:[(«“\"¡¿A-ZÁÉÍÓÚÑ]).*[^.]))?"
SPACED_TITLE = r"(?:(?: ?(?:[:)·|–—]|[-.](?![0-9])) ?| )(?P<title>.*))?"  # enough, where Markdown marks a heading
HASHES = re.compile(r"(#{1,6}) (.*?)(?: #+)?")
UNDERLINE = re.compile(r" *(={3,}|-{3,}) *")
RULES = re.compile(r"\s*([-=*_] *){3,}")
INDENT = re.compile(r"^[ \t]+(?=[^\W\d_]|[¿¡«—“\"{])", re.MULTILINE)  # which Markdown would take for code


@dataclass(frozen=True)
class Heading:
    """`line` counts from 0. `level` is Markdown's, or 0 for a plain line."""

    line: int
    level: int
    text: str
    number: int = 0
    title: str = ""


@dataclass(frozen=True)
class Page:
    heading: Heading
    text: str


def _short_lines(lines: Sequence[str]) -> Iterator[Heading]:
    fenced = False
    for at, line in enumerate(lines):
        fenced ^= line.startswith("```")
        if fenced or len(line) > LONGEST_HEADING or not (text := one_line(line)):
            continue
        level = int(at + 1 < len(lines) and lines[at + 1].startswith("==="))
        if hashes := HASHES.fullmatch(text):
            level, text = len(hashes[1]), hashes[2]
        yield Heading(at, level, text.replace("**", "").strip("*_ "))


def _numbered(candidates: Sequence[Heading], start: str) -> list[Heading]:
    plain, marked = (re.compile(start + ending, re.IGNORECASE) for ending in (TITLE, SPACED_TITLE))
    found = ((one, (marked if one.level else plain).fullmatch(one.text)) for one in candidates)
    return [
        replace(one, number=int(match["number"]), title=match["title"] or match.groupdict().get("remark") or one.text)
        for one, match in found
        if match
    ]


def _headings(lines: Sequence[str]) -> tuple[list[Heading], bool]:
    """The headings, and whether they are numbered. If none is, those of the top Markdown level that occurs twice."""
    candidates = list(_short_lines(lines))
    with_digits = [one for one in candidates if re.search("[0-9]", one.text)]
    for words in SERIES:
        found = _numbered(with_digits, f"(?:{words}){NUMBER}")
        if len(found) > 1 or (found and found[0].number not in YEARS):  # "Diary 2019" is the title of the whole
            return found, True
    levels = Counter(one.level for one in candidates if one.level)
    level = min((level for level, count in levels.items() if count > 1), default=min(levels, default=None))
    marked = [one for one in candidates if one.level == level]
    numbered = _numbered(marked, NUMBER)
    if len(numbered) == len(marked) == len({one.number for one in numbered}):
        return numbered, True
    return [replace(one, number=n, title=one.text) for n, one in enumerate(marked, 1)], False


def _text(lines: Sequence[str]) -> str:
    """An entry's text, without its heading's underline or the horizontal rule before the next entry."""
    kept = "\n".join(line.rstrip() for line in lines).strip("\n").split("\n")
    kept = kept[1:] if UNDERLINE.fullmatch(kept[0]) else kept
    text = "\n".join(kept[:-1] if kept and len(kept[-1]) < LONGEST_HEADING and RULES.fullmatch(kept[-1]) else kept)
    return (text if "```" in text else INDENT.sub("", text)).strip()


def _gaps(pages: Sequence[Page]) -> list[str]:
    """The numbers that are skipped, which may mean that a heading was missed and two entries were joined."""
    pairs = pairwise(sorted(page.heading.number for page in pages))
    return [f"{low + 1}" + f"–{high - 1}" * (high - low > 2) for low, high in pairs if high - low > 1]


def split(text: str) -> tuple[list[Page], list[str]]:
    """The entries, and notes on the text that was passed over."""
    if text.count("\n") > MAX_LINES or text.count("{{") > MAX_SECRETS:
        problem = _("It has more than %(lines)s lines or %(secrets)s secrets. Split it into smaller files.")
        raise Unreadable(problem % {"lines": MAX_LINES, "secrets": MAX_SECRETS})
    lines = text.split("\n")
    headings, numbered = _headings(lines)
    if len(headings) > MAX_ENTRIES:
        raise Unreadable(_("It has more than %(most)s entries. Split it into smaller files.") % {"most": MAX_ENTRIES})
    ends = [*(heading.line for heading in headings[1:]), len(lines)]
    found = [Page(one, _text(lines[one.line + 1 : end])) for one, end in zip(headings, ends, strict=False)]
    if not (pages := [page for page in found if page.text]):
        raise Unreadable(_("No entry was found. Each begins with a line such as “Session 12: The ford”."))
    notes = [] if numbered else [_("The headings have no numbers, so the entries are numbered in order from 1.")]
    if before := _text(lines[: headings[0].line]):
        notes.append(_("What comes before the first entry is not read: “%(text)s”.") % {"text": excerpt(before, 80)})
    if empty := excerpt(", ".join(page.heading.text for page in found if not page.text), 300):
        notes.append(_("These headings have no text, and are not read: %(names)s.") % {"names": empty})
    if gaps := excerpt(", ".join(_gaps(pages)), 300):
        notes.append(_("No heading was found for these numbers: %(numbers)s.") % {"numbers": gaps})
    if any("![" in page.text for page in pages):
        notes.append(_("Pictures are not carried over. Add them to each entry afterwards."))
    return pages, notes


def _problems(page: Page) -> Iterator[str]:
    for name, value in (("number", page.heading.number), ("title", page.heading.title), ("text", page.text)):
        try:
            EntryForm.base_fields[name].clean(value)
        except forms.ValidationError as error:
            yield f"{EntryForm.base_fields[name].label}: {error.messages[0]}"
            return
    if "{{" in page.heading.title:
        yield _("Everyone reads the title: it cannot hold a secret.")
    if stray_mark(page.text):
        yield _("A secret is not closed, or not opened. Each needs both {{ and }}.")
    if len(secrets.MARK.findall(page.text)) > secrets.MAX_SECRETS:
        problem = _("A text can hold %(count)s secrets at most. Join some, or split the text.")
        yield problem % {"count": secrets.MAX_SECRETS}


def stored_state(campaign: Campaign) -> list[Any]:
    return list(campaign.entries.filter(removed=False).values_list("pk", "number", "title", "text", "secrets"))


def plan(data: bytes, campaign: Campaign | None) -> Plan:
    """The diary's entry of the same number stays, unless whoever imports asks to replace it."""
    pages, notes = split(files.text_of(data))
    rows = campaign.entries.filter(removed=False) if campaign else []
    own = {entry.number: (entry.title, secrets.put_back(entry.text, entry.secrets)) for entry in rows}
    first, problems = dict[int, Page](), list[str]()
    for page in pages:
        number, causes = page.heading.number, list(_problems(page))
        if (twin := first.setdefault(number, page)) is not page:
            cause = _("Line %(line)s has the number %(number)s too. Renumber one.")
            causes.append(cause % {"line": twin.heading.line + 1, "number": number})
        place = _("Line %(line)s (%(text)s)") % {"line": page.heading.line + 1, "text": excerpt(page.heading.text)}
        problems += [f"{place}: {cause}" for cause in causes]
    if problems:
        raise Unreadable(*problems)
    pages.sort(key=lambda page: page.heading.number)
    lines = [_line(page, own.get(page.heading.number)) for page in pages]
    entries = {fate: list[Entry]() for fate in Fate}
    for page, line in zip(pages, lines, strict=True):
        text, hidden = secrets.take_out(page.text)
        entries[line.fate].append(
            Entry(number=page.heading.number, title=page.heading.title, text=text, secrets=hidden)
        )
    return Plan(lines, notes, partial(_store, entries[Fate.NEW], entries[Fate.REPLACES]))


def _line(page: Page, own: tuple[str, str] | None) -> Line:
    """`own` is the title and the text of the diary's entry with that number. A difference is shown where it begins."""
    number, title, text = page.heading.number, page.heading.title, page.text
    fate = Fate.NEW if own is None else Fate.PRESENT if own == (title, text) else Fate.REPLACES
    facts: list[tuple[str, str, str | None]] = [("", excerpt(text, 120), None), (_("Words"), _words(text), None)]
    if own and fate is Fate.REPLACES:
        same = takewhile(lambda pair: pair[0] == pair[1], zip(text.split(" "), own[1].split(" "), strict=False))
        start = sum(len(word) + 1 for word, _same in same)
        now, was = ("…" * bool(start) + excerpt(one[start:], 120) for one in (text, own[1]))
        pairs = [(_("Title"), title, own[0]), (_("Text"), now, was), (_("Words"), _words(text), _words(own[1]))]
        facts = [pair for pair in pairs if pair[1] != pair[2]]
    return Line(f"{number}. {title}", fate, {"number": number, "title": title, "text": text}, facts)


def _words(text: str) -> str:
    return str(len(text.split()))


def _store(new: Sequence[Entry], differing: Sequence[Entry], choices: Choices) -> int:
    member, replacing = choices.member, differing if choices.replace else []
    if len(replacing) > MAX_REPLACED:
        problem = _("One import replaces at most %(most)s entries. Split it into smaller files.")
        raise Unreadable(problem % {"most": MAX_REPLACED})
    _replace(member, replacing)
    if new:
        _add(member, new)
    if new or replacing:
        member.campaign.touch()
    return len(new) + len(replacing)


def _add(member: Membership, entries: Sequence[Entry]) -> None:
    campaign = member.campaign
    for entry in entries:
        entry.campaign, entry.author, entry.author_name = campaign, member, member.user.username
    Entry.objects.bulk_create(entries, batch_size=200)
    # Years of old entries are no news for a Discord channel.
    Webhook.objects.filter(campaign=campaign).update(last_entry=campaign.entries.aggregate(last=Max("pk"))["last"])


def _replace(member: Membership, entries: Sequence[Entry]) -> None:
    """A replaced entry keeps its address, author and details, and its old text becomes an earlier version."""
    imported = {entry.number: entry for entry in entries}
    for own in member.campaign.entries.filter(removed=False, number__in=imported):
        before, entry = document_of(own), imported[own.number]
        own.title, own.text, own.secrets = entry.title, entry.text, entry.secrets
        own.save(update_fields=["title", "text", "secrets"])
        versions.record(member, before, document_of(own))


KIND = Kind(
    name="diary",
    title=gettext_lazy("Diary"),
    hints=[gettext_lazy("Markdown or plain text. Each entry begins with a line such as “Session 12: The ford”.")],
    plan=plan,
    basis=stored_state,
    shown_at=("diary",),
)
