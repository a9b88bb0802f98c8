"""The texts that are stored with their secrets in them: of sheets, catalogues, adventures and a game's own things."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from django.urls import reverse

from campaign.characters.models import Character
from campaign.core import codec
from campaign.core.visibility import Viewer
from campaign.core.wording import label


@dataclass(frozen=True)
class Texts:
    """The texts of one sheet, entry or adventure. Players read the `public` ones, with their secrets cut out.

    `url` is blank if the viewer has no page for the thing.
    """

    icon: str
    title: str
    url: str
    public: tuple[str, ...]
    gm_only: tuple[str, ...] = ()


def strings(value: Any) -> Iterator[str]:
    """All that are in a JSON value."""
    if isinstance(value, str):
        yield value
    elif isinstance(value, list | dict):
        for part in value.values() if isinstance(value, dict) else value:
            yield from strings(part)


def texts(viewer: Viewer) -> Iterator[Texts]:
    campaign, game = viewer.campaign, viewer.campaign.game
    rows = Character.objects.seen_by(viewer).values_list("piece__uuid", "notes", "secret_notes")
    notes = {str(uuid): (public, secret) for uuid, public, secret in rows}
    for sheet in game.characters(viewer.state):
        public, secret = notes.get(sheet.id, ("", ""))
        url = reverse("sheet", args=[campaign.pk, sheet.id])
        yield Texts(
            "user-round",
            sheet.name,
            url,
            (public, *filter(_has_mark, strings(codec.dump(sheet)))),
            (secret,) if viewer.is_gm else (),
        )
    for shelf in game.catalogues.values():
        url = reverse("catalogue", args=[campaign.pk, shelf.kind]) if viewer.is_gm else ""
        for entry in shelf.read(campaign).values() if viewer.is_gm or not shelf.gms_only else ():
            hidden = shelf.gms_only or shelf.secret(entry)
            if (viewer.is_gm or not hidden) and (
                found := tuple(text for text in vars(entry).values() if _has_mark(text))
            ):
                yield Texts("library-big", label(shelf.name(entry)), url, () if hidden else found, found * hidden)
    yield from game.adventures.texts(viewer)
    yield from game.texts(viewer)


def _has_mark(value: Any) -> bool:
    """Whether it is a text that may hold a link or a picture."""
    return isinstance(value, str) and "[" in value
