"""The diary's pictures. A player gets one only while a text that they may read places it."""

from typing import Any

from django.db.models import QuerySet
from django.utils.crypto import salted_hmac

from campaign.core import pictures
from campaign.core.visibility import Viewer
from campaign.journal import markup, sight
from campaign.journal.models import Entry, Illustration, Topic

LONGEST_SIDE = 1600
THUMBNAIL_SIDE = 144
SPARES_OFFERED = 12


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


def spare(viewer: Viewer, typed: str) -> list[str]:
    """Pictures to offer back: a player's own that were never saved and, to a GM, any that no text places."""
    offered, texts = _own_fresh(viewer), [typed]
    if viewer.is_gm:
        offered = viewer.campaign.illustrations.all()
        rows: list[Entry | Topic] = (
            [*viewer.campaign.entries.all(), *viewer.campaign.topics.all()] if offered.exists() else []
        )
        texts += [sight.source(viewer, row) for row in rows]
    placed = {code for text in texts for code in markup.placed_codes(text)}
    return [code for code in offered.values_list("code", flat=True) if code not in placed][:SPARES_OFFERED]
