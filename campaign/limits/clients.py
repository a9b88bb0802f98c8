"""Where a request comes from."""

from ipaddress import IPv6Address, ip_address

from django.conf import settings
from django.http import HttpRequest

UNKNOWN = "0.0.0.0"


def address_of(request: HttpRequest) -> str:
    """A client can write X-Forwarded-For, all but the last address, which the proxy adds."""
    forwarded = request.META.get("HTTP_X_FORWARDED_FOR", "") if settings.BEHIND_PROXY else ""
    return _household(forwarded.rpartition(",")[2]) or _household(request.META.get("REMOTE_ADDR", "")) or UNKNOWN


def _household(text: str) -> str:
    """With IPv6 one home has a whole /64 to choose from, so that counts as one address."""
    try:
        address = ip_address(text.strip())
    except ValueError:
        return ""
    if isinstance(address, IPv6Address):
        return str(address.ipv4_mapped or IPv6Address(int(address) >> 64 << 64))
    return str(address)
