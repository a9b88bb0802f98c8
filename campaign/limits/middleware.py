"""The limits that hold for every page, and what their refusals look like."""

import logging
from functools import cache
from typing import Any

from csp.middleware import CSPMiddleware
from django.conf import settings
from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.utils import translation
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _
from django_htmx.middleware import HtmxDetails

from campaign.limits import bodies, rates, typed
from campaign.limits.clients import address_of

logger = logging.getLogger(__name__)


@cache
def _advise_the_host() -> None:
    """Once in each worker, since anyone can send any name."""
    logger.error("A request came for a name that Andanzas does not answer to. If it is yours, set ANDANZAS_PUBLIC_URL.")


class HostMiddleware(MiddlewareMixin):
    """Answers a request for an unknown host name with advice, where Django would log a traceback each time."""

    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        try:
            request.get_host()
        except DisallowedHost:
            _advise_the_host()
            with translation.override(translation.get_language_from_request(request)):
                problem = _("Andanzas does not answer at this address. Ask your GM for the right one.")
            return HttpResponse(problem, "text/plain; charset=utf-8", status=400)
        return None


class PolicyMiddleware(CSPMiddleware):
    """Adds the Content-Security-Policy header, except to the poll's replies, which are empty and very frequent."""

    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
        return response if response.status_code in (204, 205) else super().process_response(request, response)


class LimitsMiddleware(MiddlewareMixin):
    """Applies the rate limit and the limits on a request's body.

    It must come after the reader's language is known, and before the CSRF check, which would read the whole body.
    """

    def process_view(self, request: HttpRequest, view: Any, args: Any, kwargs: Any) -> HttpResponse | None:
        # Answering a poll costs no more than refusing it.
        if getattr(view, "sessionless", False) and bodies.REFUSAL not in request.META:
            return None
        # Count by account where there is one, since the players at a table share an IP address.
        client = str(request.user.pk or address_of(request))
        if wait := rates.spend(rates.Rate("requests", settings.RATE_LIMIT, 60), client):
            problem = rates.with_wait(_("Too many requests have come from you."), wait)
            return rates.slowed(_refused(request, "429.html", 429, problem), wait)
        # PostgreSQL raises on a NUL in a query, so replace it in the URL's parameters. They then match nothing.
        kwargs |= {name: part.replace("\0", "\ufffd") for name, part in kwargs.items() if isinstance(part, str)}
        try:
            bodies.read(request, view)
        except bodies.Unreadable as refusal:
            return _refused(request, "400.html", refusal.status, refusal.problem, refusal.field)
        return None


def _refused(request: HttpRequest, template: str, status: int, problem: str, field: str = "") -> HttpResponse:
    """The page for a refused request. It shows what was typed and, where possible, offers to send the form again.

    The resent form keeps its original CSRF token, so the offer gives another site no way round that check.
    """
    if HtmxDetails(request):
        return render(request, "core/_errors.html", {"errors": [(field or "__all__", [problem])]}, status=status)
    fields = bodies.salvage(request)
    whole = bodies.REFUSAL not in request.META and request.content_type != "multipart/form-data"
    whole = whole and typed.without_secrets(fields) == fields
    context = {"problem": problem, "typed": typed.prose(fields), "sent": fields if whole and status != 413 else []}
    return render(request, template, context, status=status)
