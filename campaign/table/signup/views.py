"""Making an account. After the first, it takes an invitation, unless the host has opened the site to anyone."""

from urllib.parse import urlsplit

from django.conf import settings
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import Resolver404, resolve, reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from campaign.accounts.forms import SignUpForm
from campaign.accounts.models import SiteInvitation, User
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
def sign_up(request: HttpRequest, token: str = "") -> HttpResponse:
    """Create an account. `token` is an invitation to the site; an invitation to a campaign comes in `next` instead."""
    onward, sent = next_url(request, ""), request.method == "POST"
    to_table, to_site = _invitation(onward), SiteInvitation.objects.filter(token=token).first()
    needs_invitation = not (to_table or to_site or settings.OPEN_SIGN_UP)
    first = User.objects.none_yet()
    if needs_invitation and not first:
        return _closed(request, spent=bool(token))
    form, wait = SignUpForm(request.POST if sent else None), 0
    if form.is_valid():
        if wait := rates.spend(SIGN_UPS, address_of(request)):
            form.add_error(None, rates.with_wait(_("Too many accounts have been made from your network."), wait))
        elif user := form.save(getattr(request, "LANGUAGE_CODE", ""), first=needs_invitation, using=to_site):
            sign_in(request, user)
            if to_table and not to_table.seat:  # taking over an existing seat must be confirmed on the next page
                invitations.accept(to_table, user)
            return redirect(onward or reverse("home"))
        elif needs_invitation or not form.errors:  # someone else was first, or used the invitation
            return _closed(request, spent=bool(token))
    context = {
        "form": form,
        "next": onward,
        "invited_to": to_table and to_table.campaign.name,
        "site_invitation": to_site,
        "first": needs_invitation,
    }
    return rates.slowed(render(request, "accounts/sign_up.html", context), wait)


def _closed(request: HttpRequest, *, spent: bool) -> HttpResponse:
    only_demo = not User.objects.filter(is_active=True, is_demo=False).exists()
    context = {"next": next_url(request, ""), "spent": spent, "only_demo": only_demo}
    status = 403 if request.method == "POST" else 404 if spent else 200
    return render(request, "accounts/closed.html", context, status=status)
