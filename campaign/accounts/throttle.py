"""Wrong passwords, counted by django-axes for each name at each address: see docs/limits.md."""

import math
from typing import Any

from axes.backends import AxesStandaloneBackend
from axes.models import AccessAttempt
from django.conf import settings
from django.contrib.auth import authenticate
from django.forms import ValidationError
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from campaign.accounts.models import User, caseless
from campaign.limits import rates
from campaign.limits.clients import address_of


class Backend(AxesStandaloneBackend):  # type: ignore[misc]
    """The django-axes backend, skipped when there is no request, since there is then no address to count against."""

    def authenticate(self, request: HttpRequest | None, **credentials: Any) -> None:
        if request is not None:
            super().authenticate(request, **credentials)


def _key(name: str) -> str:
    """The digest under which a name's attempts are stored, since people sometimes type their password as their name."""
    return salted_hmac("throttle", caseless(name), algorithm="sha256").hexdigest()


def counted_name(request: HttpRequest, credentials: dict[str, Any] | None) -> str:
    return _key((credentials or {}).get("username") or "")


def _wait(request: HttpRequest) -> int:
    """The seconds until the name that this request tried may try again, or 0 if it was not locked out."""
    if not getattr(request, "axes_locked_out", False):
        return 0
    name = counted_name(request, vars(request)["axes_credentials"])
    attempts = AccessAttempt.objects.filter(username=name, ip_address=address_of(request))
    # There is a row for each browser, and the count drops as soon as the oldest is forgotten.
    oldest = min(attempts.values_list("attempt_time", flat=True), default=timezone.now())
    seconds: int = math.ceil((oldest + settings.AXES_COOLOFF_TIME - timezone.now()).total_seconds())
    return max(seconds, 1)


def refusal(request: HttpRequest, otherwise: ValidationError) -> ValidationError:
    """The error for a rejected password: how long to wait if the name is locked out, or else `otherwise`."""
    if wait := _wait(request):
        return ValidationError(rates.with_wait(_("Too many wrong passwords for this name."), wait))
    return otherwise


def locked_out(request: HttpRequest, response: HttpResponse, credentials: Any) -> HttpResponse:
    """The lockout response for django-axes: the form's own page, which explains and keeps what was typed, as a 429."""
    return rates.slowed(response, _wait(request))


def require_password(request: HttpRequest, user: User, password: str) -> None:
    """Check a signed-in user's password, or raise `ValidationError`.

    It is throttled like signing in, or someone holding the user's phone could guess without limit.
    """
    if authenticate(request, username=user.username, password=password) != user:
        raise refusal(request, ValidationError(_("That is not your password.")))


def clear_attempts(user: User) -> None:
    AccessAttempt.objects.filter(username=_key(user.username)).delete()
