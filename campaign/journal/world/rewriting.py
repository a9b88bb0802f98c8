"""Changing some words of a stored text, while its secrets stay where they are."""

from collections.abc import Callable, Sequence
from typing import Any

from rules.markup import SECRET

Edit = tuple[int, int, str]  # from where, to where, and the new words
Editor = Callable[[str], Sequence[Edit]]  # gives a text's edits, in order


def edited(text: str, edits: Sequence[Edit]) -> str:
    parts, done = [], 0
    for start, end, words in edits:
        parts += [text[done:start], words]
        done = end
    return "".join(parts) + text[done:]


def rewritten(text: str, hidden: Sequence[Any], outside: Editor | None, inside: Editor | None) -> tuple[str, list[Any]]:
    """A text and its secrets, edited `outside` them and `inside` them. Words that a secret splits are left alone."""
    edits = [edit for edit in (outside(text) if outside else ()) if not any(edit[0] < at < edit[1] for at, _ in hidden)]

    def moved(offset: int) -> int:
        return offset + sum(len(words) - (end - start) for start, end, words in edits if end <= offset)

    kept = [[moved(at), edited(secret, inside(secret)) if inside else secret] for at, secret in hidden]
    return edited(text, edits), kept


def within_secrets(editor: Editor) -> Editor:
    """An editor that applies `editor` only inside a text's {{secrets}}."""

    def edits(typed: str) -> list[Edit]:
        found = [(secret.start(), editor(secret[0])) for secret in SECRET.finditer(typed)]
        return [(at + start, at + end, words) for at, inner in found for start, end, words in inner]

    return edits
