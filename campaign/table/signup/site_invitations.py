"""Inviting someone to the site, and to no campaign: the way in for a GM with a table of their own."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from campaign.accounts.models import SiteInvitation
from campaign.accounts.views import signed_in
from campaign.core.addresses import SharedLink, shareable


@require_http_methods(["GET", "POST"])
def invite(request: HttpRequest) -> HttpResponse:
    """Show, create or revoke the user's invitation.

    Any user may, since any could start a campaign and share its link.
    """
    user = signed_in(request)
    own = SiteInvitation.objects.filter(inviter=user)
    if request.method == "GET":
        found = own.first()
        link = found and SharedLink(shareable(request, "invited_sign_up", found.token))
        return render(request, "accounts/invite.html", {"link": link})
    if "revoke" in request.POST:
        own.delete()
    else:
        SiteInvitation.objects.get_or_create(inviter=user)
    return redirect("invite_to_site")
