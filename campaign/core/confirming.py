"""The reply that asks before something is lost, and carries the form so that it can be sent again, confirmed."""

from collections.abc import Sequence

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django_htmx.http import reswap
from django_htmx.middleware import HtmxDetails

from campaign.accounts.views import next_url
from campaign.core.commands import CONFIRMED, ConfirmationNeeded, require_confirmed
from campaign.core.pages import page
from campaign.core.visibility import Viewer
from rules.words import Text


def ask(
    request: HttpRequest,
    viewer: Viewer,
    needed: ConfirmationNeeded,
    sent: QueryDict,
    *,
    secret: bool = False,
    back_url: str = "",
) -> HttpResponse:
    """The reply that asks for confirmation: a dialog for HTMX, and otherwise a page."""
    fields = [(name, value) for name, values in sent.lists() for value in values]
    context = {
        "warnings": needed.warnings,
        "secret": secret,
        "back_url": next_url(request, back_url or viewer.campaign.get_absolute_url()),
        "sent": [*fields, (CONFIRMED, needed.token)],
    }
    if HtmxDetails(request):
        return reswap(render(request, "core/_confirm.html", context), "none")
    return page(request, viewer, "core/confirm.html", context, status=428)


def ask_first(
    request: HttpRequest, viewer: Viewer, warnings: Sequence[Text], back_url: str = "", *, secret: bool = False
) -> HttpResponse | None:
    """`Play.confirm` for a view that runs no command: the reply to give, or None once the reader has agreed."""
    try:
        require_confirmed(warnings, request.POST.getlist(CONFIRMED))
    except ConfirmationNeeded as needed:
        return ask(request, viewer, needed, request.POST, secret=secret, back_url=back_url)
    return None
