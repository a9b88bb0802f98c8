"""What differs between two texts, by sentences or by words."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from diff_match_patch import diff_match_patch

from rules.markup import SECRET

SENTENCE = re.compile(r"\s*\S.*?(?:[.!?…][\"'”’»)*_]*(?=\s)|[。！？]|(?=\n)|$)|\s+")
WORD = re.compile(r"[^\W\u3040-\u9fff]+")  # Japanese and Chinese have no spaces, so each character is a word
TOKEN = re.compile(rf"{WORD.pattern}|\s+|.")
Words = Counter[str]
ALIKE = 0.5
SAME, REMOVED, ADDED = "same", "removed", "added"


@dataclass(frozen=True)
class Edit:
    """The old pieces from `start` up to `end` became `new`."""

    start: int
    end: int
    new: tuple[str, ...]


@dataclass(frozen=True)
class Run:
    """A stretch of text that is the `SAME` in both versions, was `REMOVED` or was `ADDED`."""

    change: str
    text: str


def sentences(text: str) -> list[str]:
    """A text's sentences, each with the space before it, so that they add up to the text. A secret counts as one."""
    pieces, done = [], 0
    for secret in SECRET.finditer(text):
        before = text[done : secret.start()]
        words = before.rstrip()
        pieces += [*SENTENCE.findall(words), before[len(words) :] + secret[0]]
        done = secret.end()
    return pieces + SENTENCE.findall(text[done:])


def words(text: str) -> Words:
    return Counter(token for token in TOKEN.findall(text.casefold()) if token.isalnum())


def likeness(one: Words, other: Words) -> float:
    """The share of their words that two texts have in common, from 0 to 1."""
    return 2 * (one & other).total() / (one.total() + other.total() or 1)


def alike(one: str, other: str) -> bool:
    """Whether one text reads as an edit of the other."""
    return likeness(words(one), words(other)) > ALIKE


def edits(old: Sequence[str], new: Sequence[str]) -> list[Edit]:
    """The edits from `old` to `new`, in order. What the library has not compared in a second counts as rewritten."""
    letters: dict[str, str] = {}  # it compares strings, so each distinct piece stands as one letter
    coded = ("".join(letters.setdefault(piece, chr(len(letters))) for piece in side) for side in (old, new))
    found: list[Edit] = []
    old_at = new_at = 0
    for operation, run in diff_match_patch().diff_main(*coded, checklines=False):
        old_end = old_at + len(run) * (operation != diff_match_patch.DIFF_INSERT)
        new_end = new_at + len(run) * (operation != diff_match_patch.DIFF_DELETE)
        if operation != diff_match_patch.DIFF_EQUAL:
            edit = Edit(old_at, old_end, tuple(new[new_at:new_end]))
            if found and found[-1].end == old_at:
                last = found.pop()
                edit = Edit(last.start, old_end, last.new + edit.new)
            found.append(edit)
        old_at, new_at = old_end, new_end
    return found


def _stretches(old: Sequence[str], new: Sequence[str]) -> Iterator[tuple[str, str]]:
    """Both texts side by side, as stretches that are equal and stretches that differ."""
    done = 0
    for edit in edits(old, new):
        yield (same := "".join(old[done : edit.start])), same
        yield "".join(old[edit.start : edit.end]), "".join(edit.new)
        done = edit.end
    yield (same := "".join(old[done:])), same


def compare(old: str, new: str) -> list[Run]:
    """A sentence that was touched up is compared word by word, and one that was rewritten is marked whole."""
    runs: list[Run] = []
    for before, after in _stretches(sentences(old), sentences(new)):
        touched_up = before != after and alike(before, after)
        for was, now in _stretches(TOKEN.findall(before), TOKEN.findall(after)) if touched_up else [(before, after)]:
            for run in [Run(SAME, now)] if was == now else [Run(REMOVED, was), Run(ADDED, now)]:
                if run.text and runs and runs[-1].change == run.change:
                    runs[-1] = Run(run.change, runs[-1].text + run.text)
                elif run.text:
                    runs.append(run)
    return runs
