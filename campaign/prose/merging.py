"""Joining two edits of one text. Two edits clash only where they change the same sentence in different ways."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from campaign.prose.diffs import Edit, alike, edits, sentences
from campaign.prose.moves import in_one_order

START = "\n\n"  # put before a text, so that its first sentence is compared as one that begins any other paragraph


@dataclass(frozen=True)
class Clash:
    """A passage as each side has it, with the space that comes before it."""

    mine: str
    theirs: str

    @property
    def both(self) -> str:
        touching = self.theirs and self.mine and not self.mine[0].isspace()
        return self.theirs + " " * bool(touching) + self.mine


def merge(base: str | None, mine: str, theirs: str) -> list[str | Clash]:
    """The passages of the joined text, to be stripped once joined. With no `base`, every difference is a clash."""
    mine, theirs = (START + text if text else "" for text in (mine, theirs))
    if base is None:
        return list(_side_by_side(sentences(mine), sentences(theirs)))
    old, own, other = map(sentences, in_one_order(START + base if base else "", mine, theirs))
    passages: list[str | Clash] = []
    done = 0
    for start, end, my_edits, their_edits in _groups(_apart(edits(old, own)), _apart(edits(old, other))):
        passage = Clash(*(_applied(old, start, end, side) for side in (my_edits, their_edits)))
        passages.append("".join(old[done:start]))
        if not my_edits or not their_edits:
            passages.append(passage.mine if my_edits else passage.theirs)
        else:
            passages.append(_settled(passage, only_added=start == end))
        done = end
    return [*passages, "".join(old[done:])]


def _side_by_side(mine: Sequence[str], theirs: Sequence[str]) -> Iterator[str | Clash]:
    done = 0
    for edit in edits(theirs, mine):
        yield "".join(theirs[done : edit.start])
        yield Clash("".join(edit.new), "".join(theirs[edit.start : edit.end]))
        done = edit.end
    yield "".join(theirs[done:])


def _apart(found: Sequence[Edit]) -> list[Edit]:
    """Neighbouring sentences that were each changed are separate edits, so that only the one that clashes is asked."""
    apart = []
    for edit in found:
        if edit.end - edit.start == len(edit.new):
            apart += [Edit(at, at + 1, (piece,)) for at, piece in enumerate(edit.new, edit.start)]
        else:
            apart.append(edit)
    return apart


def _groups(mine: Sequence[Edit], theirs: Sequence[Edit]) -> Iterator[tuple[int, int, list[Edit], list[Edit]]]:
    """Each stretch of the base that was edited, with both sides' edits to it."""
    ordered = sorted(
        ((edit, side) for side, own in enumerate((mine, theirs)) for edit in own),
        key=lambda pair: (pair[0].start, pair[0].end),
    )
    start = end = -1
    sides: tuple[list[Edit], list[Edit]] = ([], [])
    for edit, side in ordered:
        # Edits that only touch are one if both add at one place, or both wrote the same sentence there.
        repeats = any(set(edit.new) & set(other.new) for other in sides[1 - side][-1:])
        if edit.start > end or (edit.start == end and not repeats and start != edit.end):
            if any(sides):
                yield start, end, *sides
            start, sides = edit.start, ([], [])
        end = max(end, edit.end)
        sides[side].append(edit)
    if any(sides):
        yield start, end, *sides


def _applied(old: Sequence[str], start: int, end: int, own: Sequence[Edit]) -> str:
    pieces: list[str] = []
    for edit in own:
        pieces += [*old[start : edit.start], *edit.new]
        start = edit.end
    return "".join([*pieces, *old[start:end]])


def _settled(clash: Clash, *, only_added: bool) -> str | Clash:
    """The same change counts once. What both sides added at one place is all kept, unless it says the same twice."""
    if clash.mine == clash.theirs:
        return clash.mine
    if not only_added:
        return clash
    shorter, longer = sorted((sentences(clash.mine), sentences(clash.theirs)), key=len)
    if longer[: len(shorter)] == shorter:
        return "".join(longer)
    if alike(clash.mine, clash.theirs):
        return clash
    # What goes on with the paragraph comes before what begins a new one.
    return clash.mine + clash.theirs if clash.theirs[0] == "\n" and clash.mine[0] != "\n" else clash.both
