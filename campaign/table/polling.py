"""The requests that carry no content: whether anything is new for a page, and whether the server is up."""

import time

from django.contrib.auth.decorators import login_not_required
from django.core import signing
from django.db import connection
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_GET, require_safe

from campaign.accounts.middleware import sessionless
from campaign.core.models import Membership
from campaign.core.pages import POLL_SALT

POLL_TOKEN_SECONDS = 15 * 60


@sessionless
@login_not_required
@require_GET
def poll(request: HttpRequest, token: str) -> HttpResponse:
    """204 while nothing is new for this member, and 205 when the page should be fetched again. Never any content."""
    try:
        member, deadline = signing.loads(token, salt=POLL_SALT, max_age=POLL_TOKEN_SECONDS)
    except (signing.BadSignature, TypeError):
        return HttpResponse(status=205)
    if deadline and deadline <= time.time():  # fetching the page applies it
        return HttpResponse(status=205)
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT revision FROM {Membership._meta.db_table} WHERE id = %s", [member])
        row = cursor.fetchone()
    return HttpResponse(status=204 if row and str(row[0]) == request.GET.get("revision") else 205)


@sessionless
@login_not_required
@require_safe
def healthz(request: HttpRequest) -> HttpResponse:
    Membership.objects.exists()
    return HttpResponse("ok", content_type="text/plain")
