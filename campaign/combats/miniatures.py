"""Someone on the board, as every game draws them. A game puts in only what the viewer may know."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, NotRequired, TypedDict

from campaign.characters.roster import Card
from campaign.combats import emblems
from campaign.core import illustrations
from campaign.core.visibility import Viewer
from rules.fights import Wounds
from rules.words import Text

CROWDS = ((6, "few"), (14, "some"))


@dataclass(frozen=True)
class Face:
    """A picture's address, or else an emblem. It is `secret` if the players are shown another."""

    emblem: str
    tint: str
    picture: str = ""
    secret: bool = False


STRANGER = Face("eye", "stranger")


@dataclass(frozen=True)
class Miniature:
    """`plate` is the game's template for what is written under it, and `values` all that the template gets.

    blows.js shows a change of `hp`, of `wounds` or of `standing` as a hit, a heal or a fall.
    """

    id: str
    name: Text
    kind: Literal["hero", "ally", "foe"]
    face: Face
    standing: bool
    plate: str
    values: Mapping[str, Any] = field(default_factory=dict)
    letter: str = ""
    url: str = ""
    hp: int | None = None
    hp_secret: bool = False
    wounds: Wounds | None = None


class TurnPlace(TypedDict):
    """Someone in the order of turns. `figure` is the number that put them there, which may be a GM's `secret`."""

    id: str
    name: Text
    foe: bool
    acted: bool
    figure: NotRequired[int | None]
    secret: NotRequired[bool]


def picture_url(viewer: Viewer, code: str, *, small: bool = True) -> str:
    """A state may come from an archive, with anything in place of a code."""
    return illustrations.url(viewer, code, small=small) if code and re.fullmatch(illustrations.CODE, code) else ""


def creature_face(viewer: Viewer, name: Text, otherwise: str, code: str, *, secret: bool = False) -> Face:
    picture = picture_url(viewer, code)
    return Face(emblems.creatures.guess(name, otherwise), emblems.tint(name), picture, secret)


def sheet_url(viewer: Viewer, card: Card[Any]) -> str:
    return "" if viewer.television else card.url


def stage(viewer: Viewer, fight: Any, figures: int, **scenery: Any) -> dict[str, Any]:
    """What combats/_board.html needs. The `scenery` is for the game's `_ground.html`.

    The game adds a `Miniature` for each figure, and a `BlowReader` as `blows`. A tap on a figure sends the form whose
    id is `attack`.
    """
    chooser = {"name": "picture", "value": fight.backdrop, "attrs": {"id": "backdrop-file"}}
    return {
        "id": fight.id,
        "ending": fight.ending,
        "round": fight.round,
        "crowd": next((name for most, name in CROWDS if figures <= most), "many"),
        "scenery": scenery | {"backdrop": picture_url(viewer, fight.backdrop, small=False)},
        "backdrop": {"widget": chooser, "shown": picture_url(viewer, fight.backdrop)},
    }
