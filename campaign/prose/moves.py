"""Paragraphs that either side of a merge has moved.

A comparison sees a move as one paragraph cut and another added, and the other side's edit would then land on the wrong
one. So all three texts are first put in the same order.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from campaign.prose import diffs
from rules.markup import SECRET

MAX_COMPARED = 40_000  # pairs of changed paragraphs. Past it, only paragraphs that were moved unchanged are recognised


class _Side:
    """One edit of the base. `origins` gives, by position, the base's paragraph that each of its own comes from."""

    def __init__(self, base: Sequence[str], text: str) -> None:
        self.paragraphs = _paragraphs(text)
        self.origins = _origins(base, self.paragraphs)
        self.order = [self.origins[at] for at in sorted(self.origins)]
        edits = diffs.edits(*([str(index) for index in order] for order in (sorted(self.order), self.order)))
        self.moved = {int(index) for edit in edits for index in edit.new}

    def arranged(self, order: Sequence[int], spaces: Mapping[int, str]) -> str:
        """A new paragraph goes with the one before it, except that those at the end stay there."""
        blocks: dict[int, list[str]] = defaultdict(list)
        last, current, end = max(self.origins, default=-1), -1, []
        for at, paragraph in enumerate(self.paragraphs):
            if at in self.origins:
                current = self.origins[at]
                blocks[current].append(_spaced(paragraph, spaces.get(current)))
            elif at > last and not SECRET.fullmatch(paragraph.strip()):
                end.append(paragraph)
            else:
                blocks[current].append(paragraph)
        return "".join([*(paragraph for index in (-1, *order) for paragraph in blocks[index]), *end])


def in_one_order(base: str, mine: str, theirs: str) -> tuple[str, str, str]:
    """The three texts with both sides' moves made. Each must begin with a line break, as its later paragraphs do."""
    old = _paragraphs(base)
    sides = _Side(old, mine), _Side(old, theirs)
    if not any(side.moved for side in sides):
        return base, mine, theirs
    order, spaces = list(range(len(old))), dict[int, str]()
    for side in reversed(sides):  # where both moved one paragraph, it ends up where I put it
        order = [index for index in order if index not in side.moved]
        for before, index in zip([None, *side.order], side.order, strict=False):
            if index in side.moved:
                order.insert(0 if before is None else order.index(before) + 1, index)
        if side.moved:
            spaces |= {index: _space(side.paragraphs[at]) for at, index in side.origins.items()}
    arranged = "".join(_spaced(old[index], spaces.get(index)) for index in order)
    return arranged, sides[0].arranged(order, spaces), sides[1].arranged(order, spaces)


def _space(paragraph: str) -> str:
    return paragraph[: len(paragraph) - len(paragraph.lstrip())]


def _spaced(paragraph: str, space: str | None) -> str:
    return paragraph if space is None else space + paragraph.lstrip()


def _paragraphs(text: str) -> list[str]:
    """Each line, with the space before it. A secret is never split, however many lines it has."""
    found: list[str] = []
    for sentence in diffs.sentences(text):
        if found and "\n" not in _space(sentence):
            found[-1] += sentence
        else:
            found.append(sentence)
    return found


def _origins(base: Sequence[str], edited: Sequence[str]) -> dict[int, int]:
    """First the paragraphs that stayed, then those moved unchanged, and then the pairs that are most alike."""
    old, new = ([paragraph.strip() for paragraph in side] for side in (base, edited))
    origins, cut, added, old_at, new_at = dict[int, int](), list[int](), list[int](), 0, 0
    for edit in (*diffs.edits(old, new), diffs.Edit(len(old), len(old), ())):
        origins |= {new_at + step: old_at + step for step in range(edit.start - old_at)}
        new_at += edit.start - old_at
        cut += range(edit.start, edit.end)
        added += range(new_at, new_at + len(edit.new))
        old_at, new_at = edit.end, new_at + len(edit.new)
    by_text: dict[str, list[int]] = defaultdict(list)
    for index in reversed(cut):
        by_text[old[index]].append(index)
    origins |= {at: by_text[new[at]].pop() for at in added if by_text[new[at]]}
    were = {index: _words(old[index]) for left in by_text.values() for index in left}
    are = {at: _words(new[at]) for at in added if at not in origins}
    if len(were) * len(are) > MAX_COMPARED:
        return origins
    pairs = ((diffs.likeness(was, now), at, index) for index, was in were.items() for at, now in are.items())
    for _likeness, at, index in sorted((pair for pair in pairs if pair[0] > diffs.ALIKE), key=lambda pair: -pair[0]):
        if at not in origins and were.pop(index, None) is not None:
            origins[at] = index
    return origins


def _words(paragraph: str) -> diffs.Words:
    """The words by which a paragraph is recognised: those outside its secrets, unless it is all secret."""
    return diffs.words(SECRET.sub("", paragraph)) or diffs.words(paragraph)
