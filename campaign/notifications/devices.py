"""Which browser is which `Device`, and how a device follows its user's signing in and out.

A cookie holds the device's key. It outlasts the session, so the next account to sign in there can end the notices.
"""

import re
from typing import Any

from django.conf import settings
from django.contrib.auth.signals import user_logged_in, user_logged_out
from django.db.models import QuerySet
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponse

from campaign.accounts.models import User
from campaign.accounts.signals import password_changed
from campaign.notifications import push
from campaign.notifications.models import Device

COOKIE = "andanzas_device"
COOKIE_SECONDS = 400 * 24 * 60 * 60  # the most that browsers allow
# In order, since a browser's User-Agent also names those that it descends from.
BROWSERS = {
    "Edg": "Edge",
    "OPR/": "Opera",
    "SamsungBrowser": "Samsung Internet",
    "Firefox": "Firefox",
    "Chrome": "Chrome",
    "Safari": "Safari",
}
SYSTEMS = {
    "iPhone": "iPhone",
    "iPad": "iPad",
    "Android": "Android",
    "Windows": "Windows",
    "Macintosh": "Mac",
    "CrOS": "Chromebook",
    "Linux": "Linux",
}


def of_browser(request: HttpRequest) -> QuerySet[Device]:
    """The device that this request comes from, whichever account it belongs to."""
    key = request.COOKIES.get(COOKIE, "")
    return Device.objects.filter(key=key) if re.fullmatch(r"[\w-]+", key, re.ASCII) else Device.objects.none()


def remember(response: HttpResponse, device: Device) -> None:
    secure = settings.SESSION_COOKIE_SECURE
    response.set_cookie(COOKIE, device.key, COOKIE_SECONDS, secure=secure, httponly=True, samesite="Lax")


def name_of(request: HttpRequest) -> str:
    """A name such as "Android · Chrome", or "" for a browser that says neither."""
    agent = request.headers.get("User-Agent", "")
    found = (next((name for mark, name in names.items() if mark in agent), "") for names in (SYSTEMS, BROWSERS))
    return " · ".join(filter(None, found))


def is_live(device: Device) -> bool:
    """Whether it may be sent notices. A new password or secret key signs every device out, and so pauses it."""
    signed_in = device.user.is_active and device.auth_hash == device.user.get_session_auth_hash()
    return signed_in and device.server_key == push.public_key()


@receiver([user_logged_in, password_changed])
def _follow_sign_in(request: HttpRequest, user: User, **signal: Any) -> None:
    """A browser's notices resume for their own account, and end when another signs in."""
    of_browser(request).exclude(user=user).delete()
    of_browser(request).update(auth_hash=user.get_session_auth_hash())


@receiver(user_logged_out)
def _follow_sign_out(request: HttpRequest, **signal: Any) -> None:
    of_browser(request).delete()
