"""Reading what a request sends, and no more than its view takes: see docs/limits.md."""

import re
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar

from django.conf import settings
from django.core.exceptions import BadRequest, RequestDataTooBig, TooManyFieldsSent, TooManyFilesSent
from django.core.files.uploadhandler import FileUploadHandler, StopUpload
from django.http import HttpRequest, QueryDict
from django.http.multipartparser import MultiPartParserError
from django.template.defaultfilters import filesizeformat
from django.utils.translation import gettext as _

from campaign.limits.typed import Fields, fields_of

V = TypeVar("V", bound=Callable[..., Any])
MB = 1024 * 1024
TEXT_BYTES = 3 * MB
UPLOAD_BYTES = 110 * MB  # the diary takes ten pictures at once
UNSTORABLE = re.compile("[\0\ud800-\udfff]")  # PostgreSQL refuses the first, and no database takes the others


class Unreadable(Exception):
    def __init__(self, status: int, problem: str, field: str = "") -> None:
        super().__init__(problem)
        self.status, self.problem, self.field = status, problem, field


def accepts(*, megabytes: int) -> Callable[[V], V]:
    """Give a view its own limit, higher or lower. Text is held in memory, so it never passes Django's own setting."""

    def mark(view: V) -> V:
        vars(view)["body_limit"] = megabytes * MB
        return view

    return mark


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
    """Raises `Unreadable`. A size is judged by its header, before anything is read."""
    own, multipart = getattr(view, "body_limit", 0), request.content_type == "multipart/form-data"
    most = own or (UPLOAD_BYTES if multipart else TEXT_BYTES)
    if _length(request) > most:
        raise _too_large(most)
    if multipart and not request.user.is_authenticated:
        request.upload_handlers = []  # no page takes a visitor's files, so they never reach the disk
    fields = [field for sent in _parsed(request) for field in fields_of(sent)]
    if _size(fields) > (own or TEXT_BYTES):
        raise _too_large(own or TEXT_BYTES)
    for name, value in fields:
        if UNSTORABLE.search(name + value):
            problem = _("The text has an invisible character (NUL) that cannot be saved. Perhaps it was pasted in.")
            raise Unreadable(422, problem, UNSTORABLE.sub("", name))


def salvage(request: HttpRequest) -> Fields:
    """The fields of a refused form, as far as its first file, to be handed back."""
    if request.content_type == "multipart/form-data":
        with suppress(AttributeError):  # it has been read already
            request.upload_handlers = [_StopAtFiles()]
    elif _length(request) > TEXT_BYTES:
        return []
    try:
        fields = fields_of(_parsed(request)[1])
    except Unreadable:
        return []
    if _size(fields) > TEXT_BYTES:
        return []
    return [(UNSTORABLE.sub("", name), UNSTORABLE.sub("", value)) for name, value in fields]
