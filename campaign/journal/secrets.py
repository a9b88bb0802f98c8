"""A GM's `{{secrets}}`: taken out of an entry when it is saved, and put back only for a GM."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence
from difflib import Match, SequenceMatcher
from itertools import accumulate

MARK = re.compile(r"(?<!\\)\{\{((?:\\.|[^{}\\]|\{[^{}]*\})*)\}\}", re.DOTALL)  # it may hold asides
LINE_MARKUP = re.compile(r"[-+*#>0-9.) \t]*")
MAX_SECRETS = 500
MAX_COMPARISONS = 3_000_000
Secret = tuple[int, str]


def stray_mark(typed: str) -> bool:
    """A secret that is opened and not closed, or the reverse, would be published."""
    return re.search(r"(?<!\\)(\{\{|\}\})", MARK.sub("", typed)) is not None


def take_out(typed: str) -> tuple[str, list[Secret]]:
    public, found, done = "", [], 0
    for match in MARK.finditer(typed):
        before, after = public + typed[done : match.start()], typed[match.end() :]
        left, right = _dressing(before, after)
        left = min(left, match.start() - done)
        public, done = before[: len(before) - left], match.end() + right
        found.append((len(public), typed[match.start() - left : done]))
    return public + typed[done:], found


def _dressing(before: str, after: str) -> tuple[int, int]:
    """How many characters on each side go with a secret, so that no gap or empty markup shows where it was."""
    stars = min(len(before) - len(before.rstrip("*_~")), len(after) - len(after.lstrip("*_~")))
    head, tail = before[: len(before) - stars], after[stars:]
    line = head[head.rfind("\n") + 1 :]
    if not tail.partition("\n")[0].strip() and LINE_MARKUP.fullmatch(line):
        head = head[: len(head) - len(line)]
    space_before, space_after = head[len(head.rstrip()) :], tail[: len(tail) - len(tail.lstrip())]
    # One of the two spaces stays: the stronger break, or the one that keeps two words apart.
    stronger = space_before.count("\n") > space_after.count("\n") or tail[:1].isalnum()
    if not head.strip() or (stronger and tail.strip()):
        tail = tail.lstrip()
    else:
        head = head.rstrip()
    return len(before) - len(head), len(after) - len(tail)


def put_back(public: str, secrets: Sequence[Sequence[int | str]]) -> str:
    parts, done = [], 0
    for offset, secret in secrets:
        parts += [public[done : int(offset)], str(secret)]
        done = int(offset)
    return "".join(parts) + public[done:]


class _Matcher(SequenceMatcher[str]):
    """Its work can grow with the cube of the text. What it has no time left for counts as rewritten."""

    def __init__(self, before: Sequence[str], after: Sequence[str]) -> None:
        super().__init__(None, before, after)
        times, popular = Counter(after), vars(self)["bpopular"]  # it skips those that are too common to tell anything
        self.work = [0, *accumulate(1 if part in popular else 1 + times[part] for part in before)]
        self.left = MAX_COMPARISONS

    def find_longest_match(self, alo: int = 0, ahi: int | None = None, blo: int = 0, bhi: int | None = None) -> Match:
        self.left -= self.work[-1 if ahi is None else ahi] - self.work[alo]
        return super().find_longest_match(alo, ahi, blo, bhi) if self.left >= 0 else Match(alo, blo, 0)


def follow(old: str, new: str, secrets: Sequence[Sequence[int | str]]) -> list[Secret]:
    """Keep each secret beside the words that it followed, when someone who cannot see it edits the text."""
    if not secrets:
        return []
    # Whole sentences are compared, which keeps a long entry quick.
    before, after = (re.findall(r"[^.!?\n]+[.!?]*|[.!?]+|\n", text) for text in (old, new))
    old_at, new_at = ([0, *accumulate(map(len, parts))] for parts in (before, after))
    blocks = _Matcher(before, after).get_opcodes()
    ends = [old_at[block[2]] for block in blocks]

    def moved(offset: int) -> int:
        if not offset or (index := bisect_left(ends, offset)) == len(blocks):
            return 0
        tag, old_from, _old_to, new_from, new_to = blocks[index]
        return new_at[new_from] + offset - old_at[old_from] if tag == "equal" else new_at[new_to]

    return [(moved(int(offset)), str(secret)) for offset, secret in secrets]
