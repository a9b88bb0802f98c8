"""A sum that has a least result, which is typed as `max(1, d6)` and read as "d6 (at least 1)"."""

import re

FLOORED = re.compile(r"max\(\s*([0-9]{1,9})\s*,(.+)\)")


def split_floor(text: str) -> tuple[str, int | None]:
    """The sum and its least result. Any other text is returned whole, with None."""
    if not (found := FLOORED.fullmatch(text)):
        return text, None
    depth = 0
    for character in found[2]:
        depth += (character == "(") - (character == ")")
        if depth < 0 or (character == "," and not depth):
            return text, None
    return found[2].strip(), int(found[1])
