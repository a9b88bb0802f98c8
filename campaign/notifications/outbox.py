"""Sending a channel its next message: by one sender at a time, with ever longer pauses between retries."""

import logging
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from datetime import timedelta
from typing import Any, Generic, TypeVar

from django.utils import timezone

from campaign.core import lists
from campaign.notifications.models import SITE_TROUBLES, Channel, Trouble

C = TypeVar("C", bound=Channel)
Changes = Mapping[str, Any]
SETTLE = timedelta(minutes=1)  # news waits this long: time to finish saving, to undo a slip, or to take back a post
CLAIM = timedelta(minutes=10)  # far longer than a send can take; it runs out only if its sender has died
FIRST_RETRY, SLOWEST_RETRY = timedelta(minutes=1), timedelta(hours=1)
MAX_ATTEMPTS = 30  # a day, at that pace

logger = logging.getLogger(__name__)


class Undelivered(Exception):
    """`pause` is how long the service asked to be left alone."""

    def __init__(self, trouble: Trouble, pause: timedelta | None = None) -> None:
        super().__init__(trouble.value)
        self.trouble, self.pause = trouble, pause


@dataclass(frozen=True)
class Message:
    """A message that is ready to go.

    `send` sends it, and is None if there turned out to be nothing to say. `after` has the changes to make to the
    channel's row afterwards. An `awaited` message has someone watching a page for its result.
    """

    send: Callable[[], object] | None
    after: Changes
    awaited: bool = False


@dataclass(frozen=True)
class Service(Generic[C]):
    """Mail, push or Discord.

    `write` composes a channel's next message, and `drop` gives the changes that skip all it is due.
    """

    write: Callable[[C], Message | None]
    drop: Callable[[C], Changes]


def send_next(channel: C, service: Service[C]) -> bool:
    """Send the channel's next message, and return whether there may be more.

    A failure is recorded on the channel and then raised as `Undelivered`. Never call this inside a transaction.
    """
    if _is_idle(channel, service):
        return False
    now, own = timezone.now(), type(channel)._default_manager.filter(pk=channel.pk)
    if not own.filter(Channel.free(now)).update(claimed_until=now + CLAIM):
        return False
    try:
        # Another sender may have sent it since `_is_idle` looked, so compose the message again under the claim.
        claimed = own.first()
        return claimed is not None and _send(claimed, service)
    finally:
        own.filter(claimed_until=now + CLAIM).update(claimed_until=None)


def _compose(service: Service[Any], channel: Any) -> Message | None:
    """Compose with the standard lists active, so that one campaign's own names never reach another's message."""
    with lists.standard():
        return service.write(channel)


def _is_idle(channel: C, service: Service[C]) -> bool:
    """Whether the channel has nothing due. It takes no claim, so a quiet round never competes for the write lock."""
    try:
        idle = _compose(service, channel) is None
    except Exception:
        return False  # it fails again under the claim, and is recorded there
    if idle and channel.attempts:
        channel.rows.update(attempts=0, retry_at=None)
    return idle


def _send(channel: C, service: Service[C]) -> bool:
    message = None
    try:
        if (message := _compose(service, channel)) is None:
            return False
        if message.send:
            message.send()
    except Undelivered as failure:
        _record(channel, service, message, failure)
        raise
    except Exception as error:
        logger.exception("A notice could not be written")
        _record(channel, service, message, Undelivered(Trouble.OURS))
        raise Undelivered(Trouble.OURS) from error
    sent = {"last_sent": timezone.now()} if message.send else {}
    channel.rows.update(**message.after, **sent, attempts=0, retry_at=None)
    if message.awaited or channel.troubled:
        channel.show_status()
    return True


def _record(channel: C, service: Service[C], message: Message | None, failure: Undelivered) -> None:
    now = timezone.now()
    changes: dict[str, Any] = {"trouble": failure.trouble, "trouble_at": now, "attempts": 0, "retry_at": None}
    if failure.pause is not None:
        changes |= {"attempts": channel.attempts, "retry_at": now + min(failure.pause, SLOWEST_RETRY)}
    elif message and failure.trouble in (Trouble.REFUSED, Trouble.GONE, Trouble.LEFT_BEHIND):
        changes |= message.after
    elif channel.attempts + 1 >= MAX_ATTEMPTS and failure.trouble not in (*SITE_TROUBLES, Trouble.THREAD):
        changes |= {**service.drop(channel), "trouble": Trouble.GIVEN_UP}
    else:
        delay = min(FIRST_RETRY * 2**channel.attempts, SLOWEST_RETRY)
        changes |= {"attempts": min(channel.attempts + 1, MAX_ATTEMPTS), "retry_at": now + delay}
    channel.rows.update(**changes)
    channel.show_status()
