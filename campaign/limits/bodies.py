"""Reading what a request sends, and no more than its view takes: see docs/limits.md."""

import io
import re
from collections.abc import Callable
from contextlib import suppress
from importlib import import_module
from typing import Any, NamedTuple, TypeVar
from urllib.parse import parse_qsl, urlencode

from django.conf import settings
from django.contrib.auth import get_user
from django.core.exceptions import (
    BadRequest,
    RequestDataTooBig,
    SuspiciousOperation,
    TooManyFieldsSent,
    TooManyFilesSent,
)
from django.core.files.uploadhandler import FileUploadHandler, StopUpload
from django.core.handlers.wsgi import WSGIRequest
from django.db import Error, close_old_connections
from django.http import HttpRequest, QueryDict
from django.http.multipartparser import MultiPartParser, MultiPartParserError
from django.template.defaultfilters import filesizeformat
from django.urls import Resolver404, resolve
from django.utils.translation import gettext as _

from campaign.limits.spool import MB, VISITORS
from campaign.limits.typed import Fields, fields_of

V = TypeVar("V", bound=Callable[..., Any])
TEXT_BYTES = 3 * MB
UPLOAD_BYTES = 110 * MB  # the diary takes several pictures at once
# NUL, which PostgreSQL refuses, and lone surrogates, which every database refuses.
UNSTORABLE = re.compile("[\0\ud800-\udfff]")
SALVAGED_FIELDS = 50_000
# When the server stops receiving a body, it says why under this key of `request.META`. The request then has no body
# for Django, and `wsgi.input` holds as much as had arrived.
REFUSAL = "andanzas.refusal"
TOO_LARGE, PAST_VISITORS_LIMIT, NO_ROOM = "too large", "too large for a visitor", "no room"


class Unreadable(Exception):
    def __init__(self, status: int, problem: str, field: str = "") -> None:
        super().__init__(problem)
        self.status, self.problem, self.field = status, problem, field


def accepts(*, megabytes: int) -> Callable[[V], V]:
    """Set the largest body that a view accepts, above or below the default.

    Text fields are held in memory, so Django's DATA_UPLOAD_MAX_MEMORY_SIZE still limits them.
    """

    def mark(view: V) -> V:
        vars(view)["body_limit"] = megabytes * MB
        return view

    return mark


def slow(view: V) -> V:
    """Mark a view whose POSTs take long. The server runs them on separate threads, so that pages are not held up."""
    vars(view)["slow"] = True
    return view


class Allowance(NamedTuple):
    """The limits on one request's body.

    `owner` is whose share of the disk it uses. `for_view` is the most bytes that the view accepts, and `for_sender` the
    most that this sender may send.
    """

    owner: str
    for_view: int
    for_sender: int


def view_of(environ: dict[str, Any]) -> Any:
    with suppress(Resolver404):
        return resolve(environ["PATH_INFO"]).func
    return None


def allowance(environ: dict[str, Any]) -> Allowance:
    """Work out the limits from the headers alone, before a large body is received.

    Someone who is not signed in may send no more than a form's text.
    """
    request = WSGIRequest(environ | {"wsgi.input": io.BytesIO()})
    most, cookie = _body_limit(request, view_of(environ)), request.COOKIES.get(settings.SESSION_COOKIE_NAME)
    request.session = import_module(settings.SESSION_ENGINE).SessionStore(cookie)
    try:
        account = get_user(request).pk
    except Error:  # the database is down: receive the body, so that the outage page can show it
        return Allowance(VISITORS, most, most)
    finally:
        close_old_connections()
    return Allowance(str(account), most, most) if account else Allowance(VISITORS, most, min(most, TEXT_BYTES))


def _body_limit(request: HttpRequest, view: Any) -> int:
    return getattr(view, "body_limit", 0) or (UPLOAD_BYTES if _is_multipart(request) else TEXT_BYTES)


def _is_multipart(request: HttpRequest) -> bool:
    return request.content_type == "multipart/form-data"


class _StopAtFiles(FileUploadHandler):
    def new_file(self, *args: Any, **kwargs: Any) -> None:
        raise StopUpload(connection_reset=True)


def _length(request: HttpRequest) -> int:
    with suppress(ValueError):
        return int(request.META.get("CONTENT_LENGTH") or 0)
    return 0


def _size(fields: Fields) -> int:
    return sum(len(name) + len(value) for name, value in fields)


def _too_large(most: int) -> Unreadable:
    problem = _("That is too much to send at once. The most is %(size)s.")
    return Unreadable(413, problem % {"size": filesizeformat(most)})


def _parsed(request: HttpRequest) -> tuple[QueryDict, QueryDict]:
    try:
        return request.GET, request.POST
    except RequestDataTooBig:
        raise _too_large(settings.DATA_UPLOAD_MAX_MEMORY_SIZE) from None
    except TooManyFieldsSent:
        problem = _("That form has too many fields. The most is %(count)s.")
        raise Unreadable(413, problem % {"count": settings.DATA_UPLOAD_MAX_NUMBER_FIELDS}) from None
    except TooManyFilesSent:
        problem = _("That is too many files to send at once. The most is %(count)s.")
        raise Unreadable(413, problem % {"count": settings.DATA_UPLOAD_MAX_NUMBER_FILES}) from None
    except (MultiPartParserError, BadRequest):
        raise Unreadable(400, _("It arrived damaged. Go back and try again.")) from None


def read(request: HttpRequest, view: Any) -> None:
    """Parse the request's body, or raise `Unreadable`. A body whose Content-Length is too large is never read."""
    own, most, refusal = getattr(view, "body_limit", 0), _body_limit(request, view), request.META.get(REFUSAL)
    if refusal == NO_ROOM:
        raise Unreadable(503, _("The server has no room for that just now. Go back and try again in a moment."))
    if refusal == PAST_VISITORS_LIMIT and getattr(view, "login_required", True) and not request.user.is_authenticated:
        # The view will not run, probably because the sign-in expired. Keep what was typed for after signing in.
        request.POST = QueryDict(urlencode(salvage(request)))
        return
    if refusal or _length(request) > most:
        raise _too_large(TEXT_BYTES if refusal == PAST_VISITORS_LIMIT else most)
    if _is_multipart(request) and not request.user.is_authenticated:
        request.upload_handlers = []  # no page takes a visitor's files, so they are not unpacked
    fields = [field for sent in _parsed(request) for field in fields_of(sent)]
    if _size(fields) > (own or TEXT_BYTES):
        raise _too_large(own or TEXT_BYTES)
    for name, value in fields:
        if UNSTORABLE.search(name + value):
            problem = _("The text has an invisible character (NUL) that cannot be saved. Perhaps it was pasted in.")
            raise Unreadable(422, problem, UNSTORABLE.sub("", name))


def salvage(request: HttpRequest) -> Fields:
    """Recover the complete fields at the start of a refused form, so that the user does not lose what they typed."""
    try:
        fields = _fields_received(request) if REFUSAL in request.META else _fields_sent(request)
    except (Unreadable, MultiPartParserError, SuspiciousOperation, OSError):
        return []
    if _size(fields) > TEXT_BYTES:
        return []
    return [(UNSTORABLE.sub("", name), UNSTORABLE.sub("", value)) for name, value in fields]


def _fields_sent(request: HttpRequest) -> Fields:
    if not _is_multipart(request):
        return _decoded(request.body) if _length(request) <= TEXT_BYTES else []
    with suppress(AttributeError):  # it has been read already
        request.upload_handlers = [_StopAtFiles()]
    return fields_of(_parsed(request)[1])


def _fields_received(request: HttpRequest) -> Fields:
    """The fields of a body that the server stopped receiving, without the last one, which may be cut short."""
    (received := request.META["wsgi.input"]).seek(0)
    start = received.read(TEXT_BYTES)
    if not _is_multipart(request):
        return _decoded(start.rpartition(b"&")[0])
    boundary = b"--" + (request.content_params or {}).get("boundary", "").encode()
    whole = start.rpartition(boundary)[0] + boundary + b"--\r\n"
    return fields_of(MultiPartParser(request.META | {"CONTENT_LENGTH": len(whole)}, io.BytesIO(whole), []).parse()[0])


def _decoded(form: bytes) -> Fields:
    """Parse a URL-encoded form without Django's limit on fields, which may be the reason why it was refused."""
    first = b"&".join(form.split(b"&", SALVAGED_FIELDS)[:SALVAGED_FIELDS])
    return parse_qsl(first.decode(errors="replace"), keep_blank_values=True)
