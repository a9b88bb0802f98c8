"""Taking the lock for every POST to a campaign, unless its view is marked `@unlocked`."""

from contextlib import ExitStack
from typing import Any

from django.http import HttpRequest
from django.utils.deprecation import MiddlewareMixin

from campaign.core import picture_field
from campaign.core.locking import locked
from campaign.core.models import Campaign
from campaign.core.visibility import NotAMember


class OneWriterMiddleware(MiddlewareMixin):
    """A POST runs in one transaction that holds its campaign, so what it has read stays true and nothing deadlocks.

    It calls the view, and so comes last.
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
