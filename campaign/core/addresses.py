from functools import lru_cache
from typing import Any

from django.urls import reverse


@lru_cache(maxsize=8_192)
def address(name: str, *args: Any) -> str:
    """`reverse`, remembered: a page has up to hundreds of links."""
    return reverse(name, args=args)
