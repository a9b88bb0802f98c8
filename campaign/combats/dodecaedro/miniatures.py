"""Characters and groups as they stand on the board, and the blows that land on them."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any

from campaign.characters.roster import Card, named
from campaign.combats import emblems
from campaign.combats.blows import Blow, BlowReader
from campaign.combats.miniatures import Face, Miniature, creature_face
from campaign.core.visibility import Viewer
from rules.dodecaedro import meters
from rules.dodecaedro.state import Adventurer, CampaignMeter, Fight, Group, Table
from rules.meters import Gauge, MeterKind
from rules.words import Phrase, Text, say


def fight_meters(table: Table) -> list[CampaignMeter]:
    """The meters that the board shows: plain figures, such as money, stay on the sheets and cards."""
    return [meter for meter in table.meters.in_use if meter.kind is not MeterKind.FIGURE]


def _health(table: Table, gauges: Iterable[Gauge]) -> int:
    """The figure whose fall the board shows as a hit. If no meter takes damage, every track is taken to count harm."""
    damage = table.meters.for_damage
    harmed = (one for one in gauges if (one.key == damage.key if damage else one.kind is MeterKind.TRACK))
    return sum(-one.value if one.kind is MeterKind.TRACK else one.value for one in harmed)


def band(viewer: Viewer, table: Table, battle: Fight, group: Group) -> dict[str, Any]:
    """A group in its ranks. A member has a tally of the meters that have left their starting values."""
    shown = fight_meters(table) if viewer.is_gm or not group.secret else []
    fresh = meters.read(shown, {}, group.maxima)

    def member(number: int, who: str) -> dict[str, Any]:
        own = group.counters.get(who, {})
        gauges = meters.read(shown, own, group.maxima) if own else fresh
        return {
            "id": who,
            "number": number,
            "name": say("foe.named", name=group.name, letter=str(number)),
            "out": who in battle.out,
            "tally": [one for one in gauges if one.key in own],
            "hp": _health(table, gauges),
        }

    members = [member(number, who) for number, who in enumerate(group.members, 1)]
    alone = []
    if len(members) == 1:
        members[0] |= {"name": group.name, "tally": []}
        alone = meters.at_a_glance(meters.read(shown, group.counters.get(members[0]["id"], {}), group.maxima))
    waiting, secret = iter(members), bool(group.picture) and group.picture_secret
    return {
        "group": group,
        "face": creature_face(viewer, group.name, "swords", group.picture, secret=secret),
        "size": len(members),
        "left": sum(not one["out"] for one in members),
        "gauges": alone,
        "maxima": [one for one in fresh if one.maximum and len(members) > 1],
        "own_skills": [
            (label, rank.skills)
            for label, rank in dict(zip(group.rank_labels, group.ranks, strict=True)).items()
            if rank.skills
        ],
        "named_ranks": any(rank.name for rank in group.ranks),
        "ranks": [(rank.name, list(islice(waiting, rank.size))) for rank in group.ranks],
    }


def hero(table: Table, battle: Fight, card: Card[Adventurer]) -> Miniature:
    sheet, out = card.sheet, card.sheet.id in battle.out
    emblem = emblems.creatures.guess(" ".join([sheet.about, *sheet.skills]), "sword")
    gauges = meters.read(fight_meters(table), sheet.counters, sheet.maxima)
    markable = card.playable and not battle.ending
    values = {"sheet": named(sheet), "out": out, "markable": markable, "gauges": meters.at_a_glance(gauges)}
    face, plate = Face(emblem, emblems.tint(sheet.name), card.portrait), "combats/dodecaedro/_plate.html"
    return Miniature(sheet.id, sheet.name, "hero", face, not out, plate, values, hp=_health(table, gauges))


def names(bands: list[dict[str, Any]], heroes: list[Miniature]) -> list[tuple[Text, str]]:
    """What the log calls each unit, member and character, with the id of what the board draws for it."""
    units = [(unit.name, one["group"].id) for one in bands if one["size"] > 1 for unit in one["group"].units]
    members = [(member["name"], member["id"]) for one in bands for _name, rank in one["ranks"] for member in rank]
    return [*units, *members, *((one.name, one.id) for one in heroes)]


def _read(lines: list[Phrase]) -> Iterator[Blow]:
    for line in lines:
        target = line.params["opponent"]
        if isinstance(target, Phrase) and target.code == "opposed.using":
            target = target.params["who"]
        yield Blow(target, "hit" if line.code == "opposed.reached" else "miss")


BLOWS = BlowReader(frozenset({"opposed.reached", "opposed.held"}), _read)
