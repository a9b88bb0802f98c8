"""Telling the browser that a form was saved, so that static/js/drafts.js can drop its draft."""

import re
from datetime import timedelta

from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.urls import reverse
from django.utils.deprecation import MiddlewareMixin

DRAFT_ID = re.compile("[a-z0-9]{1,30}")
MOST_DRAFTS = 3
COOKIE_PREFIX = "saved-draft-"


class SavedDraftMiddleware(MiddlewareMixin):
    """Sets a cookie for each draft whose form was accepted, which a redirect after a POST shows.

    The cookie stays until a page's script reads it and deletes the draft.
    """

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        led_on = request.method == "POST" and isinstance(response, HttpResponseRedirect)
        if led_on and not response["Location"].startswith(reverse("login")):
            for draft in filter(DRAFT_ID.fullmatch, request.POST.getlist("draft_id")[:MOST_DRAFTS]):
                response.set_cookie(COOKIE_PREFIX + draft, "1", max_age=timedelta(days=30), samesite="Lax")
        return response
