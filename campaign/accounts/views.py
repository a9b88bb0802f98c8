from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login, update_session_auth_hash
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.views import LoginView
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST

from campaign.accounts import resets
from campaign.accounts.forms import ChangePasswordForm, NewPasswordForm, SignInForm
from campaign.accounts.models import User
from campaign.accounts.signals import password_changed
from campaign.limits import typed


def next_url(request: HttpRequest, default: str = "/") -> str:
    """The page that a form came from, if it is one of ours."""
    url = request.POST.get("next") or request.GET.get("next") or ""
    return url if url.startswith("/") and url_has_allowed_host_and_scheme(url, None) else default


def signed_in(request: HttpRequest) -> User:
    assert isinstance(request.user, User)
    return request.user


def sign_in(request: HttpRequest, user: User) -> None:
    login(request, user, backend="django.contrib.auth.backends.ModelBackend")


class SignInView(LoginView):
    template_name = "accounts/login.html"
    form_class = SignInForm
    http_method_names = ["get", "head", "post"]

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(**kwargs) | {"sends_mail": bool(settings.EMAIL_HOST)}


@login_not_required
@require_http_methods(["GET", "POST"])
def reset_password(request: HttpRequest, token: str) -> HttpResponse:
    """The page of a reset link. Opening it does not use the link up, since mail programs open links to scan them."""
    owner = resets.user_of(token)
    form = NewPasswordForm(request.POST if request.method == "POST" else None)
    if owner is None or not form.is_valid():
        return render(request, "accounts/reset.html", {"form": form, "owner": owner}, status=200 if owner else 404)
    resets.set_password(owner, form.cleaned_data["password"])
    sign_in(request, owner)
    messages.success(request, _("Your password has been changed."))
    return redirect("start")


@require_http_methods(["GET", "POST"])
def change_password(request: HttpRequest) -> HttpResponse:
    form = ChangePasswordForm(request, signed_in(request), request.POST if request.method == "POST" else None)
    if not form.is_valid():
        return render(request, "accounts/password.html", {"form": form})
    update_session_auth_hash(request, user := form.save())
    password_changed.send(User, request=request, user=user)
    messages.success(request, _("Your password has been changed."))
    return redirect("home")


@login_not_required
@require_POST
def set_language(request: HttpRequest) -> HttpResponse:
    response, language = redirect(next_url(request)), request.POST.get("language", "")
    if language in dict(settings.LANGUAGES):
        name, age = settings.LANGUAGE_COOKIE_NAME, settings.LANGUAGE_COOKIE_AGE
        response.set_cookie(name, language, age, secure=settings.LANGUAGE_COOKIE_SECURE, samesite="Lax")
        User.objects.filter(pk=request.user.pk or 0).update(language=language)
    return response


def expired_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    """The page for a form whose session or CSRF token has expired.

    It shows what was typed, so that it can be copied.
    """
    prose, back = typed.prose(typed.fields_of(request.POST)), next_url(request)
    return render(request, "accounts/expired.html", {"typed": prose, "next": back}, status=403)
