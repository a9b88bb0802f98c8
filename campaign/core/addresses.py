from dataclasses import dataclass
from functools import lru_cache
from typing import Any
from urllib.parse import urlsplit

import segno
from django.conf import settings
from django.http import HttpRequest
from django.urls import reverse
from django.utils.safestring import SafeString

from campaign import hosting


@dataclass(frozen=True)
class SharedLink:
    """An address that is passed to another device."""

    url: str

    @property
    def only_here(self) -> bool:
        """Whether it is a loopback address, which no other device could follow."""
        return urlsplit(self.url).hostname in hosting.LOOPBACK

    def qr_code(self) -> SafeString:
        return SafeString(segno.make(self.url).svg_inline(omitsize=True, light="#fff", svgclass="qr", lineclass=None))


@lru_cache(maxsize=8_192)
def address(name: str, *args: Any) -> str:
    """A cached `reverse`, since a page can have hundreds of links."""
    return reverse(name, args=args)


def shareable(request: HttpRequest, name: str, *args: Any) -> str:
    """An absolute URL for other devices. It prefers PUBLIC_URL, since the GM may be browsing at 127.0.0.1."""
    path = reverse(name, args=args)
    return f"{settings.PUBLIC_URL}{path}" if settings.PUBLIC_URL else request.build_absolute_uri(path)
