"""Heroes and enemies as they stand on the board, and the blows that land on them."""

from collections.abc import Iterator
from typing import Any

from campaign.characters.roster import Card
from campaign.combats import emblems
from campaign.combats.blows import Blow, BlowReader
from campaign.combats.miniatures import Face, Miniature, creature_face, sheet_url
from campaign.core.visibility import Viewer
from rules.fights import Wounds, wounds
from rules.persona import knowledge, sheet
from rules.persona.fighters import Foe, Hero
from rules.persona.state import Table
from rules.persona.tables import VARYING, Ailment, Stance
from rules.words import Phrase

# fmt: off
EMBLEMS = {
    "fool": "drama", "magician": "wand-sparkles", "priestess": "book-open", "empress": "rose", "emperor": "crown",
    "hierophant": "key-round", "lovers": "heart", "chariot": "ship-wheel", "strength": "hand-fist", "hermit": "lamp",
    "fortune": "clover", "justice": "scale", "hanged_man": "anchor", "death": "skull", "temperance": "amphora",
    "devil": "flame", "tower": "chess-rook", "star": "star", "moon": "moon", "sun": "sun", "judgement": "bell",
}
# fmt: on
HITS = frozenset({"blow.dealt", "blow.normal", "blow.weak", "blow.resistant", "blow.null"})
MISSES = frozenset({"blow.missed", "blow.dodged", "blow.survived"})


def _tools(viewer: Viewer, table: Table) -> dict[str, Any]:
    corrects = viewer.is_gm and table.fighting
    choices = {"stances": tuple(Stance), "ailments": tuple(Ailment)} if corrects else {}
    return choices | {"corrects": corrects, "television": bool(viewer.television)}


def enemy(viewer: Viewer, table: Table, foe: Foe) -> Miniature:
    seen = knowledge.glimpse(table, foe)
    token = {"seen": seen, "affinities": [(element, seen.affinities.get(element)) for element in VARYING]}
    if viewer.is_gm:
        affinities = [(element, foe.affinity(element)) for element in VARYING]
        token |= {"behind": foe, "all_affinities": affinities, "figures": list(sheet.figures(foe).items())}
    picture = foe.picture if viewer.is_gm else seen.picture
    return Miniature(
        seen.id,
        seen.name,
        "foe",
        creature_face(viewer, seen.species, EMBLEMS[seen.arcana], picture, secret=picture != seen.picture),
        seen.wounds is not Wounds.DEFEATED,
        "combats/persona/_enemy_plate.html",
        _tools(viewer, table) | {"token": token, "seen": seen},
        letter=seen.id,
        hp=foe.hp if viewer.is_gm else None,
        hp_secret=True,
        wounds=seen.wounds,
    )


def hero(viewer: Viewer, table: Table, card: Card[Hero]) -> Miniature:
    one = card.sheet
    return Miniature(
        one.id,
        one.name,
        "hero",
        Face(EMBLEMS[one.arcana], emblems.tint(one.name), card.portrait),
        one.hp > 0,
        "combats/persona/_hero_plate.html",
        _tools(viewer, table) | {"sheet": one},
        url=sheet_url(viewer, card),
        hp=one.hp,
        wounds=wounds(one.hp, one.max_hp),
    )


def _read(lines: list[Phrase]) -> Iterator[Blow]:
    """A weapon's blow has landed if no line says otherwise, as in an all-out attack."""
    answered = [line.params["who"] for line in lines if line.code != "blow.weapon"]
    for line in lines:
        if line.code in HITS or line.code in MISSES:
            yield Blow(line.params["who"], "hit" if line.code in HITS else "miss", line.params.get("damage", 0))
        elif line.code == "blow.weapon" and line.params["target"] not in answered:
            yield Blow(line.params["target"], "hit")


BLOWS = BlowReader(HITS | MISSES | {"blow.weapon", "blow.absorb", "blow.repel"}, _read)
