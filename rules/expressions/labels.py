"""A formula is typed with labels, in the typist's language, and stored with keys that no renaming changes."""

import re
from collections.abc import Sequence

from rules.expressions.parsing import FUNCTIONS
from rules.expressions.scanning import folded, tidied
from rules.words import name_key


def replace_labels(typed: str, labels: Sequence[tuple[str, str]]) -> str:
    """`labels` pairs each label with what to store in its place. The formula is not checked here."""
    typed = tidied(typed)
    exact = {name_key(tidied(label)): key for label, key in labels}
    loose = {folded(tidied(label)): key for label, key in reversed(labels) if label.strip()}
    if not loose:
        return typed
    every = "|".join(map(re.escape, sorted(loose, key=len, reverse=True)))
    # A label that could be read as a function, as dice or as a number must be marked with @.
    bare = rf"(?<!\w)(?!(?:{FUNCTIONS}) ?\(|[0-9]*d(?:[0-9%(@]|f\b)|[0-9]+(?! ?[^\W\d]))({every})(?!\w)"
    parts, at = [], 0
    for found in re.finditer(rf"@\{{({every})\}}|@({every})(?!\w)|{bare}", folded(typed)):
        group = found.lastindex or 1
        key = exact.get(name_key(typed[found.start(group) : found.end(group)])) or loose[found[group]]
        parts += [typed[at : found.start()], key]
        at = found.end()
    return "".join([*parts, typed[at:]])
