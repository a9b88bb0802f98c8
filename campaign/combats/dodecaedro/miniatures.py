"""Characters and groups as they stand on the board, and the blows that land on them."""

from collections.abc import Iterator
from itertools import islice
from typing import Any

from campaign.characters.roster import Card
from campaign.combats import emblems
from campaign.combats.blows import Blow, BlowReader
from campaign.combats.miniatures import Face, Miniature, creature_face
from campaign.core.visibility import Viewer
from rules.dodecaedro.state import Adventurer, Fight, Group
from rules.words import Phrase, Text, say


def _member(battle: Fight, group: Group, number: int, who: str) -> dict[str, Any]:
    counts = [group.counters[who].get(name, 0) for name in battle.counters] if group.counters.get(who) else []
    name: Text = say("foe.named", name=group.name, letter=str(number))
    return {"id": who, "number": number, "name": name, "out": who in battle.out, "counts": counts, "hp": -sum(counts)}


def band(viewer: Viewer, battle: Fight, group: Group) -> dict[str, Any]:
    """A group in its ranks. The board shows a counter that goes up as a hit, since most of them count harm."""
    members = [_member(battle, group, number, who) for number, who in enumerate(group.members, 1)]
    if len(members) == 1:
        members[0]["name"] = group.name
    waiting, secret = iter(members), bool(group.picture) and group.picture_secret
    return {
        "group": group,
        "face": creature_face(viewer, group.name, "swords", group.picture, secret=secret),
        "size": len(members),
        "left": sum(not member["out"] for member in members),
        "ranks": [(rank.name, list(islice(waiting, rank.size))) for rank in group.ranks],
    }


def hero(battle: Fight, card: Card[Adventurer]) -> Miniature:
    sheet, out = card.sheet, card.sheet.id in battle.out
    emblem = emblems.creatures.guess(" ".join([sheet.about, *sheet.skills]), "sword")
    values = {"sheet": sheet, "out": out, "markable": card.playable and not battle.ending}
    face, plate = Face(emblem, emblems.tint(sheet.name), card.portrait), "combats/dodecaedro/_plate.html"
    return Miniature(sheet.id, sheet.name, "hero", face, not out, plate, values, hp=-sum(sheet.counters.values()))


def names(bands: list[dict[str, Any]], heroes: list[Miniature]) -> list[tuple[Text, str]]:
    """What the log calls each group, member and character, with its id."""
    groups = [(one["group"].name, one["group"].id) for one in bands if one["size"] > 1]
    members = [(member["name"], member["id"]) for one in bands for _name, rank in one["ranks"] for member in rank]
    return [*groups, *members, *((one.name, one.id) for one in heroes)]


def _read(lines: list[Phrase]) -> Iterator[Blow]:
    for line in lines:
        target = line.params["opponent"]
        if isinstance(target, Phrase) and target.code == "opposed.using":
            target = target.params["who"]
        yield Blow(target, "hit" if line.code == "opposed.reached" else "miss")


BLOWS = BlowReader(frozenset({"opposed.reached", "opposed.held"}), _read)
