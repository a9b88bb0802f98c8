"""The GM's page for making the book's public link, and revoking it."""

from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_GET, require_POST

from campaign.core.addresses import shareable
from campaign.core.pages import back, page
from campaign.core.visibility import gm_of
from campaign.exchange.book.models import Publication


@require_GET
def publishing(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    viewer = gm_of(request, campaign_id)
    found = Publication.objects.filter(campaign=viewer.campaign).first()
    context = {"link": shareable(request, "published_book", found.token), "since": found.created} if found else {}
    return page(request, viewer, "book/publishing.html", context)


@require_POST
def publish(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    """A second tap keeps the link that the first one made."""
    viewer = gm_of(request, campaign_id)
    Publication.objects.get_or_create(campaign=viewer.campaign)
    viewer.campaign.touch(gms_only=True)
    return back(request, viewer)


@require_POST
def unpublish(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    viewer = gm_of(request, campaign_id)
    Publication.objects.filter(campaign=viewer.campaign).delete()
    viewer.campaign.touch(gms_only=True)
    return back(request, viewer)
