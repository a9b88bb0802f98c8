"""Keeping each secret with the words around it, when someone who cannot see it edits the text."""

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from itertools import accumulate

from campaign.prose.diffs import TOKEN, edits, likeness, sentences, words
from campaign.prose.secrets import Secret

RECOGNISABLE = 0.35  # the share of its words by which a paragraph is still itself
NEAREST = 300  # how many changed paragraphs are searched for one, which keeps a long text quick


class _Pieces:
    """A text cut into pieces, with the offset at which each starts."""

    def __init__(self, pieces: Sequence[str]) -> None:
        self.pieces, self.starts = pieces, [0, *accumulate(map(len, pieces))]
        self.places: dict[str, list[int]] = defaultdict(list)
        for index, piece in enumerate(pieces):
            self.places[piece.strip()].append(index)

    def ending_at(self, offset: int) -> int:
        """The piece that holds the character before this offset."""
        return min(max(bisect_left(self.starts, offset) - 1, 0), len(self.pieces) - 1)

    def words_start(self, index: int) -> int:
        return self.starts[index + 1] - len(self.pieces[index].lstrip())


Placed = Sequence[Sequence[int | str]]  # secrets as they are stored, each an offset and its text


def follow(old: str, new: str, secrets: Placed, home: tuple[str, Placed] | None = None) -> list[Secret]:
    """The secrets of `old`, at their offsets in `new`. One that is a whole paragraph follows the paragraph before it.

    `home` is the text and the secrets as a GM last saved them. A secret whose paragraph was cut since then returns
    to it, if the new text has it back.
    """
    found = [(min(int(offset), len(old)), str(secret)) for offset, secret in secrets]
    if old == new or not found:
        return found
    if not new:
        return [(0, secret) for _offset, secret in found]
    revision, returning = _Revision(old, new), _returning(old, new, *home) if home else {}
    places = [
        returning[secret].pop(0) if returning.get(secret) else revision.place(offset, secret) if old else 0
        for offset, secret in found
    ]
    return sorted(zip(places, (secret for _offset, secret in found), strict=True), key=lambda one: one[0])


def _returning(old: str, new: str, text: str, secrets: Placed) -> dict[str, list[int]]:
    """The new offsets of the secrets whose paragraph is in the GM's text and in the new one, and not in the old."""
    places: dict[str, list[int]] = defaultdict(list)
    if text and text != old:
        until_now, from_now = _Revision(text, old), _Revision(text, new)
        for offset, secret in ((min(int(offset), len(text)), str(secret)) for offset, secret in secrets):
            if from_now.keeps_paragraph_at(offset) and not until_now.keeps_paragraph_at(offset):
                places[secret].append(from_now.place(offset, secret))
    return places


class _Revision:
    """Where the places of an old text are in a new one. A paragraph here is a line, as the markup shows it."""

    def __init__(self, old: str, new: str) -> None:
        self.old, self.new = old, new
        self.old_lines, self.new_lines = (_Pieces(re.findall(r"\s*[^\n]+|\s+", text)) for text in (old, new))
        self.old_sentences, self.new_sentences = (_Pieces(sentences(text)) for text in (old, new))
        before, after = ([line.strip() for line in side.pieces] for side in (self.old_lines, self.new_lines))
        self.edits = edits(before, after)
        self.changed = [(at, words(line)) for at, line in enumerate(after) if line not in self.old_lines.places]
        self.line_for = cache(self._line_for)
        self.tokens = cache(self._tokens)

    def _opens_line(self, offset: int) -> bool:
        return not offset or self.old[offset - 1] == "\n"

    def keeps_paragraph_at(self, offset: int) -> bool:
        return self.line_for(self.old_lines.ending_at(offset + self._opens_line(offset))) is not None

    def place(self, offset: int, secret: str) -> int:
        if not offset and secret.endswith("\n"):
            return 0
        opens_line = self._opens_line(offset)
        line = self.old_lines.ending_at(offset + opens_line)
        found = self.line_for(line)
        if found is not None and opens_line:
            return self.new_lines.words_start(found)
        if found is not None and offset == self.old_lines.starts[line + 1] and secret.startswith("\n"):
            return self.new_lines.starts[found + 1]
        if not opens_line and (beside_sentence := self._by_sentence(offset)) is not None:
            return beside_sentence
        if found is not None:
            return self._by_words(line, found, offset)
        return self.new_lines.starts[self._aligned(line)[0]]

    def _aligned(self, line: int) -> tuple[int, bool]:
        """How many new lines come up to and with this old one, and whether it stayed as and where it was."""
        shift = 0
        for edit in self.edits:
            if line < edit.start:
                break
            if line < edit.end:
                return edit.start + shift + min(line - edit.start + 1, len(edit.new)), False
            shift += len(edit.new) - (edit.end - edit.start)
        return line + shift + 1, True

    def _line_for(self, line: int) -> int | None:
        """The same paragraph wherever it is now, or else the changed one that is most like it."""
        text, (after, stayed) = self.old_lines.pieces[line].strip(), self._aligned(line)
        if stayed:
            return after - 1
        if same := self.new_lines.places.get(text):
            return min(same, key=lambda at: abs(at - after))
        own, nearest = words(text), sorted(self.changed, key=lambda one: abs(one[0] - after + 1))[:NEAREST]
        best = max(((likeness(own, other), at) for at, other in nearest), key=lambda one: one[0], default=(0, 0))
        return best[1] if best[0] >= RECOGNISABLE else None

    def _by_sentence(self, offset: int) -> int | None:
        """In the same sentence, if each text has it just once. That follows a paragraph that was split or joined."""
        index = self.old_sentences.ending_at(offset)
        text = self.old_sentences.pieces[index].strip()
        if len(self.old_sentences.places[text]) != 1 or len(found := self.new_sentences.places.get(text, [])) != 1:
            return None
        within = offset - self.old_sentences.words_start(index)
        return max(self.new_sentences.words_start(found[0]) + min(within, len(text)), 0)

    def _tokens(self, line: int, found: int) -> tuple[list[int], list[int]]:
        """Offsets within the old line, and what each has become in the new one."""
        old, new = self.old_lines.pieces[line].lstrip(), self.new_lines.pieces[found].lstrip()
        before = _Pieces(TOKEN.findall(old))
        were, are = [0], [0]
        for edit in edits(before.pieces, TOKEN.findall(new)):
            start = are[-1] + before.starts[edit.start] - were[-1]
            were += [before.starts[edit.start], before.starts[edit.end]]
            are += [start, start + len("".join(edit.new))]
        return were, are

    def _by_words(self, line: int, found: int, offset: int) -> int:
        """After the same words, or after whatever replaced them."""
        were, are = self.tokens(line, found)
        within = max(offset - self.old_lines.words_start(line), 0)
        index = bisect_right(were, within) - 1
        inside_an_edit = index % 2 and within > were[index]
        return self.new_lines.words_start(found) + (
            are[index + 1] if inside_an_edit else are[index] + within - were[index]
        )
