"""A long reply is made a piece at a time, as its reader takes it, with other requests in between."""

from collections.abc import Iterator
from typing import Any

from django.utils import translation


def in_present_language(pieces: Iterator[Any]) -> Iterator[Any]:
    """The same pieces, each made in the language of the view that calls this."""
    language = translation.get_language()

    def following() -> Any:
        with translation.override(language):
            return next(filter(None, pieces), None)

    return iter(following, None)
