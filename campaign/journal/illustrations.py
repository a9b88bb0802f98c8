"""The diary's pictures. A player gets one only while a text that they may read places it."""

from collections import Counter
from collections.abc import Iterable
from typing import Any

from django.db.models import Q, QuerySet
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseNotModified
from django.utils.crypto import salted_hmac

from campaign.core import pictures
from campaign.core.models import Campaign
from campaign.core.visibility import Viewer
from campaign.journal import markup, secrets, sight
from campaign.journal.models import Illustration

LONGEST_SIDE = 1600
THUMBNAIL_SIDE = 144
SPARES_KEPT = 12  # of those that were taken out of every text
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
    return any(rows(viewer).filter(text__contains=mark).exists() for rows in (sight.entries, sight.topics))


def may_see(viewer: Viewer, code: str) -> bool:
    return viewer.is_gm or is_placed(viewer, code) or _own_fresh(viewer).filter(code=code).exists()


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


def _in_use(campaign: Campaign, typed: str) -> set[str]:
    """The codes in what is being typed, and in any entry or page: secret, removed or not."""
    codes = set(markup.placed_codes(typed))
    for rows in (campaign.entries, campaign.topics):
        for text, hidden in rows.filter(Q(text__contains="](img:") | ~Q(secrets=[])).values_list("text", "secrets"):
            codes.update(markup.placed_codes(secrets.put_back(text, hidden)))
    return codes


def spare(viewer: Viewer, typed: str) -> list[str]:
    """Pictures to offer back: a player's own that were never saved and, to a GM, any that no text places."""
    offered = viewer.campaign.illustrations.all() if viewer.is_gm else _own_fresh(viewer)
    codes = list(offered.values_list("code", flat=True))
    placed = _in_use(viewer.campaign, typed) if codes and viewer.is_gm else set(markup.placed_codes(typed))
    return [code for code in codes if code not in placed][:SPARES_KEPT]


def take_out(campaign: Campaign, codes: Iterable[str]) -> None:
    """Each gets a new row, since the newest rows are the spares that are offered and kept."""
    for picture in campaign.illustrations.filter(code__in=codes):
        picture.delete()
        picture.save(force_insert=True)


def sweep(campaign: Campaign, typed: str) -> None:
    """Delete the pictures that nothing places, but for the newest. The campaign must be locked."""
    rows = campaign.illustrations.values_list("code", "fresh", "uploader")
    if len(rows) <= SPARES_KEPT:
        return
    in_use, seen, unwanted = _in_use(campaign, typed), Counter[int | None](), []
    for code, fresh, uploader in (row for row in rows if row[0] not in in_use):
        owner = uploader if fresh else None
        seen[owner] += 1
        if seen[owner] > (UNSAVED_KEPT if owner else SPARES_KEPT):
            unwanted.append(code)
    campaign.illustrations.filter(code__in=unwanted).delete()
