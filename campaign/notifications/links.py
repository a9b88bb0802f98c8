"""Absolute URLs for mail and Discord messages."""

from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port
from django.urls import reverse

from campaign.journal.threads.models import Post
from campaign.notifications.models import Channel


def site_of(request: HttpRequest) -> str:
    """The site's base URL.

    A client can forge the Host header, so it is used only if ALLOWED_HOSTS has that exact name.
    """
    if settings.PUBLIC_URL:
        return str(settings.PUBLIC_URL)
    if split_domain_port(request.get_host())[0] in settings.ALLOWED_HOSTS:
        return f"{request.scheme}://{request.get_host()}"
    return f"http://127.0.0.1:{request.get_port()}"


def link(channel: Channel, route: str, *args: object) -> str:
    return f"{channel.base_url}{reverse(route, args=args)}"


def post_link(channel: Channel, post: Post) -> str:
    return link(channel, "post_link", post.thread.campaign_id, post.uuid)
