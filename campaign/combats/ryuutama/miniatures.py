"""A traveller or a monster as it stands on the board."""

from typing import TYPE_CHECKING, Any

from campaign.characters.ryuutama.sheets import fields_of
from campaign.combats.miniatures import STRANGER, Face, Miniature, creature_face, picture_url, sheet_url
from campaign.core.visibility import Viewer
from rules.fights import wounds
from rules.frozen import replace
from rules.ryuutama.combatants import public_picture
from rules.ryuutama.fight_state import Combatant, Knowledge, Side
from rules.ryuutama.state import Table

if TYPE_CHECKING:
    from campaign.combats.ryuutama.board import Token

PLATE = "combats/ryuutama/_plate.html"


def _face(viewer: Viewer, table: Table, combatant: Combatant, *, recognised: bool) -> Face:
    """An emblem would tell what kind of creature it is, so all those that nobody has recognised have the same."""
    monster, shown = combatant.monster, public_picture(table, combatant)
    assert monster is not None
    if viewer.is_gm:
        secret = not shown and (bool(monster.picture) or not recognised)
        return creature_face(viewer, monster.name, "paw-print", monster.picture, secret=secret)
    if recognised:
        return creature_face(viewer, monster.name, "paw-print", shown)
    return replace(STRANGER, picture=picture_url(viewer, shown))


def miniature(viewer: Viewer, table: Table, combatant: Combatant, token: "Token") -> Miniature:
    shown: Any = token.card and {"sheet": fields_of(token.card.sheet, "hp max_hp mp max_mp status")}
    values = {
        "token": replace(token, current=False, acted=False, card=shown),  # or every turn would draw it again
        "ending": not table.fighting,
        "knowledges": tuple(Knowledge) if viewer.is_gm and not table.house.open_figures else (),
        "television": bool(viewer.television),
    }
    if card := token.card:
        sheet = card.sheet
        face = Face(sheet.emblem, sheet.emblem, card.portrait)
        hero = Miniature(token.id, token.name, "ally" if sheet.ally else "hero", face, token.standing, PLATE, values)
        return replace(hero, url=sheet_url(viewer, card), hp=sheet.hp, wounds=wounds(sheet.hp, sheet.max_hp))
    known = token.behind or token
    return Miniature(
        token.id,
        token.name,
        "ally" if token.side is Side.PARTY else "foe",
        _face(viewer, table, combatant, recognised=token.rough is not None),
        token.standing,
        PLATE,
        values,
        letter=token.id,
        hp=known.figures.hp if known.figures else None,
        hp_secret=token.figures is None,
        wounds=known.rough.wounds if known.rough else None,
    )
