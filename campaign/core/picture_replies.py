"""The two ways in which a picture reaches a browser: at an address of its own, or inside another file."""

from base64 import b64encode
from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.utils.cache import get_conditional_response

from campaign.core.pictures import CONTENT_TYPE


def revalidated(
    request: HttpRequest, tag: str, read: Callable[[], bytes], content_type: str = CONTENT_TYPE
) -> HttpResponse:
    """A picture that a browser keeps but asks about each time, since it may have become a secret."""
    response = get_conditional_response(request, etag=f'"{tag}"') or HttpResponse(read(), content_type)
    response["Cache-Control"], response["ETag"] = "private, no-cache", f'"{tag}"'
    return response


def data_uri(data: bytes, content_type: str) -> str:
    return f"data:{content_type};base64,{b64encode(data).decode()}"
