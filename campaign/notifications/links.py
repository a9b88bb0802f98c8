"""Whole addresses, for messages that are read away from the site."""

from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port
from django.urls import reverse

from campaign.journal.threads.models import Post
from campaign.notifications.models import Channel


def site_of(request: HttpRequest) -> str:
    """Whoever asks writes the Host header, so it counts only if the site's owner has listed that very name."""
    if settings.PUBLIC_URL:
        return str(settings.PUBLIC_URL)
    if split_domain_port(request.get_host())[0] in settings.ALLOWED_HOSTS:
        return f"{request.scheme}://{request.get_host()}"
    return f"http://127.0.0.1:{request.get_port()}"


def link(channel: Channel, route: str, *args: object) -> str:
    return f"{settings.PUBLIC_URL or channel.site}{reverse(route, args=args)}"


def post_link(channel: Channel, post: Post) -> str:
    return link(channel, "post_link", post.thread.campaign_id, post.uuid)
