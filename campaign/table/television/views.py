"""The GM's page for the television's link, and what that link opens. What it opens never reads a session."""

from collections.abc import Callable
from functools import wraps
from typing import Any
from uuid import UUID

from django import forms
from django.conf import settings
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse, HttpResponseNotFound
from django.template.loader import render_to_string
from django.utils.cache import get_conditional_response, set_response_etag
from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_GET, require_http_methods

from campaign.accounts.middleware import sessionless
from campaign.core import illustrations
from campaign.core.addresses import SharedLink, shareable
from campaign.core.games import of_live_campaign
from campaign.core.pages import back, page, rejected
from campaign.core.visibility import Viewer, gm_of, viewer_of
from campaign.limits import rates
from campaign.limits.clients import address_of
from campaign.maps import party_pictures
from campaign.table.television import screen
from campaign.table.television.models import TelevisionLink

View = Callable[..., HttpResponse]


class LinkForm(forms.Form):
    language = forms.ChoiceField(label=_("The screen's language"), choices=settings.LANGUAGES)


@require_http_methods(["GET", "POST"])
def television(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    """Other members are told to ask a GM: one who had the link could go on watching after leaving the campaign."""
    if request.method == "POST":
        return _change_link(request, campaign_id)
    viewer = viewer_of(request, campaign_id)
    found = TelevisionLink.objects.filter(campaign=campaign_id).first() if viewer.is_gm else None
    context = {
        "form": LinkForm(initial={"language": found.language if found else get_language()}),
        "link": found and SharedLink(shareable(request, "television_screen", found.token)),
        "token": found and found.token,
    }
    return page(request, viewer, "television/link.html", context)


def _change_link(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    viewer, form = gm_of(request, campaign_id), LinkForm(request.POST)
    if "revoke" in request.POST:
        TelevisionLink.objects.filter(campaign=campaign_id).delete()
    elif form.is_valid():
        TelevisionLink.objects.update_or_create(campaign=viewer.campaign, defaults=form.cleaned_data)
    else:
        return rejected(request, viewer, form)
    viewer.campaign.touch(gms_only=True)
    return back(request, viewer)


def _by_link(view: View) -> View:
    """The view gets the link in place of its token. The site's own error pages would look for a session."""

    @sessionless
    @login_not_required
    @require_GET
    @wraps(view)
    def opened(request: HttpRequest, token: str, **parts: Any) -> HttpResponse:
        if wait := rates.spend(rates.Rate("television", settings.RATE_LIMIT, 60), address_of(request)):
            problem = rates.with_wait(str(_("Too many requests have come from you.")), wait)
            return rates.slowed(HttpResponse(problem, "text/plain; charset=utf-8"), wait)
        link = TelevisionLink.objects.filter(of_live_campaign(), token=token).select_related("campaign").first()
        if link is None:
            return HttpResponseNotFound(render_to_string("television/revoked.html", {"LANGUAGE_CODE": get_language()}))
        response = view(request, link, **parts)
        response["X-Robots-Tag"], response["Referrer-Policy"] = "noindex, nofollow, noarchive", "no-referrer"
        return response

    return opened


@_by_link
def watch(request: HttpRequest, link: TelevisionLink) -> HttpResponse:
    """An open screen polls with the ETag of what it shows, and so cannot even tell that something secret happened."""
    response = HttpResponse(screen.page(link), headers={"Content-Language": link.language})
    set_response_etag(response)
    return get_conditional_response(request, etag=response.get("ETag")) or response


@_by_link
def party_map(request: HttpRequest, link: TelevisionLink) -> HttpResponse:
    svg = party_pictures.nearby(Viewer.onlooker(link.campaign))
    return HttpResponseNotFound() if svg is None else party_pictures.serve(request, svg)


@_by_link
def picture(request: HttpRequest, link: TelevisionLink, code: str) -> HttpResponse:
    stored = link.campaign.illustrations.filter(code=code).exists()
    if not stored or not illustrations.may_see(Viewer.onlooker(link.campaign), code):
        return HttpResponseNotFound()
    return illustrations.serve(request, link.campaign, code)
