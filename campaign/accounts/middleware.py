"""Who is reading: their language, their sign-in, and that nothing of theirs is cached."""

from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.contrib.auth.middleware import LoginRequiredMiddleware
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse, HttpResponseBase, QueryDict
from django.shortcuts import redirect
from django.utils import translation
from django.utils.cache import patch_vary_headers
from django.utils.deprecation import MiddlewareMixin
from django_htmx.http import HttpResponseClientRedirect
from django_htmx.middleware import HtmxDetails

from campaign.accounts.models import User

KEPT_POST = "kept_post"


class ReaderMiddleware(MiddlewareMixin):
    def process_view(self, request: HttpRequest, view: Any, args: Any, kwargs: Any) -> None:
        # The poll never looks at the session, which is what keeps it cheap.
        if not getattr(view, "sessionless", False) and (language := getattr(request.user, "language", "")):
            translation.activate(language)

    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
        response.setdefault("Cache-Control", "private, no-store")
        patch_vary_headers(response, ["HX-Request"])
        return response


class SignInMiddleware(LoginRequiredMiddleware):
    """Every view needs a sign-in unless it says otherwise. What was being saved waits for the user to return."""

    def process_view(self, request: HttpRequest, view_func: Callable[..., Any], *args: Any) -> Any:
        # Django asks who the user is first, which would cost each poll two queries.
        return super().process_view(request, view_func, *args) if getattr(view_func, "login_required", True) else None

    def handle_no_permission(self, request: HttpRequest, view_func: Callable[..., Any]) -> Any:
        htmx = HtmxDetails(request)
        if htmx:
            return HttpResponseClientRedirect(redirect_to_login(htmx.current_url_abs_path or "/").url)
        if request.path == "/":  # with nowhere in particular to go back to, signing in leads to the table
            return redirect("sign_up" if settings.OPEN_SIGN_UP and not User.objects.exists() else "login")
        if request.method != "POST":
            return super().handle_no_permission(request, view_func)
        if getattr(view_func, "keeps_post", False):
            request.session[KEPT_POST] = {"path": request.path, "data": request.POST.urlencode()}
            return redirect_to_login(request.path)
        return redirect_to_login(request.POST.get("next", "/"))


def keeps_post(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """Mark a form's view, so that `kept_post` can give back what was sent after the sign-in expired."""
    view.keeps_post = True  # type: ignore[attr-defined]
    return view


def sessionless(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    view.sessionless = True  # type: ignore[attr-defined]
    return view


def kept_post(request: HttpRequest) -> QueryDict | None:
    if request.session.get(KEPT_POST, {}).get("path") != request.path:
        return None
    return QueryDict(request.session.pop(KEPT_POST)["data"])
