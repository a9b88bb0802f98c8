"""Making an account: anyone may or, on a closed site, only someone on their way to a table."""

from urllib.parse import urlsplit

from django.conf import settings
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import Resolver404, resolve, reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from campaign.accounts.forms import SignUpForm
from campaign.accounts.views import next_url, sign_in
from campaign.core import invitations
from campaign.core.models import Invitation
from campaign.limits import rates
from campaign.limits.clients import address_of

SIGN_UPS = rates.Rate("sign-ups", 30, rates.HOUR)


def _invitation(url: str) -> Invitation | None:
    try:
        match = resolve(urlsplit(url).path)
    except Resolver404:
        return None
    return invitations.find(match.kwargs["token"]) if match.url_name == "join" else None


@login_not_required
@require_http_methods(["GET", "POST"])
def sign_up(request: HttpRequest) -> HttpResponse:
    onward, sent = next_url(request, ""), request.method == "POST"
    invitation = _invitation(onward)
    if invitation is None and not settings.OPEN_SIGN_UP:
        return render(request, "accounts/closed.html", {"next": onward}, status=403 if sent else 200)
    form, wait = SignUpForm(request.POST if sent else None), 0
    if form.is_valid():
        if wait := rates.spend(SIGN_UPS, address_of(request)):
            form.add_error(None, rates.with_wait(_("Too many accounts have been made from your network."), wait))
        elif user := form.save(getattr(request, "LANGUAGE_CODE", "")):
            sign_in(request, user)
            if invitation and not invitation.seat:  # a kept seat still asks
                invitations.accept(invitation, user)
            return redirect(onward or reverse("home"))
    context = {"form": form, "next": onward, "invited_to": invitation and invitation.campaign.name}
    return rates.slowed(render(request, "accounts/sign_up.html", context), wait)
