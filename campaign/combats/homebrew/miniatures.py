"""Characters and enemies as they stand on the board, and the blows that land on them."""

from collections.abc import Iterator
from typing import Any

from campaign.characters.homebrew import display
from campaign.characters.roster import Card
from campaign.combats import emblems
from campaign.combats.blows import Blow, BlowReader
from campaign.combats.miniatures import Face, Miniature, creature_face, sheet_url
from campaign.core.visibility import Viewer
from rules.homebrew import fight
from rules.homebrew.figures import Figures
from rules.homebrew.state import Character, Fight, Foe, Table
from rules.words import Phrase

PLATE = "combats/homebrew/_plate.html"


def _tools(viewer: Viewer, table: Table, figures: Figures, one: Character | Foe, playable: bool) -> dict[str, Any]:
    """What unfolds under a plate, for whoever may change it."""
    if not playable or viewer.television or not table.fighting:
        return {"tools": None}
    changed = {"gauges": display.gauges(figures), "marked": one.id in table.battle.marked}
    return {"tools": changed | display.conditions(table.definition, one.sheet)}


def enemy(viewer: Viewer, table: Table, battle: Fight, foe: Foe) -> Miniature:
    """For a player, it has only what the party knows of the enemy."""
    seen, out = foe if viewer.is_gm else fight.as_known(foe), foe.id in battle.out
    figures, readable = Figures(table.definition, seen.sheet, table.shared), viewer.is_gm or not foe.secret
    values = display.standing(figures) | _tools(viewer, table, figures, seen, viewer.is_gm)
    values |= {"out": out, "secret": foe.secret, "text": seen.text, "facts": []}
    if not readable:
        values["gauges"] = []
    elif not viewer.television:
        values["facts"] = display.facts(figures)
    face = creature_face(viewer, foe.species, "swords", seen.picture, secret=bool(seen.picture) and seen.picture_secret)
    health, wounds = fight.health(figures)[0] if readable else None, fight.wounds_of(table, foe, out=out)
    return Miniature(
        foe.id, foe.name, "foe", face, not out, PLATE, values, foe.id, hp=health, hp_secret=foe.secret, wounds=wounds
    )


def hero(viewer: Viewer, table: Table, battle: Fight, card: Card[Character]) -> Miniature:
    one, figures, out = card.sheet, table.figures(card.sheet.id), card.sheet.id in battle.out
    values = display.standing(figures) | _tools(viewer, table, figures, one, card.playable)
    values |= {"out": out, "secret": False, "text": "", "facts": []}
    face = Face("user-round", emblems.tint(one.name), card.portrait)
    url, wounds = sheet_url(viewer, card), fight.wounds_of(table, one, out=out)
    return Miniature(
        one.id, one.name, "hero", face, not out, PLATE, values, "", url, fight.health(figures)[0], wounds=wounds
    )


def _read(lines: list[Phrase]) -> Iterator[Blow]:
    return (Blow(line.params["target"], "hit" if line.code == "turn.lands" else "miss") for line in lines)


BLOWS = BlowReader(frozenset({"turn.lands", "turn.misses"}), _read)
