"""The limits that hold for every page, and what their refusals look like."""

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


class HostMiddleware(MiddlewareMixin):
    """Says what to do about a name that is not the server's, where Django would log a traceback for each request."""

    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        try:
            request.get_host()
        except DisallowedHost:
            with translation.override(translation.get_language_from_request(request)):
                problem = _("Andanzas does not answer at this address. Its host can set it in ANDANZAS_PUBLIC_URL.")
            return HttpResponse(problem, "text/plain; charset=utf-8", status=400)
        return None


class PolicyMiddleware(CSPMiddleware):
    """A poll's reply has no content to guard, and is too frequent to pay for the header."""

    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
        return response if response.status_code in (204, 205) else super().process_response(request, response)


class LimitsMiddleware(MiddlewareMixin):
    """It comes after the reader's language is known, and before the CSRF check, which would read the whole body."""

    def process_view(self, request: HttpRequest, view: Any, args: Any, kwargs: Any) -> HttpResponse | None:
        # Answering a poll costs no more than refusing it.
        if getattr(view, "sessionless", False) and bodies.REFUSAL not in request.META:
            return None
        # Each account has its own count, so that nobody uses up their table's.
        client = str(request.user.pk or address_of(request))
        if wait := rates.spend(rates.Rate("requests", settings.RATE_LIMIT, 60), client):
            problem = rates.with_wait(_("Too many requests have come from you."), wait)
            return rates.slowed(_refused(request, "429.html", 429, problem), wait)
        # No token or name has a NUL, and PostgreSQL would not even look for one.
        kwargs |= {name: part.replace("\0", "\ufffd") for name, part in kwargs.items() if isinstance(part, str)}
        try:
            bodies.read(request, view)
        except bodies.Unreadable as refusal:
            return _refused(request, "400.html", refusal.status, refusal.problem, refusal.field)
        return None


def _refused(request: HttpRequest, template: str, status: int, problem: str, field: str = "") -> HttpResponse:
    """A form that can be sent again keeps its own CSRF token, so another site gains nothing by the offer."""
    if HtmxDetails(request):
        return render(request, "core/_errors.html", {"errors": [(field or "__all__", [problem])]}, status=status)
    fields = bodies.salvage(request)
    whole = bodies.REFUSAL not in request.META and request.content_type != "multipart/form-data"
    whole = whole and typed.without_secrets(fields) == fields
    context = {"problem": problem, "typed": typed.prose(fields), "sent": fields if whole and status != 413 else []}
    return render(request, template, context, status=status)
