"""What every request to a campaign does: a GET applies deadlines and counts as a visit, and a POST takes the lock."""

from contextlib import ExitStack, suppress
from typing import Any

from django.http import Http404, HttpRequest
from django.utils.deprecation import MiddlewareMixin
from django_htmx.middleware import HtmxDetails

from campaign.core import picture_field
from campaign.core.locking import locked
from campaign.core.models import Campaign
from campaign.core.visibility import NotAMember, forget_member, viewer_of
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


class OneWriterMiddleware(MiddlewareMixin):
    """A POST runs in one transaction that holds its campaign, so what it has read stays true and nothing deadlocks.

    A view that is marked `@unlocked` is left to take the lock itself. This calls the view, and so comes last.
    """

    def process_view(self, request: HttpRequest, view: Any, args: Any, kwargs: Any) -> Any:
        if request.method != "POST" or "campaign_id" not in kwargs:
            return None
        picture_field.receive(request, kwargs["campaign_id"])  # which is slow, and so comes before the lock
        if getattr(view, "unlocked", False):
            return None
        with ExitStack() as stack:
            try:
                stack.enter_context(locked(kwargs["campaign_id"]))
            except Campaign.DoesNotExist:
                raise NotAMember from None
            return view(request, *args, **kwargs)
