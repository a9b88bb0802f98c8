"""One round of every mailbox and webhook. Any number may run at once, in any number of processes."""

from django.db.models import QuerySet
from django.utils import timezone

from campaign.notifications import smtp
from campaign.notifications.discord_news import DISCORD
from campaign.notifications.emails import LISTENING, MAIL
from campaign.notifications.models import Channel, Mailbox, Trouble, Webhook
from campaign.notifications.outbox import C, Service, Undelivered, send_next

MESSAGES_A_ROUND = 5  # for one channel; Discord allows no longer a burst


def deliver() -> bool:
    """Send what is due. Returns whether anyone has asked to be told, and so whether another round is worth making."""
    listening = _visit(Webhook.objects.filter(campaign__deleted=None).select_related("campaign"), DISCORD)
    if smtp.configured():
        listening |= _visit(Mailbox.objects.filter(LISTENING).select_related("user"), MAIL)
    return listening


def _visit(channels: QuerySet[C], service: Service[C]) -> bool:
    free = list(channels.filter(Channel.free(timezone.now())).order_by("attempts", "pk"))
    for channel in free:
        try:
            _empty(channel, service)
        except Undelivered as failure:
            if failure.trouble in (Trouble.UNREACHABLE, Trouble.SIGN_IN):
                break  # it is down for the others too, and each would cost a timeout
    return bool(free) or channels.exists()


def _empty(channel: C, service: Service[C]) -> None:
    for _ in range(MESSAGES_A_ROUND):
        if not send_next(channel, service) or (now := channel.rows.first()) is None:
            return
        channel = now
