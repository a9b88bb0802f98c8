"""Middleware for the reader's language, for requiring a sign-in, and for keeping private pages out of caches."""

from collections.abc import Callable
from typing import Any

from django.contrib.auth.middleware import LoginRequiredMiddleware
from django.contrib.auth.signals import user_logged_in
from django.contrib.auth.views import redirect_to_login
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponse, HttpResponseBase, QueryDict
from django.shortcuts import redirect
from django.utils import translation
from django.utils.cache import patch_vary_headers
from django.utils.deprecation import MiddlewareMixin
from django_htmx.http import HttpResponseClientRedirect
from django_htmx.middleware import HtmxDetails

from campaign.accounts.models import User
from campaign.accounts.views import expired_form
from campaign.limits import rates
from campaign.limits.clients import address_of

KEPT_POST = "kept_post"
# Anyone can send a form while signed out, so these bound what is stored for strangers.
KEPT_BYTES = 1_000_000  # enough for the longest diary entry
KEPT_FOR_ONE, KEPT_FOR_ALL = rates.Rate("kept", 10, rates.DAY), rates.Rate("all-kept", 100, rates.DAY)


class ReaderMiddleware(MiddlewareMixin):
    """Activates the user's chosen language, and marks each response as private and not to be cached."""

    def process_view(self, request: HttpRequest, view: Any, args: Any, kwargs: Any) -> None:
        # The poll never looks at the session, which is what keeps it cheap.
        if not getattr(view, "sessionless", False) and (language := getattr(request.user, "language", "")):
            translation.activate(language)

    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
        response.setdefault("Cache-Control", "private, no-store")
        patch_vary_headers(response, ["HX-Request"])
        return response


class SignInMiddleware(LoginRequiredMiddleware):
    """Requires a sign-in for every view that is not marked `login_not_required`.

    A POST to a `keeps_post` view is stored in the session, to be given back once the user has signed in again.
    """

    def process_view(self, request: HttpRequest, view_func: Callable[..., Any], *args: Any) -> Any:
        # Django asks who the user is first, which would cost each poll two queries.
        return super().process_view(request, view_func, *args) if getattr(view_func, "login_required", True) else None

    def handle_no_permission(self, request: HttpRequest, view_func: Callable[..., Any]) -> Any:
        htmx = HtmxDetails(request)
        if htmx:
            return HttpResponseClientRedirect(redirect_to_login(htmx.current_url_abs_path or "/").url)
        if request.path == "/":  # with nowhere in particular to go back to, signing in leads to the table
            return redirect("sign_up" if User.objects.none_yet() else "login")
        if request.method != "POST":
            return super().handle_no_permission(request, view_func)
        if getattr(view_func, "keeps_post", False):
            return redirect_to_login(request.get_full_path()) if _store_post(request) else expired_form(request)
        return redirect_to_login(request.POST.get("next", "/"))


def _store_post(request: HttpRequest) -> bool:
    """Store this POST in the session. Returns False if it is too large, or too many have been stored today."""
    data = request.POST.urlencode()
    if len(data) > KEPT_BYTES or rates.spend(KEPT_FOR_ONE, address_of(request)) or rates.spend(KEPT_FOR_ALL, ""):
        return False
    request.session.clear_expired()
    request.session[KEPT_POST] = {"path": request.path, "data": data}
    request.session.set_expiry(rates.DAY)
    return True


@receiver(user_logged_in)
def _stay_signed_in(request: HttpRequest, **signal: Any) -> None:
    """Restore the usual session length. Signing in reuses the visitor's session, which may be limited to a day."""
    request.session.set_expiry(None)


def keeps_post(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """Mark a form's view, so that `kept_post` can give back what was sent after the sign-in expired."""
    vars(view)["keeps_post"] = True
    return view


def sessionless(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """Mark a view that must never load the session or the user, so that it stays cheap."""
    vars(view)["sessionless"] = True
    return view


def kept_post(request: HttpRequest) -> QueryDict | None:
    """Take back, once, the form that was posted to this address while the user was signed out."""
    if request.session.get(KEPT_POST, {}).get("path") != request.path:
        return None
    return QueryDict(request.session.pop(KEPT_POST)["data"])
