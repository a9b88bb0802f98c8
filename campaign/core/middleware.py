"""Telling the browser that a form was saved, so that static/js/drafts.js can drop its draft."""

import re
from datetime import timedelta

from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.urls import reverse
from django.utils.deprecation import MiddlewareMixin

DRAFT_FIELD = "draft_id"
COOKIE_PREFIX = "saved-draft-"


class SavedDraftMiddleware(MiddlewareMixin):
    """A form that was accepted leads on to another page. The cookie waits for a page whose script can read it."""

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        if isinstance(response, HttpResponseRedirect) and request.method == "POST":
            draft = request.POST.get(DRAFT_FIELD, "")
            if re.fullmatch("[a-z0-9]{1,30}", draft) and not response.url.startswith(reverse("login")):
                response.set_cookie(COOKIE_PREFIX + draft, "1", max_age=timedelta(days=30), samesite="Lax")
        return response
