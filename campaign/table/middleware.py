"""What opening a campaign's page does besides: it applies a deadline that has passed, and counts as a visit."""

from contextlib import suppress
from typing import Any

from django.http import Http404, HttpRequest
from django.utils.deprecation import MiddlewareMixin
from django_htmx.middleware import HtmxDetails

from campaign.core.visibility import forget_member, viewer_of
from campaign.play_by_post.orders import visits
from campaign.table import deadlines


class VisitMiddleware(MiddlewareMixin):
    """Only for a GET, so that a move which arrives just after its deadline, and before anyone else, still counts."""

    def process_view(self, request: HttpRequest, view: Any, args: Any, kwargs: Any) -> None:
        if request.method == "GET" and "campaign_id" in kwargs:
            with suppress(Http404):
                viewer = viewer_of(request, kwargs["campaign_id"])
                if deadlines.overdue(viewer.campaign):
                    deadlines.apply_deadline(viewer.campaign)
                    forget_member(request)
                    viewer = viewer_of(request, kwargs["campaign_id"])
                if not getattr(view, "no_visit", False):
                    visits.record(viewer.member, refreshing=bool(HtmxDetails(request)))
