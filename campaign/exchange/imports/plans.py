"""What an import would do, which is shown before it is done."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum
from itertools import takewhile
from operator import eq
from typing import Any, Protocol

from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext, pgettext_lazy

from campaign.core.commands import digest
from campaign.core.models import Campaign, Membership
from campaign.exchange.imports.questions import Answers, Question
from rules.texts import excerpt

PROBLEMS_SHOWN = 30


class Unreadable(Exception):
    """Nothing can be imported, for these reasons. Answers to its `questions` may mend that."""

    questions: Sequence[Question] = ()

    def __init__(self, *problems: Any) -> None:
        self.problems = [str(problem) for problem in problems[:PROBLEMS_SHOWN]]
        if (count := len(problems) - PROBLEMS_SHOWN) > 0:
            more = ngettext("And %(count)s more problem.", "And %(count)s more problems.", count)
            self.problems.append(more % {"count": count})
        super().__init__("\n".join(self.problems))


class Unanswered(Unreadable):
    """Nothing is wrong with the file, but some of its words have yet to be explained."""

    def __init__(self, questions: Sequence[Question]) -> None:
        super().__init__(*(question.complaint for question in questions if question.is_open))
        self.questions = questions


class Fate(Enum):
    NEW = pgettext_lazy("import", "New")
    REPLACES = _("Differs from yours")
    PRESENT = _("Already here")


@dataclass(frozen=True)
class Line:
    """One thing in the file. `normal` is the same whatever the file's language, and `facts` are for the reader.

    A fact is a label, a value, and the value that it replaces, if any. `left` is what was not carried over.
    """

    name: str
    fate: Fate
    normal: Mapping[str, Any]
    facts: Sequence[tuple[Any, str, str | None]] = ()
    left: Sequence[str] = ()
    secret: bool = False
    section: Any = ""  # its catalogue, where a file fills several


def contrasted(now: str, was: str, most: int = 120) -> tuple[str, str]:
    """Excerpts of two values, from a little before where they differ."""
    same = sum(takewhile(bool, map(eq, now, was)))
    start = now.rfind(" ", 0, same - most // 4) + 1 if same > most // 2 and max(len(now), len(was)) > most else 0
    return "…" * bool(start) + excerpt(now[start:], most), "…" * bool(start) + excerpt(was[start:], most)


@dataclass(frozen=True)
class Choices:
    """What whoever imports has decided. `players` are members' ids, by the number of a character's line."""

    member: Membership
    key: str
    replace: bool = False
    players: Mapping[int, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Plan:
    """`store` says how many things it changed. It needs the lock, and the campaign as the plan found it."""

    lines: Sequence[Line]
    notes: Sequence[str]
    store: Callable[[Choices], int]
    undoable: bool = False  # what it replaces comes back with Undo, and has no earlier versions
    warnings: Sequence[str] = ()  # of whom a replacement touches, which may be secret
    questions: Sequence[Question] = ()

    def count(self, fate: Fate) -> int:
        return sum(line.fate is fate for line in self.lines)

    @property
    def changes(self) -> bool:
        return self.count(Fate.PRESENT) < len(self.lines)

    @property
    def fingerprint(self) -> str:
        return digest([line.fate.name for line in self.lines])


class Planner(Protocol):
    """It writes nothing, and without a campaign reads no database."""

    def __call__(self, data: bytes, campaign: Campaign | None, answers: Answers | None = None) -> Plan: ...


@dataclass(frozen=True, kw_only=True)
class Kind:
    """One thing that can be imported. Its `name` is in its page's address, and is what the command's --kind takes."""

    name: str
    title: Any
    hints: Sequence[Any]  # sentences about the files that it reads
    plan: Planner
    basis: Callable[[Campaign], object]  # quickly reads what a plan depends on, to tell whether that has changed
    shown_at: tuple[str, ...]  # the route that shows what was imported, and its arguments
    is_catalogue: bool = False
    # Reads one pasted entry into its form's values and some notes, or raises `ValidationError`.
    read_entry: Callable[[str], tuple[dict[str, Any], list[str]]] | None = None
    headings: Callable[[], Any] | None = None  # those that its table may have, to tell it from another kind's
    join: Callable[[Sequence[tuple[str, bytes]]], bytes] | None = None  # makes one file of several, or of a zip
    for_players: bool = False

    @property
    def several_files(self) -> bool:
        return self.join is not None


def outcome(plan: Plan, choices: Choices, count: int) -> str:
    """For when the plan has been stored, and `count` things changed."""
    if plan.undoable and count:
        return summary(count, 0, False) + " " + str(_("Undo takes it back."))
    return summary(count, plan.count(Fate.REPLACES), choices.replace)


def summary(count: int, yours: int, replace: bool) -> str:
    """`yours` is how many of the campaign's own differed from the file's."""
    imported = ngettext("%(count)s has been imported.", "%(count)s have been imported.", count) % {"count": count}
    said = imported if count else str(_("There was nothing to change."))
    if not yours:
        return said
    if replace:
        more = ngettext(
            "%(count)s of yours was replaced, and can be restored from its earlier versions.",
            "%(count)s of yours were replaced, and can be restored from their earlier versions.",
            yours,
        )
    else:
        more = ngettext("%(count)s of yours was kept as it is.", "%(count)s of yours were kept as they are.", yours)
    return f"{said} {more % {'count': yours}}"
