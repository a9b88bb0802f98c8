"""The requests that carry no content: whether anything is new for a page, and whether the server is up."""

from django.contrib.auth.decorators import login_not_required
from django.core import signing
from django.db import connection
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_GET, require_safe

from campaign.accounts.middleware import sessionless
from campaign.core.models import Membership
from campaign.core.pages import POLL_SALT

POLL_TOKEN_SECONDS = 15 * 60


def revision_of(member: int) -> int | None:
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT revision FROM {Membership._meta.db_table} WHERE id = %s", [member])
        row = cursor.fetchone()
    return row[0] if row else None


@sessionless
@login_not_required
@require_GET
def poll(request: HttpRequest, token: str) -> HttpResponse:
    """204 while nothing is new for this member, and 205 when the page should be fetched again. Never any content."""
    try:
        member = signing.loads(token, salt=POLL_SALT, max_age=POLL_TOKEN_SECONDS)
    except signing.BadSignature:
        return HttpResponse(status=205)
    revision = revision_of(member)
    return HttpResponse(status=204 if revision is not None and str(revision) == request.GET.get("revision") else 205)


@sessionless
@login_not_required
@require_safe
def healthz(request: HttpRequest) -> HttpResponse:
    Membership.objects.exists()
    return HttpResponse("ok", content_type="text/plain")
