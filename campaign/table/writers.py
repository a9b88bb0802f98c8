"""One writer at a time in a campaign, on either database."""

from typing import Any

from django.db import transaction
from django.http import HttpRequest
from django.utils.deprecation import MiddlewareMixin

from campaign.core.models import Campaign

# The runner takes the lock for a command, an import once it has read its text, and the others write nothing.
UNLOCKED = {"do", "odds", "basket", "export", "import_catalogue", "import_diary", "import_travellers"}


class OneWriterMiddleware(MiddlewareMixin):
    """A POST runs in one transaction that holds its campaign, so what it has read stays true and nothing deadlocks.

    It calls the view, and so comes last. A view that is sent files decodes them first, and locks for itself.
    """

    def process_view(self, request: HttpRequest, view: Any, args: Any, kwargs: Any) -> Any:
        name = request.resolver_match and request.resolver_match.url_name
        if request.method != "POST" or "campaign_id" not in kwargs or name in UNLOCKED or request.FILES:
            return None
        with transaction.atomic():
            Campaign.objects.select_for_update(no_key=True).filter(pk=kwargs["campaign_id"]).exists()
            return view(request, *args, **kwargs)
