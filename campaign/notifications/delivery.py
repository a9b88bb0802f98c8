"""One round of sending to every channel. Rounds may safely run at once, in any number of processes."""

from django.db.models import QuerySet
from django.utils import timezone

from campaign.core.games import of_live_campaign
from campaign.notifications import smtp
from campaign.notifications.discord_news import DISCORD
from campaign.notifications.emails import LISTENING, MAIL
from campaign.notifications.models import Channel, Device, Mailbox, Trouble, Webhook
from campaign.notifications.outbox import C, Service, Undelivered, send_next
from campaign.notifications.push_news import PUSH

MESSAGES_A_ROUND = 5  # to one channel; Discord would refuse a longer burst


def deliver() -> bool:
    """Send what is due. Returns whether anyone wants notifications, and so whether another round is worth making."""
    wanted = _send_to_all(Webhook.objects.filter(of_live_campaign()).select_related("campaign"), DISCORD)
    wanted |= _send_to_all(Device.objects.select_related("user"), PUSH)
    if smtp.configured():
        wanted |= _send_to_all(Mailbox.objects.filter(LISTENING).select_related("user"), MAIL)
    return wanted


def _send_to_all(channels: QuerySet[C], service: Service[C]) -> bool:
    """Send each of these channels what it is due. Returns whether there are any channels."""
    free = list(channels.filter(Channel.free(timezone.now())).order_by("attempts", "pk"))
    down: set[str] = set()
    for channel in free:
        if channel.server in down:
            continue
        try:
            _send_due(channel, service)
        except Undelivered as failure:
            if failure.trouble in (Trouble.UNREACHABLE, Trouble.SIGN_IN):
                down.add(channel.server)  # it is down for the others too, and each would cost a timeout
    return bool(free) or channels.exists()


def _send_due(channel: C, service: Service[C]) -> None:
    for _ in range(MESSAGES_A_ROUND):
        if not send_next(channel, service) or (now := channel.rows.first()) is None:
            return
        channel = now
