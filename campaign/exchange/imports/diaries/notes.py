"""What was read, before it is stored, and the changes that the GM can make to it in the preview."""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import date

from django.utils.translation import gettext as _

from campaign.exchange.imports.diaries import hiding, numbering
from campaign.journal import markup
from campaign.journal.numbers import tidy
from campaign.journal.topics import MAX_NAME
from campaign.journal.writing import MAX_TEXT
from campaign.prose.secrets import MAX_SECRETS
from rules.frozen import replace
from rules.markup import SECRET
from rules.texts import excerpt, one_line

ENTRY = "entry"  # any other kind is a page's
MAX_TITLE = 200
MAY_BE_SECRET = re.compile(SECRET.pattern + r"|\[\[#[0-9]+!", re.S)  # or an embed, which may become one
LINK_ROOM = 130  # the most that a link grows by, once it has its page's name or its entry's address


@dataclass
class Note:
    """An entry or a page. An entry cannot be secret, so one that is `hidden` is stored as a page for the GMs.

    `source` is its file. Links to the notes that were `joined` to it lead to it.
    """

    id: int
    source: str
    kind: str
    title: str
    text: str = ""
    number: int | float | None = None  # a whole one stays an int in the draft's JSON
    played_on: date | None = None
    aliases: list[str] = field(default_factory=list)
    picture: str = ""
    hidden: bool = False
    left_out: bool = False
    joined: list[int] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)

    @property
    def is_entry(self) -> bool:
        return self.kind == ENTRY

    @property
    def in_diary(self) -> bool:
        return self.is_entry and not self.hidden and not self.left_out

    @property
    def folder(self) -> str:
        return self.source.rpartition("/")[0]

    @property
    def heading(self) -> str:
        return f"{self.number}. {self.title}" if self.is_entry and self.number is not None else self.title

    def text_with(self, *, picture: bool, aliases: bool, played_on: bool) -> str:
        """Its text, headed by the chosen details. They are those that the row it is stored in has no field for."""
        heads = (
            markup.picture(self.picture) if picture and self.picture else "",
            ", ".join(self.aliases) if aliases else "",
            self.played_on.isoformat() if played_on and self.played_on else "",
        )
        return "\n\n".join(filter(None, (*heads, self.text)))

    def paragraphs(self) -> Iterator[tuple[int, str]]:
        """Where it can be split, with the words that begin there. In a text with few blank lines, that is any line."""
        for gap in re.finditer(r"\n\s*" if self.text.count("\n\n") < 3 else r"\n\s*\n|\n(?=#)", self.text):
            if words := excerpt(markup.plain(self.text[gap.end() : gap.end() + 200]), 60):
                yield gap.end(), words


def page_name(title: str) -> str:
    """A page's name must fit inside a link."""
    return one_line(title.translate(str.maketrans("[]{}|\\`", "()()//'")))[:MAX_NAME].strip()


def _part_title(note: Note, part: int) -> str:
    return f"{note.title[: MAX_NAME - 8]} ({part})"


def _room(text: str) -> int:
    """How much of the text one entry or page can hold."""
    most = MAX_TEXT - min(LINK_ROOM * text.count("[[#", 0, MAX_TEXT), MAX_TEXT * 9 // 10)
    secrets = [match.start() for match in MAY_BE_SECRET.finditer(text, 0, most)]
    return min(most, secrets[MAX_SECRETS - 1]) if len(secrets) >= MAX_SECRETS else most


def fits(text: str) -> bool:
    return len(text) <= _room(text)


def parts(text: str) -> Iterator[str]:
    """A text that is too long for one entry or page, cut between paragraphs if it can be."""
    while not fits(text):
        room = _room(text) * 3 // 4  # escaping a secret's braces may lengthen it
        at = next((found for gap in ("\n\n", "\n", " ") if (found := text.rfind(gap, room // 2, room)) > 0), room)
        first, text = hiding.cut(text, at)
        yield first
    yield text


@dataclass
class Draft:
    """`pictures` has the path of each picture's code. `remarks` are about the whole of it."""

    notes: list[Note]
    pictures: dict[str, str] = field(default_factory=dict)
    remarks: list[str] = field(default_factory=list)

    def get(self, note_id: object) -> Note | None:
        return next((note for note in self.notes if str(note.id) == str(note_id)), None)

    def sort(self) -> None:
        """Entries by their numbers, then pages as they were."""
        self.notes.sort(
            key=lambda note: (0, math.inf if note.number is None else note.number) if note.is_entry else (1, 0)
        )

    def previous(self, note: Note) -> Note | None:
        at = self.notes.index(note)
        return next((one for one in reversed(self.notes[:at]) if not one.left_out), None)

    def number_after(self, number: float | None, taken: set[float]) -> float:
        """A free number just after this one, or after all. `taken` are those of the campaign's own entries."""
        used = taken | {note.number for note in self.notes if note.in_diary and note.number is not None}
        if number is not None:
            following = min((one for one in used if one > number), default=math.inf)
            if found := numbering.between(number, following, 1):
                return found[0]
        return int(max(used, default=0)) + 1

    def show(self, note: Note, taken: set[float]) -> None:
        rivals = (one for one in self.notes if one.in_diary and one.number == note.number)
        if note.is_entry and not note.in_diary and (note.number is None or any(rivals)):
            note.number = self.number_after(note.number, taken)
        note.hidden = note.left_out = False

    def split(self, note: Note, at: int, taken: set[float]) -> Note:
        """The second half is as hidden as the first, and is called by its heading if it begins with a public one."""
        note.text, rest = hiding.cut(note.text, at)
        title = _part_title(note, 2)
        if heading := re.match(r"#{1,6} ([^\n{}\[\]|]{1,120})(\n+|$)", rest):
            title, rest = one_line(heading[1].replace("**", "")) or title, rest[heading.end() :]
        new = Note(max(one.id for one in self.notes) + 1, note.source, note.kind, title, rest)
        new.id = max([new.id, *(joined + 1 for one in self.notes for joined in one.joined)])
        new.hidden, new.left_out = note.hidden, note.left_out
        new.number = self.number_after(note.number, taken) if note.is_entry else None
        self.notes.insert(self.notes.index(note) + 1, new)
        return new

    def join(self, first: Note, second: Note) -> bool:
        """The second's title becomes a heading. What was hidden stays so, as a secret. False if it would not fit."""
        added = second.text_with(picture=True, aliases=True, played_on=True)
        if second.title != _part_title(first, 2):  # that title came from a split, and nobody wrote it
            added = f"## {second.title}\n\n{added}".strip()
        if (second.hidden or second.left_out) and not first.hidden:
            added = hiding.with_braces(hiding.hide(SECRET.sub(r"\1", added)))
        if not fits(text := f"{first.text}\n\n{added}".strip()):
            return False
        first.text, first.joined = text, [*first.joined, second.id, *second.joined]
        first.remarks = [*first.remarks, *second.remarks]
        self.notes.remove(second)
        return True

    def renumber(self, start: int) -> None:
        for number, note in enumerate((note for note in self.notes if note.in_diary), start):
            note.number = number

    def cut_long_notes(self) -> None:
        next_id = max((note.id for note in self.notes), default=0) + 1
        for note in [note for note in self.notes if not fits(note.text)]:
            note.text, *others = parts(note.text)
            note.remarks.append(
                _("It is too long for one text, so it is in %(count)s parts.") % {"count": len(others) + 1}
            )
            last = note
            for n, text in enumerate(others, 2):
                number = tidy(last.number + 0.01) if last.number is not None else None
                if number is not None and any(one.in_diary and one.number == number for one in self.notes):
                    number = self.number_after(None, set())
                title = _part_title(note, n)
                part = replace(note, id=next_id, title=title, text=text, number=number, aliases=[], remarks=[])
                self.notes.insert(self.notes.index(last) + 1, part)
                last, next_id = part, next_id + 1
