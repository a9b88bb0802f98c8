"""One writer at a time in a campaign, on either database."""

from typing import Any

from django.db import transaction
from django.http import HttpRequest
from django.utils.deprecation import MiddlewareMixin

from campaign.core.models import Campaign


class OneWriterMiddleware(MiddlewareMixin):
    """A POST runs in one transaction that holds its campaign, so what it has read stays true and nothing deadlocks.

    It calls the view, and so comes last.
    """

    def process_view(self, request: HttpRequest, view: Any, args: Any, kwargs: Any) -> Any:
        if request.method != "POST" or "campaign_id" not in kwargs or getattr(view, "unlocked", False):
            return None
        with transaction.atomic():
            Campaign.objects.select_for_update(no_key=True).filter(pk=kwargs["campaign_id"]).exists()
            return view(request, *args, **kwargs)
