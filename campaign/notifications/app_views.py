"""What lets Andanzas be installed on a home screen: its manifest, its service worker and its page for no signal.

A browser asks for these by itself, often without cookies, so their language is in their address.
None holds anything of an account.
"""

import json
from collections.abc import Callable
from functools import wraps
from pathlib import Path

from django.conf import settings
from django.contrib.auth.decorators import login_not_required
from django.contrib.staticfiles import finders
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.urls import reverse
from django.utils import translation
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_GET

from campaign.accounts.middleware import sessionless

PAPER = "#f3e9d3"  # as --paper in base.css
ICONS = (("192", 192, "any"), ("512", 512, "any"), ("maskable", 512, "maskable"))
OFFLINE_STYLES = ("css/base.css", "css/controls.css", "css/frame.css")


def _for_anyone(view: Callable[[str], HttpResponse]) -> Callable[..., HttpResponse]:
    """Make a public view of a function that is given only a language."""

    @wraps(view)
    def in_language(request: HttpRequest) -> HttpResponse:
        asked = request.GET.get("language", "")
        language = asked if asked in dict(settings.LANGUAGES) else translation.get_language() or "en"
        with translation.override(language):
            return view(language)

    return sessionless(login_not_required(require_GET(cache_control(no_cache=True)(in_language))))


@_for_anyone
def manifest(language: str) -> HttpResponse:
    icons = [
        {"src": static(f"icons/{name}.png"), "sizes": f"{side}x{side}", "type": "image/png", "purpose": purpose}
        for name, side, purpose in ICONS
    ]
    content = {
        "id": "/",
        "name": "Andanzas",
        "short_name": "Andanzas",
        "description": _("Your table, your sheets and your story, wherever you are."),
        "lang": language,
        "start_url": reverse("start"),
        "scope": "/",
        "display": "standalone",
        "background_color": PAPER,
        "theme_color": PAPER,
        "icons": icons,
        "shortcuts": [
            {"name": _("My campaigns"), "url": reverse("home")},
            {"name": _("Notices"), "url": reverse("notices")},
        ],
    }
    return JsonResponse(content, content_type="application/manifest+json")


@_for_anyone
def service_worker(language: str) -> HttpResponse:
    """The script, served from the root so that it covers every page. Its addresses change with each new version."""
    config = {
        "cache": f"{settings.STATIC_URL}{language}",
        "offline": f"{reverse('offline')}?language={language}",
        "files": [static(name) for name in (*OFFLINE_STYLES, "icon.svg")],
        "icon": static("icons/192.png"),
        "badge": static("icons/badge.png"),
        "language": language,
    }
    script = Path(str(finders.find("js/service-worker.js"))).read_text(encoding="utf-8")
    return HttpResponse(f"const CONFIG = {json.dumps(config)};\n{script}", "text/javascript; charset=utf-8")


@_for_anyone
def offline(language: str) -> HttpResponse:
    # It is drawn without the request, so that nothing of its reader can get into the device's cache.
    return HttpResponse(
        render_to_string("notifications/offline.html", {"language": language, "styles": OFFLINE_STYLES})
    )
