"""What a heading or a file's name says of an evening: its number, its title and its date."""

import re
from contextlib import suppress
from dataclasses import dataclass
from datetime import date

from campaign.journal.numbers import MAX_NUMBER, tidy
from rules.frozen import replace
from rules.texts import one_line
from rules.words import fold

YEARS = range(1_970, 2_100)
# Words that come before an evening's number. A diary is split at the first kind that it uses, so the chapters of a
# session stay inside it.
SERIES = (
    r"diario(?: de (?:la )?(?:campa[ñn]a|viaje|sesi[oó]n))?|(?:(?:campaign|travel) )?(?:diary|journal)(?: entry)?",
    r"sesi[oó]n(?:es)?|sessions?(?: (?:notes|log|recap|report|summary))?|partida|s(?=[0-9])",
    r"entrada|entry|recap|log|game",
    r"cap[ií]tulo|chapter|episodio|episode|ep\.?",
)
DIARY, SESSION, BARE = 0, 1, len(SERIES)  # indexes in SERIES; a bare number has no word before it
SPELT = {
    word: number
    for words in (
        "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen "
        "seventeen eighteen nineteen twenty",
        "cero uno dos tres cuatro cinco seis siete ocho nueve diez once doce trece catorce quince dieciséis "
        "diecisiete dieciocho diecinueve veinte",
        "zeroth first second third fourth fifth sixth seventh eighth ninth tenth",
        "cero primera segunda tercera cuarta quinta sexta séptima octava novena décima",
    )
    for number, word in enumerate(words.split())
}
ROMAN = {
    "X" * tens + units: 10 * tens + n
    for tens in range(4)
    for n, units in enumerate(["", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX"])
    if tens or n
}
MONTHS = {
    name: number
    for names in (
        "jan feb mar apr may jun jul aug sep oct nov dec",
        "ene feb mar abr may jun jul ago sep oct nov dic",
    )
    for number, name in enumerate(names.split(), 1)
}
NUMBER = r"(?P<number>[0-9]{1,9})(?:[.,](?P<part>[0-9]{1,2})(?![0-9]))?"
SUFFIX = r"(?P<suffix> ?(?:bis|ter)\b|[a-e]\b|(?:[-–.x]| ?[&+] ?| y | and )[0-9]{1,4}\b)?"
WORD = rf"(?P<word>{'|'.join(SPELT)}|(?-i:{'|'.join(ROMAN)}))\b"
SIGN = r"[ ,:_-]{0,3}(?:(?:n\.? ?[º°o]|n[uú]m(?:ero|ber)?|n)\.? ?|# ?)?"
NUMBERED = [
    *(re.compile(rf"\b(?:{words}){SIGN}(?:{NUMBER}{SUFFIX}(?![^\W_])|(?<=\W){WORD})", re.I) for words in SERIES),
    re.compile(rf"^{SIGN}{NUMBER}{SUFFIX}(?![^\W_])", re.I),
]
ORDINAL = re.compile(rf"(?:(?P<number>[0-9]{{1,4}})(?:\.?[ªº]|a|st|nd|rd|th)|{WORD}) (?:sesi[oó]n|session)\b", re.I)
FIRST = re.compile(r"(prologue|prologo|prelude|preludio)\b")
UNNUMBERED = re.compile(FIRST.pattern + r"|(epilogue|epilogo|interlude|interludio|intermission|one.?shot)\b")
DATES = [
    re.compile(pattern, re.I)
    for pattern in (
        r"(?<!\d)(?P<year>[12][09][0-9]{2})(?P<mark>[-/._ ]?)(?P<month>[01][0-9])(?P=mark)(?P<day>[0-3][0-9])(?!\d)",
        r"(?<![0-9])(?P<year>[12][09][0-9]{2})[-/](?P<month>[01]?[0-9])[-/](?P<day>[0-3]?[0-9])(?![0-9])",
        r"\b(?P<day>[0-3]?[0-9])(?:st|nd|rd|th)? (?:de |of )?(?P<name>[a-z]{3,10})\.?,? (?:del? )?(?P<year>[0-9]{4})\b",
        r"\b(?P<name>[a-z]{3,10})\.? (?P<day>[0-3]?[0-9])(?:st|nd|rd|th)?,? (?P<year>[0-9]{4})\b",
        r"\b(?P<one>[0-3]?[0-9])[-/.](?P<other>[0-3]?[0-9])[-/.](?P<year>[0-9]{4}|[0-9]{2})\b",
    )
]
SEPARATORS = " :·|–—-.,)_"


@dataclass(frozen=True)
class Label:
    """`series` is an index in `SERIES`. `before` and `after` are the words on each side of "Session 3"."""

    text: str = ""
    series: int | None = None
    whole: int = 0
    part: str = ""  # its decimals
    suffix: str = ""  # such as "bis"
    before: str = ""
    after: str = ""
    played_on: date | None = None
    only_a_date: bool = False

    @property
    def number(self) -> float | None:
        return None if self.series is None else tidy(float(f"{self.whole}.{self.part}"))

    @property
    def title(self) -> str:
        """The words after its number. It is the whole text if the number has a suffix, or words before "Session"."""
        if self.series is None or self.suffix or re.search(r"\w", self.before):
            return "" if self.only_a_date else self.text
        return self.after.lstrip(SEPARATORS)

    @property
    def is_prologue(self) -> bool:
        return FIRST.match(fold(self.text)) is not None

    @property
    def is_unnumbered_evening(self) -> bool:
        return UNNUMBERED.match(fold(self.text)) is not None


def _dated(text: str) -> tuple[date | None, int, int]:
    """The first date in a text, with its start and end. For 03/04/2021, which could be two days, the date is None."""
    for match in filter(None, (pattern.search(text) for pattern in DATES)):
        found = match.groupdict()
        year = int(found["year"]) + 2_000 * (len(found["year"]) == 2)
        if "one" in found:
            month, day = sorted((int(found["one"]), int(found["other"])))
            if month != day and day <= 12:
                return None, *match.span()
        else:
            month, day = int(found.get("month") or MONTHS.get(found["name"][:3].lower(), 0)), int(found["day"])
        with suppress(ValueError):
            return date(year, month, day) if year in YEARS else None, *match.span()
    return None, 0, 0


def date_in(text: str) -> date | None:
    return _dated(text[:300])[0]


def read(heading: str) -> Label:
    text = one_line(heading[:1_000]) + heading[1_000:]
    played_on, start, end = _dated(text[:300])
    only_a_date = bool(end) and not re.search(r"\w", text[:start] + text[end:])
    undated = text[:start] + "~" * (end - start) + text[end:300]  # a date's figures are no number
    matches = [(series, match) for series, pattern in enumerate(NUMBERED) if (match := pattern.search(undated))]
    matches += [(SESSION, match)] if (match := ORDINAL.match(undated)) else []
    for series, match in sorted(matches, key=lambda one: (one[0] == BARE, one[1].start())):
        found = match.groupdict()
        word = found.get("word") or ""
        whole = int(found["number"]) if found["number"] else ROMAN.get(word, SPELT.get(word.lower(), 0))
        if whole < MAX_NUMBER and not (whole in YEARS and series in (DIARY, BARE)):  # "Diary 2019" is a title
            before = (undated if played_on else text)[: match.start()]
            part, suffix = found.get("part") or "", (found.get("suffix") or "").strip().lower()
            return Label(text, series, whole, part, suffix, before, text[match.end() :], played_on)
    return Label(text, played_on=played_on, only_a_date=only_a_date)


def of_file(stem: str) -> Label:
    """A name such as `2021-03-04-session-3-the-ford` is read as words."""
    played_on, start, end = _dated(stem)
    rest = stem[end:].lstrip(SEPARATORS) if played_on and not start else stem
    if rest and " " not in rest and not _dated(rest)[2]:
        rest = re.sub(r"[-_]+(?![0-9])|(?<![0-9])[-_]+", " ", rest).strip() or rest
        rest = rest[0].upper() + rest[1:]
    label = read(rest or stem)
    return replace(label, played_on=played_on)
