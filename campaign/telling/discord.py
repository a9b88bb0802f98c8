"""Discord's webhooks: which addresses are theirs, and posting to one. An address is never logged."""

import json
import re
from datetime import timedelta
from http.client import HTTPConnection, HTTPException, HTTPResponse, HTTPSConnection

from django.conf import settings
from django.views.decorators.debug import sensitive_variables

from campaign.telling.models import Trouble
from campaign.telling.outbox import SLOWEST_RETRY, Undelivered

HOST = "discord.com"
LONGEST = 2_000
NO_PREVIEWS = 1 << 2
USUAL_PAUSE = 60.0
# The whole address must match, which leaves no room for a port, a user, another path or a look-alike letter.
ADDRESS = re.compile(
    r"https://(?:(?:ptb|canary)\.)?discord(?:app)?\.com/api(?:/v\d{1,2})?"
    r"/webhooks/(?P<id>\d{17,20})/(?P<token>[\w-]{20,150})/?(?:\?(?P<thread>thread_id=\d{17,20}))?",
    re.ASCII,
)
STAND_IN = re.compile(r"http://127\.0\.0\.1:(\d{1,5})/?")
MARKS = re.compile(r"(https?://[^\s<>\[\]()*|`]+)|([\\*_~`|<>#\[\]]|^-)", re.MULTILINE)


def is_webhook(address: str) -> bool:
    return ADDRESS.fullmatch(address) is not None


def escape(text: str) -> str:
    """Text that Discord shows as it is. A web address would break if it were escaped."""
    return MARKS.sub(lambda match: match[1] or f"\\{match[2]}", text)


def _connection() -> HTTPConnection:
    """Only the id and the token come from what was pasted: the host is always this one, or the owner's stand-in."""
    if not settings.DISCORD_STAND_IN:
        return HTTPSConnection(HOST, timeout=settings.DISCORD_TIMEOUT)
    if stand_in := STAND_IN.fullmatch(settings.DISCORD_STAND_IN):
        return HTTPConnection("127.0.0.1", int(stand_in[1]), timeout=settings.DISCORD_TIMEOUT)
    raise Undelivered(Trouble.UNREACHABLE)


@sensitive_variables()
def post(address: str, content: str) -> None:
    """It mentions nobody, whatever the text says, and follows no redirect."""
    parts = ADDRESS.fullmatch(address)
    if parts is None:
        raise Undelivered(Trouble.GONE)
    # Without `wait`, Discord answers before it knows whether the message was saved.
    path = f"/api/webhooks/{parts['id']}/{parts['token']}?" + "&".join(filter(None, ("wait=true", parts["thread"])))
    body = json.dumps({"content": content, "allowed_mentions": {"parse": []}, "flags": NO_PREVIEWS})
    connection = _connection()
    try:
        connection.request("POST", path, body, {"Content-Type": "application/json", "User-Agent": "Andanzas"})
        with connection.getresponse() as response:
            status, pause = response.status, _pause(response) if response.status == 429 else None
    except (OSError, HTTPException):
        raise Undelivered(Trouble.UNREACHABLE) from None
    finally:
        connection.close()
    if not 200 <= status < 300:
        troubles = {400: Trouble.REFUSED, 401: Trouble.GONE, 404: Trouble.GONE, 429: Trouble.BUSY}
        raise Undelivered(troubles.get(status, Trouble.ERROR), pause)


def _pause(response: HTTPResponse) -> timedelta:
    try:
        seconds = float(response.getheader("Retry-After") or json.loads(response.read(4_096))["retry_after"])
    except (ValueError, KeyError, TypeError):
        seconds = USUAL_PAUSE
    return timedelta(seconds=min(seconds, SLOWEST_RETRY.total_seconds()) if seconds > 1 else 1)
