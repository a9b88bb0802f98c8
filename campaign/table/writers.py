"""One writer at a time in a campaign, on either database."""

from typing import Any

from django.db import transaction
from django.http import HttpRequest
from django.utils.deprecation import MiddlewareMixin

from campaign.core.models import Campaign

# The runner takes the lock for a command, odds write nothing, and imports take it once they have read their file.
UNLOCKED = {"do", "odds"}


class OneWriterMiddleware(MiddlewareMixin):
    """A POST runs in one transaction that holds its campaign, so what it has read stays true and nothing deadlocks.

    It calls the view, and so comes last. A view that is sent files decodes them first, and locks for itself.
    """

    def process_view(self, request: HttpRequest, view: Any, args: Any, kwargs: Any) -> Any:
        name = request.resolver_match and request.resolver_match.url_name
        if request.method != "POST" or "campaign_id" not in kwargs or name in UNLOCKED or request.FILES:
            return None
        with transaction.atomic():
            Campaign(pk=kwargs["campaign_id"]).hold()
            return view(request, *args, **kwargs)
