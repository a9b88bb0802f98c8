"""How often one client may ask. Each worker counts for itself, in a cache of bounded size: see docs/limits.md."""

import math
import threading
from dataclasses import dataclass
from time import monotonic

from django.conf import settings
from django.core.cache import caches
from django.http import HttpResponse
from django.utils.translation import ngettext

HOUR = 60 * 60
DAY = 24 * HOUR

_lock = threading.Lock()


@dataclass(frozen=True)
class Rate:
    """A token bucket: all `times` uses may be spent at once, and they are regained evenly over `seconds`."""

    name: str
    times: int
    seconds: int


def spend(rate: Rate, client: str) -> int:
    """Count one use and return 0. If the client has none left, return the seconds to wait for the next."""
    if not settings.RATE_LIMIT:
        return 0
    counts, key, now = caches["rates"], f"{rate.name}:{client}", monotonic()
    with _lock:
        left, then = counts.get(key, (rate.times, now))
        left = min(rate.times, left + (now - then) * rate.times / rate.seconds)
        if left < 1:
            return math.ceil((1 - left) * rate.seconds / rate.times)
        counts.set(key, (left - 1, now), rate.seconds)
    return 0


def with_wait(problem: str, seconds: int) -> str:
    count = seconds if seconds < 60 else math.ceil(seconds / 60)
    if seconds < 60:
        advice = ngettext("Try again in %(count)s second.", "Try again in %(count)s seconds.", count)
    else:
        advice = ngettext("Try again in %(count)s minute.", "Try again in %(count)s minutes.", count)
    return f"{problem} {advice % {'count': count}}"


def slowed(response: HttpResponse, seconds: int) -> HttpResponse:
    """Turn the response into a 429 with Retry-After, unless `seconds` is 0."""
    if seconds:
        response.status_code, response["Retry-After"] = 429, seconds
    return response
