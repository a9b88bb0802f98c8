"""The diary's pictures. A player gets one only if a text, or a version, that they may read places it."""

from collections import Counter
from typing import Any

from django.db.models import Q, QuerySet
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseNotModified
from django.utils.crypto import salted_hmac

from campaign.core import pictures
from campaign.core.models import Campaign
from campaign.core.visibility import Viewer
from campaign.journal import markup, visibility
from campaign.journal.models import Illustration
from campaign.prose import secrets, versions

LONGEST_SIDE = 1600
THUMBNAIL_SIDE = 144
SPARES_OFFERED = 12
UNSAVED_KEPT = 50  # of each member's, which a draft in their browser may place


def add(viewer: Viewer, upload: Any) -> str:
    """Returns the code, which is the same if a member sends a picture twice, and which nobody else can work out."""
    image = pictures.decode(upload, LONGEST_SIDE)
    image.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
    data = pictures.encode(image)
    code = salted_hmac(str(viewer.member.uuid), data, algorithm="sha256").hexdigest()[:10]
    thumbnail = pictures.encode(pictures.square(image, THUMBNAIL_SIDE))
    columns = {"width": image.width, "height": image.height, "thumbnail": thumbnail, "data": data}
    viewer.campaign.illustrations.update_or_create(
        code=code, defaults={"uploader": viewer.member, "fresh": True, **columns}
    )
    return code


def _own_fresh(viewer: Viewer) -> QuerySet[Illustration]:
    own = viewer.campaign.illustrations.filter(uploader=viewer.member, fresh=True)
    return own if viewer.plays else own.none()


def is_placed(viewer: Viewer, code: str) -> bool:
    """Whether it is outside the secrets of a text that the viewer may read."""
    mark = f"](img:{code})"
    return any(rows(viewer).filter(text__contains=mark).exists() for rows in (visibility.entries, visibility.topics))


def _was_placed(viewer: Viewer, code: str) -> bool:
    """Whether an earlier version that the viewer may read has it, and it has not gone into hiding since."""
    subjects = set(versions.readable(viewer).filter(text__contains=f"](img:{code})").values_list("subject", flat=True))
    ids = [subject.partition(":")[2] for subject in subjects if subject.startswith(("entry:", "page:"))]
    readable = any(rows(viewer).filter(uuid__in=ids).exists() for rows in (visibility.entries, visibility.topics))
    return readable and code not in _codes_in(viewer.campaign.entries, viewer.campaign.topics)


def may_see(viewer: Viewer, code: str) -> bool:
    if viewer.is_gm or is_placed(viewer, code):
        return True
    return _own_fresh(viewer).filter(code=code).exists() or _was_placed(viewer, code)


def may_place(viewer: Viewer, code: str) -> bool:
    """Typing the code of a picture that has since been hidden must not bring it back."""
    own = viewer.campaign.illustrations.filter(uploader=viewer.member)
    return may_see(viewer, code) or own.filter(code=code).exists()


def serve(request: HttpRequest, campaign: Campaign, code: str, column: str = "data") -> HttpResponse:
    """For someone who may see it. A browser keeps a picture but asks each time, since it may have become a secret."""
    found = campaign.illustrations.filter(code=code)
    headers = {"Cache-Control": "private, no-cache", "ETag": f'"{code}"'}
    if headers["ETag"] in request.headers.get("If-None-Match", "") and found.exists():
        return HttpResponseNotModified(headers=headers)
    if (data := found.values_list(column, flat=True).first()) is None:
        raise Http404
    return HttpResponse(bytes(data), pictures.CONTENT_TYPE, headers=headers)


def _codes_in(*tables: Any) -> set[str]:
    """In any of these entries, pages or versions: secret, removed or not."""
    codes = set()
    for rows in tables:
        for text, hidden in rows.filter(Q(text__contains="](img:") | ~Q(secrets=[])).values_list("text", "secrets"):
            codes.update(markup.placed_codes(secrets.put_back(text, hidden)))
    return codes


def spare(viewer: Viewer, typed: str) -> list[str]:
    """Pictures to offer back: a player's own that were never saved and, to a GM, any that no text places."""
    offered = viewer.campaign.illustrations.all() if viewer.is_gm else _own_fresh(viewer)
    codes = list(offered.values_list("code", flat=True))
    placed = set(markup.placed_codes(typed))
    if codes and viewer.is_gm:
        placed |= _codes_in(viewer.campaign.entries, viewer.campaign.topics)
    return [code for code in codes if code not in placed][:SPARES_OFFERED]


def keep(campaign: Campaign, source: str) -> None:
    """The pictures of a saved text are kept for good, since its versions place them."""
    campaign.illustrations.filter(code__in=markup.placed_codes(source), fresh=True).update(fresh=False)


def sweep(campaign: Campaign, typed: str) -> None:
    """Delete the pictures that were never saved in a text, but for each member's newest. Lock the campaign first."""
    seen, unwanted = Counter[int | None](), set()
    for code, uploader in campaign.illustrations.filter(fresh=True).values_list("code", "uploader"):
        seen[uploader] += 1
        if seen[uploader] > UNSAVED_KEPT:
            unwanted.add(code)
    if unwanted:  # a saved picture is fresh again once it is uploaded again
        unwanted -= {*markup.placed_codes(typed), *_codes_in(campaign.entries, campaign.topics, campaign.versions)}
        campaign.illustrations.filter(code__in=unwanted).delete()
