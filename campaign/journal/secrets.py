"""A GM's `{{secrets}}`: taken out of an entry when it is saved, and put back only for a GM."""

import re
from collections.abc import Sequence
from difflib import SequenceMatcher
from itertools import accumulate

MARK = re.compile(r"(?<!\\)\{\{((?:\\.|[^{}\\]|\{[^{}]*\})*)\}\}", re.DOTALL)  # it may hold asides
Secret = tuple[int, str]


def stray_mark(typed: str) -> bool:
    """A secret that is opened and not closed, or the reverse, would be published."""
    return re.search(r"(?<!\\)(\{\{|\}\})", MARK.sub("", typed)) is not None


def take_out(typed: str) -> tuple[str, list[Secret]]:
    """The space beside a secret goes with it, or the gap would show where it was."""
    public, found, done = "", [], 0
    for match in MARK.finditer(typed):
        before = typed[done : match.start()]
        kept = before.rstrip() if public or before.strip() else ""
        public, done = public + kept, match.end()
        end = len(typed) - len(typed[done:].lstrip()) if not public else done
        found.append((len(public), before[len(kept) :] + typed[match.start() : end]))
        done = end
    return public + typed[done:], found


def put_back(public: str, secrets: Sequence[Sequence[int | str]]) -> str:
    parts, done = [], 0
    for offset, secret in secrets:
        parts += [public[done : int(offset)], str(secret)]
        done = int(offset)
    return "".join(parts) + public[done:]


def follow(old: str, new: str, secrets: Sequence[Sequence[int | str]]) -> list[Secret]:
    """Keep each secret beside the words that it followed, when someone who cannot see it edits the text."""
    if not secrets:
        return []
    # Whole sentences are compared, which keeps a long entry quick.
    before, after = (re.findall(r"[^.!?\n]+[.!?]*|[.!?]+|\n", text) for text in (old, new))
    old_at, new_at = ([0, *accumulate(map(len, parts))] for parts in (before, after))
    blocks = SequenceMatcher(None, before, after).get_opcodes()

    def moved(offset: int) -> int:
        for tag, old_from, old_to, new_from, new_to in blocks if offset else ():
            if offset <= old_at[old_to]:
                return new_at[new_from] + offset - old_at[old_from] if tag == "equal" else new_at[new_to]
        return 0

    return [(moved(int(offset)), str(secret)) for offset, secret in secrets]
