"""The book's routes. Each is served twice: to a campaign's members, and to whoever has the published token."""

from collections.abc import Callable
from typing import Any
from uuid import UUID

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import get_object_or_404
from django.urls import path, register_converter, reverse
from django.views.decorators.http import require_GET

from campaign.core.games import of_live_campaign
from campaign.core.visibility import viewer_of
from campaign.exchange.book import publishing, sending, views
from campaign.exchange.book.models import Publication
from campaign.journal.numbers import NumberConverter

register_converter(NumberConverter, "entry_number")

View = Callable[..., HttpResponseBase]
ROUTES: list[tuple[str, View, dict[str, Any], str]] = [
    ("", views.front, {}, "book"),
    ("party/", views.party, {}, "book_party"),
    ("route/", views.route, {}, "book_route"),
    ("entries/<entry_number:entry_number>/", views.entry, {}, "book_entry"),
    ("appendix/", views.appendix, {}, "book_appendix"),
    ("copies/", views.copies, {}, "book_copies"),
    ("whole/", views.copy, {}, "book_whole"),
    *((f"book.{extension}", views.copy, {"extension": extension}, f"book_{extension}") for extension in views.FILES),
    ("pictures/<slug:code>/", views.picture, {}, "book_picture"),
    ("maps/<uuid:map_id>/", views.map_picture, {}, "book_map"),
]


def _for_members(view: View) -> View:
    @require_GET
    def opened(request: HttpRequest, campaign_id: UUID, **parts: Any) -> HttpResponseBase:
        viewer = viewer_of(request, campaign_id)
        access = views.Access(viewer.campaign, lambda name, *args: reverse(name, args=[campaign_id, *args]), viewer)
        seat = viewer.campaign.memberships.filter(pk=viewer.member.pk, user=viewer.member.user_id)
        return sending.while_allowed(view(request, access, **parts), seat.exists)

    return opened


def _for_anyone(view: View) -> View:
    @login_not_required
    @require_GET
    def opened(request: HttpRequest, book_token: str, **parts: Any) -> HttpResponseBase:
        books = Publication.objects.filter(of_live_campaign()).select_related("campaign")
        campaign = get_object_or_404(books, token=book_token).campaign
        access = views.Access(campaign, lambda name, *args: reverse(f"published_{name}", args=[book_token, *args]))
        response = sending.while_allowed(view(request, access, **parts), books.filter(token=book_token).exists)
        response["X-Robots-Tag"], response["Referrer-Policy"] = "noindex, nofollow, noarchive", "no-referrer"
        return response

    return opened


urlpatterns = [
    *(path(f"diary/book/{route}", _for_members(view), extra, name=name) for route, view, extra, name in ROUTES),
    path("diary/book/publishing/", publishing.publishing, name="book_publishing"),
    path("diary/book/publish/", publishing.publish, name="publish_book"),
    path("diary/book/unpublish/", publishing.unpublish, name="unpublish_book"),
]
published = [path(route, _for_anyone(view), extra, name=f"published_{name}") for route, view, extra, name in ROUTES]
