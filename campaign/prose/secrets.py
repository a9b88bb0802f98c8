"""A GM's `{{secrets}}`: taken out of a text when it is saved, and put back only for a GM."""

import re
from collections.abc import Sequence

from rules.markup import SECRET

LINE_MARKUP = re.compile(r"[-+*#>0-9.) \t]*")
MAX_SECRETS = 500
Secret = tuple[int, str]


def take_out(typed: str) -> tuple[str, list[Secret]]:
    """The public text, and each secret with its offset in that text."""
    public, found, done = "", [], 0
    for match in SECRET.finditer(typed):
        before, after = public + typed[done : match.start()], typed[match.end() :]
        left, right = _padding(before, after)
        left = min(left, match.start() - done)
        public, done = before[: len(before) - left], match.end() + right
        found.append((len(public), typed[match.start() - left : done]))
    return public + typed[done:], found


def readable(typed: str, *, is_gm: bool) -> str:
    """What a GM, or anyone else, may read of a text that is stored with its secrets in it."""
    return typed if is_gm or "{{" not in typed else take_out(typed)[0]


def _padding(before: str, after: str) -> tuple[int, int]:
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
