from functools import lru_cache
from typing import Any

from django.conf import settings
from django.http import HttpRequest
from django.urls import reverse


@lru_cache(maxsize=8_192)
def address(name: str, *args: Any) -> str:
    """`reverse`, remembered: a page has up to hundreds of links."""
    return reverse(name, args=args)


def shareable(request: HttpRequest, name: str, *args: Any) -> str:
    """A GM who browses at 127.0.0.1 still needs links that the table's phones can open."""
    path = reverse(name, args=args)
    return f"{settings.PUBLIC_URL}{path}" if settings.PUBLIC_URL else request.build_absolute_uri(path)
