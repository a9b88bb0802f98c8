"""A page loads some fifty small styles and scripts, so their headers are a seventh of its weight."""

from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponseBase

Handler = Callable[[HttpRequest], HttpResponseBase]
# Static files open no window and load only our own files. `Last-Modified` stays, and does the ETag's job.
NEEDLESS = ("Cross-Origin-Opener-Policy", "Referrer-Policy", "ETag")


def fewer_headers(get_response: Handler) -> Handler:
    """Middleware, which goes outside those that add these headers."""

    def respond(request: HttpRequest) -> HttpResponseBase:
        response = get_response(request)
        if request.path.startswith(settings.STATIC_URL) and response.status_code == 200:
            for name in NEEDLESS:
                del response[name]
        return response

    return respond
