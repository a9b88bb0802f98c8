"""Reading many rows a few at a time, with no cursor left open in between."""

from collections.abc import Iterator
from typing import Any


def batches(rows: Any, size: int = 200) -> Iterator[list[Any]]:
    """Oldest first. `rows` is a query of models, or of values that include `pk`."""
    rest = rows = rows.order_by("pk")
    while batch := list(rest[:size]):
        yield batch
        rest = rows.filter(pk__gt=batch[-1]["pk"] if isinstance(batch[-1], dict) else batch[-1].pk)
