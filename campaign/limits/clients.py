"""Where a request comes from."""

from ipaddress import IPv6Address, ip_address

from django.conf import settings
from django.http import HttpRequest

UNKNOWN = "0.0.0.0"


def address_of(request: HttpRequest) -> str:
    """The client's IP address. Of X-Forwarded-For only the last entry is trusted, since the proxy itself adds that."""
    forwarded = request.META.get("HTTP_X_FORWARDED_FOR", "") if settings.BEHIND_PROXY else ""
    return (
        _counted_address(forwarded.rpartition(",")[2])
        or _counted_address(request.META.get("REMOTE_ADDR", ""))
        or UNKNOWN
    )


def _counted_address(text: str) -> str:
    """An IP address as it is counted, or "" if it is invalid. An IPv6 home has a whole /64, which counts as one."""
    try:
        address = ip_address(text.strip())
    except ValueError:
        return ""
    if isinstance(address, IPv6Address):
        return str(address.ipv4_mapped or IPv6Address(int(address) >> 64 << 64))
    return str(address)
