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
    """All `times` may be used at once. They come back one by one over so many `seconds`."""

    name: str
    times: int
    seconds: int


def spend(rate: Rate, client: str) -> int:
    """Counts one use and returns 0 or, with none left, the seconds until there is one."""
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
    """The reply as a 429, if there is anything to wait for."""
    if seconds:
        response.status_code, response["Retry-After"] = 429, seconds
    return response
