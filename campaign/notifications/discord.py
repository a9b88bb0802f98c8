"""Discord's webhooks: which addresses are theirs, their markup, and the requests to one. No address is ever logged."""

import json
import re
from collections.abc import Sequence
from datetime import timedelta
from importlib.metadata import version
from typing import Any
from urllib.parse import urlencode

from django.conf import settings
from django.utils.translation import gettext as _
from django.views.decorators.debug import sensitive_variables

from campaign.notifications import https, text
from campaign.notifications.models import Trouble, Webhook
from campaign.notifications.outbox import Undelivered

HOST = "discord.com"
VERSION = version("andanzas")
LONGEST = 2_000
LONGEST_THREAD_NAME = 100
NO_PREVIEWS = 1 << 2
MOST_PINGS = 100
# The whole address must match, which leaves no room for a port, a user, another path or a look-alike letter.
ADDRESS = re.compile(
    r"https://(?:(?:ptb|canary)\.)?discord(?:app)?\.com/api(?:/v\d{1,2})?"
    r"/webhooks/(?P<id>\d{17,20})/(?P<token>[\w-]{20,150})/?(?:\?thread_id=(?P<thread>\d{17,20}))?",
    re.ASCII,
)
ID = re.compile(r"[0-9]{1,20}")
USER_ID = re.compile(r"[1-9][0-9]{16,18}")
MARKS = re.compile(r"(https?://[^\s<>\[\]()*|`]+)|([\\*_~`|<>#\[\]]|^-)", re.MULTILINE)
PLAIN_WORDS = re.compile(r"(?:[^\W_]|[ .,;:!?¡¿'’«»“”\"()-])+")

# The codes in the body of Discord's errors, which say more than their HTTP status.
UNKNOWN_CHANNEL, UNKNOWN_MESSAGE, TAG_REQUIRED, THREAD_LOCKED, THREAD_REQUIRED = 10003, 10008, 40067, 160005, 220001
BY_CODE = dict.fromkeys((UNKNOWN_CHANNEL, TAG_REQUIRED, THREAD_LOCKED, THREAD_REQUIRED), Trouble.THREAD)
BY_STATUS = {400: Trouble.REFUSED, 401: Trouble.GONE, 404: Trouble.GONE, 429: Trouble.BUSY}


class DiscordError(Undelivered):
    def __init__(self, status: int, code: int, pause: timedelta | None) -> None:
        super().__init__(BY_CODE.get(code) or BY_STATUS.get(status, Trouble.ERROR), pause)
        self.code = code


def is_webhook(address: str) -> bool:
    return ADDRESS.fullmatch(address) is not None


def same_webhook(address: str, other: str) -> bool:
    """Whether two addresses are of the same webhook, even if they name different threads."""
    one, two = ADDRESS.fullmatch(address), ADDRESS.fullmatch(other)
    return one is not None and two is not None and one["id"] == two["id"]


def escape(words: str) -> str:
    """Escape Discord's markup, so that the text is shown literally. URLs are left alone, or they would break."""
    return MARKS.sub(lambda match: match[1] or f"\\{match[2]}", words)


def anchor(words: str, url: str) -> str:
    """Discord ignores escapes in a link's label, so words that might be taken for markup go beside the link."""
    words = text.one_line(words)
    if PLAIN_WORDS.fullmatch(words):
        return f"[{words}](<{url}>)"
    label = _("Link")
    return f"{escape(words)} · [{label}](<{url}>)"


def post(hook: Webhook, content: str, ping: Sequence[str] = ()) -> tuple[str, str]:
    """Post a message, and return its id and the id of its thread, if it is in one. `ping` are users' ids.

    A forum channel has only threads. Unless the address names one, the first message starts a thread for the rest.
    """
    pasted = _parts(hook)["thread"]
    thread, body = pasted or hook.thread, _body(content, ping) | {"flags": NO_PREVIEWS}
    try:
        return _id(_request(hook, "POST", thread=thread, body=body), "id"), thread
    except DiscordError as error:
        own_thread_deleted = bool(hook.thread) and error.code == UNKNOWN_CHANNEL
        if pasted or not (error.code == THREAD_REQUIRED or own_thread_deleted):
            raise
    name = text.shorten(text.one_line(hook.campaign.name), LONGEST_THREAD_NAME)
    message = _request(hook, "POST", body=body | {"thread_name": name})
    hook.thread = _id(message, "channel_id")
    hook.rows.update(thread=hook.thread)
    return _id(message, "id"), hook.thread


def edit(hook: Webhook, message: str, thread: str, content: str) -> None:
    _request(hook, "PATCH", message=message, thread=thread, body=_body(content))


def delete(hook: Webhook, message: str, thread: str) -> None:
    _request(hook, "DELETE", message=message, thread=thread)


def _body(content: str, ping: Sequence[str] = ()) -> dict[str, Any]:
    """A message's JSON body. Whatever its text says, Discord alerts nobody but the users in `ping`."""
    users = {"users": list(ping[:MOST_PINGS])} if ping else {}
    return {"content": content, "allowed_mentions": {"parse": [], **users}}


def _id(reply: dict[str, Any], name: str) -> str:
    """An id from Discord's reply, or "" unless it is all digits, since it will be put in a URL."""
    return found[0] if (found := ID.fullmatch(str(reply.get(name)))) else ""


def _parts(hook: Webhook) -> re.Match[str]:
    if parts := ADDRESS.fullmatch(hook.address):
        return parts
    raise Undelivered(Trouble.GONE)


@sensitive_variables()
def _request(
    hook: Webhook, method: str, *, message: str = "", thread: str = "", body: dict[str, Any] | None = None
) -> dict[str, Any]:
    """Call the webhook and return Discord's JSON reply, or raise `Undelivered`."""
    parts = _parts(hook)
    path = f"/api/v10/webhooks/{parts['id']}/{parts['token']}" + (f"/messages/{message}" if message else "")
    # Without `wait`, Discord answers before it knows whether a new message was saved, and gives no id.
    query = urlencode(({} if message else {"wait": "true"}) | ({"thread_id": thread} if thread else {}))
    headers = {"User-Agent": f"DiscordBot ({hook.base_url}, {VERSION}) Andanzas"}
    headers |= {"Content-Type": "application/json"} if body else {}
    # The pasted address never chooses the host.
    server = https.Server(HOST, settings.DISCORD_STAND_IN, settings.DISCORD_TIMEOUT)
    reply = server.request(method, f"{path}?{query}" if query else path, json.dumps(body) if body else None, headers)
    content = _parsed(reply.body)
    if not reply.ok:
        pause = https.pause(reply.retry_after or content.get("retry_after")) if reply.status == 429 else None
        raise DiscordError(reply.status, int(_id(content, "code") or 0), pause)
    return content


def _parsed(body: bytes) -> dict[str, Any]:
    try:
        reply = json.loads(body)
    except ValueError:
        return {}
    return reply if isinstance(reply, dict) else {}
