"""Whether someone's last roll was secret or blind, so that the next is too until they untick it."""

from uuid import UUID

from django.http import HttpRequest

SESSION_KEY = "secrecy"
OFFERED = "offers_secrecy"  # sent by a form that has the ticks, since an unticked box sends nothing


def last(request: HttpRequest, campaign: UUID) -> str:
    """The box that was ticked on the user's last roll in this campaign: "blind", "private" or ""."""
    return str(request.session.get(SESSION_KEY, {}).get(str(campaign), ""))


def remember(request: HttpRequest, campaign: UUID) -> None:
    ticked = next((name for name in ("blind", "private") if request.POST.get(name)), "")
    if OFFERED in request.POST and ticked != last(request, campaign):
        request.session[SESSION_KEY] = request.session.get(SESSION_KEY, {}) | {str(campaign): ticked}
