"""A long reply is made a piece at a time, as its reader takes it, with other requests in between."""

import time
from collections.abc import Callable, Iterable, Iterator
from contextvars import copy_context
from typing import Any

from django.http import HttpResponseBase, StreamingHttpResponse
from django.utils import translation

ASK_AGAIN_SECONDS = 1


def in_present_language(pieces: Iterator[Any]) -> Iterator[Any]:
    """The same pieces, each made in the language and with the active lists of the view that calls this."""
    language, context = translation.get_language(), copy_context()

    def following() -> Any:
        with translation.override(language):
            return next(filter(None, pieces), None)

    return iter(lambda: context.run(following), None)


def while_allowed(response: HttpResponseBase, allowed: Callable[[], bool]) -> HttpResponseBase:
    """Breaks off a download whose reader may no longer have it, since a slow download can last for days."""

    def checked(pieces: Iterable[bytes]) -> Iterator[bytes]:
        asked = time.monotonic()
        for piece in pieces:
            if time.monotonic() - asked >= ASK_AGAIN_SECONDS:
                if not allowed():
                    raise ConnectionAbortedError
                asked = time.monotonic()
            yield piece

    if isinstance(response, StreamingHttpResponse):
        response.streaming_content = checked(iter(response))
    return response
