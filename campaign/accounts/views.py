from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login, update_session_auth_hash
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST

from campaign.accounts.forms import ChangePasswordForm, SignUpForm
from campaign.accounts.models import User

PROSE_FIELDS = ("title", "text", "caption", "days", "featured_for", "credit_title", "credit_author", "credit_url")


def next_url(request: HttpRequest, default: str = "/") -> str:
    """The page that a form came from, if it is one of ours."""
    url = request.POST.get("next") or request.GET.get("next") or ""
    return url if url.startswith("/") and url_has_allowed_host_and_scheme(url, None) else default


def signed_in(request: HttpRequest) -> User:
    assert isinstance(request.user, User)
    return request.user


@login_not_required
@require_http_methods(["GET", "POST"])
def sign_up(request: HttpRequest) -> HttpResponse:
    form = SignUpForm(request.POST if request.method == "POST" else None)
    user = form.save(getattr(request, "LANGUAGE_CODE", "")) if form.is_valid() else None
    if user is None:
        return render(request, "accounts/sign_up.html", {"form": form, "next": next_url(request, "")})
    login(request, user)
    return redirect(next_url(request, reverse("home")))


@require_http_methods(["GET", "POST"])
def change_password(request: HttpRequest) -> HttpResponse:
    form = ChangePasswordForm(signed_in(request), request.POST if request.method == "POST" else None)
    if not form.is_valid():
        return render(request, "accounts/password.html", {"form": form})
    update_session_auth_hash(request, form.save())
    messages.success(request, _("Your password has been changed."))
    return redirect("home")


@login_not_required
@require_POST
def set_language(request: HttpRequest) -> HttpResponse:
    response, language = redirect(next_url(request)), request.POST.get("language", "")
    if language in dict(settings.LANGUAGES):
        response.set_cookie(settings.LANGUAGE_COOKIE_NAME, language, settings.LANGUAGE_COOKIE_AGE, samesite="Lax")
        User.objects.filter(pk=request.user.pk or 0).update(language=language)
    return response


def expired_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    """A form older than its sign-in cannot be accepted, but its text is handed back to be copied."""
    typed = [value for name in PROSE_FIELDS if (value := request.POST.get(name))]
    return render(request, "accounts/expired.html", {"typed": typed, "next": next_url(request)}, status=403)
