"""A campaign's pictures: storing them, who may see each, and their addresses.

Anything takes a picture by keeping its code. An app that does so has a module `illustrations` with two functions:
`shows(viewer, code)`, whether something that the viewer may read has it, and `codes(campaign)`, all that it uses.
"""

from collections import Counter
from collections.abc import Iterable
from functools import cache
from importlib import import_module
from typing import Any

from django.apps import apps
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.crypto import salted_hmac
from django.utils.module_loading import module_has_submodule

from campaign.core import pictures
from campaign.core.addresses import address
from campaign.core.models import Campaign, Illustration
from campaign.core.picture_replies import revalidated
from campaign.core.visibility import Viewer

CODE = "[0-9a-f]{10}"
LONGEST_SIDE = 1600
PORTRAIT_SIDE = 480
THUMBNAIL_SIDE = 288
UNSAVED_KEPT = 50  # of each member's, which a draft in their browser may use


def columns_of(upload: Any, *, portrait: bool = False) -> dict[str, Any]:
    """What an `Illustration` stores of a picture. It is slow, and may raise `ValidationError`."""
    if portrait:
        image = pictures.square(pictures.decode(upload, PORTRAIT_SIDE * 2), PORTRAIT_SIDE)
    else:
        image = pictures.decode(upload, LONGEST_SIDE)
        image.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
    thumbnail = pictures.encode(pictures.square(image, THUMBNAIL_SIDE))
    return {"width": image.width, "height": image.height, "thumbnail": thumbnail, "data": pictures.encode(image)}


def add(viewer: Viewer, upload: Any, *, portrait: bool = False) -> str:
    """Returns the code, which is the same if a member sends a picture twice, and which nobody else can work out."""
    columns = columns_of(upload, portrait=portrait)
    code = salted_hmac(str(viewer.member.uuid), columns["data"], algorithm="sha256").hexdigest()[:10]
    viewer.campaign.illustrations.update_or_create(
        code=code, defaults={"uploader": viewer.member, "fresh": True, **columns}
    )
    return code


def keep(campaign: Campaign, *codes: str) -> None:
    """Call it on saving what uses these pictures. They are kept for good, since its versions use them too."""
    if any(codes):
        campaign.illustrations.filter(code__in=codes, fresh=True).update(fresh=False)


def unsaved(viewer: Viewer) -> QuerySet[Illustration]:
    """The pictures that the viewer has uploaded, and not yet saved in anything."""
    own = viewer.campaign.illustrations.filter(uploader=viewer.member.pk, fresh=True)
    return own if viewer.plays else own.none()


@cache
def _app_modules() -> list[Any]:
    found = [app.name for app in apps.get_app_configs() if module_has_submodule(app.module, "illustrations")]
    return [import_module(f"{name}.illustrations") for name in found if name != __package__]


def may_see(viewer: Viewer, code: str) -> bool:
    if viewer.is_gm or code == viewer.campaign.picture:
        return True
    return any(app.shows(viewer, code) for app in _app_modules()) or unsaved(viewer).filter(code=code).exists()


def may_place(viewer: Viewer, code: str) -> bool:
    """Typing the code of a picture that has since been hidden must not bring it back."""
    own = viewer.campaign.illustrations.filter(uploader=viewer.member)
    return may_see(viewer, code) or own.filter(code=code).exists()


def in_use(campaign: Campaign) -> set[str]:
    """The codes that anything has, secret, removed or not."""
    return {campaign.picture}.union(*(app.codes(campaign) for app in _app_modules())) - {""}


def url(viewer: Viewer, code: str, *, small: bool = False) -> str:
    """Where a member, or the television, gets a picture. A `small` one is square. With no code it is empty."""
    if not code:
        return ""
    if viewer.television:
        return address("television_picture", viewer.television, code) + "?small" * small
    return address("illustration", viewer.campaign.pk, code) + "?small" * small


def serve(request: HttpRequest, campaign: Campaign, code: str) -> HttpResponse:
    """For someone who may see it."""
    found = campaign.illustrations.filter(code=code)
    if not found.exists():
        raise Http404
    data: Any = found.values_list("thumbnail" if "small" in request.GET else "data", flat=True)
    response = revalidated(request, code, lambda: bytes(get_object_or_404(data)))
    if "portrait" in request.GET:  # it is never secret and is on most pages, so a browser keeps it for a day
        response["Cache-Control"] = "private, max-age=86400"
    return response


def sweep(campaign: Campaign, typed: Iterable[str] = ()) -> None:
    """Delete the pictures that were never saved, but for each member's newest and those `typed`. Lock it first."""
    seen, unwanted = Counter[int | None](), set()
    for code, uploader in campaign.illustrations.filter(fresh=True).values_list("code", "uploader"):
        seen[uploader] += 1
        if seen[uploader] > UNSAVED_KEPT:
            unwanted.add(code)
    delete_unused(campaign, unwanted - set(typed))


def delete_unused(campaign: Campaign, codes: set[str]) -> None:
    """Delete those of these pictures that nothing has, not even an earlier version. Lock the campaign first."""
    if codes:
        unused = codes - in_use(campaign)
        earlier = campaign.versions.values_list("text", "secrets", "fields")
        unused -= {code for version in earlier.iterator() for code in unused if code in str(version)}
        campaign.illustrations.filter(code__in=unused).delete()
