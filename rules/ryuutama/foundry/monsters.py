"""A Foundry monster as a sheet of ours."""

import re
from collections.abc import Callable, Mapping

from rules.frozen import replace
from rules.ryuutama import notation
from rules.ryuutama.checks import BareDice
from rules.ryuutama.foundry.builds import krbz_points
from rules.ryuutama.foundry.documents import Node, each_of, is_krbz, listing, portrait, starting_stats
from rules.ryuutama.monsters import Monster
from rules.ryuutama.tables import MONSTER_DICE, Condition, Season, Stat, Terrain
from rules.texts import excerpt
from rules.words import Refused, Text, fold, say

Stats = Mapping[Stat, int]
Plain = Callable[[str], str]  # the words of some HTML
STAT_NAME = re.compile(rf"(?:1?d)?@?(?:[a-z]+\.)?\b({'|'.join(notation.NAMES)})\b(?:\.[a-z]+)?")
MAX_FORMULA = 100


def dice_in(formula: str, stats: Stats, count: int) -> BareDice | None:
    """Parse a formula of exactly `count` dice and a bonus, such as `2d6+1` or `STR + DEX`.

    None if it is anything else.
    """
    text = re.sub(r"[\[\]()]", "", fold(formula[: MAX_FORMULA + 1]))
    try:
        dice = notation.parse(STAT_NAME.sub(lambda stat: f"d{stats[notation.NAMES[stat[1]]]}", text))
    except Refused:
        return None
    fits = isinstance(dice, BareDice) and len(dice.sides) == count and dice.target is None
    return dice if isinstance(dice, BareDice) and fits and len(formula) <= MAX_FORMULA else None


def _usual_dice(stats: Stats) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """The default dice to hit and for damage: from the physical stats or the mental ones, whichever are greater."""
    if stats[Stat.STR] + stats[Stat.DEX] >= stats[Stat.INT] + stats[Stat.SPI]:
        return (stats[Stat.STR], stats[Stat.DEX]), (stats[Stat.STR],)
    return (stats[Stat.INT], stats[Stat.SPI]), (stats[Stat.SPI],)


def _die(node: Node, stats: Stats, usual: int) -> int:
    if stat := node.one_of(Stat):
        return stats[stat]
    return node.die(MONSTER_DICE) if node else usual


def _roll(node: Node, stats: Stats, usual: tuple[int, ...]) -> tuple[BareDice, list[Text]]:
    """Read a roll that is given as a formula, or as separate dice and bonus, with a remark if it is unreadable."""
    if node.text:
        dice = dice_in(node.text, stats, len(usual))
        return dice or BareDice(usual), [] if dice else [say("foundry.stats", formula=excerpt(node.text))]
    names = ("die1", "die2") if len(usual) == 2 else ("die",)
    sides = tuple(_die(node[name], stats, default) for name, default in zip(names, usual, strict=True))
    return BareDice(sides, node["bonus"].number(-99, 99, 0)), []


def read(actor: Node, plain: Plain) -> tuple[Monster, list[Text]]:
    """The monster, and what was not carried over."""
    stats, krbz = starting_stats(actor, MONSTER_DICE), is_krbz(actor)
    attack, (usual_hit, usual_damage) = actor.system["attack"] if krbz else actor.system, _usual_dice(stats)
    hit, odd_hit = _roll(attack["accuracy"], stats, usual_hit)
    damage, odd_damage = _roll(attack["damage"], stats, usual_damage)
    fighter = Monster(
        name=actor.name,
        level=max(actor.system["details/level" if krbz else "attributes/level"].number(0, 99, 1), 1),
        stats=stats,
        max_hp=1,
        max_mp=0,
        health=actor.system["condition/value" if krbz else "attributes/condition/value"].number(0, 99, 0),
        initiative=actor.system["initiative/value" if krbz else "attributes/initiative"].number(0, 99, 0),
        hit_dice=(hit.sides[0], hit.sides[1]),
        hit_bonus=hit.modifier,
        damage_die=damage.sides[0],
        damage_bonus=damage.modifier,
        defence=actor.system["defense/armor" if krbz else "armor"].number(0, 99, 0),
    )
    monster, left = (_krbz if krbz else _reaver)(fighter, actor, plain)
    effects = listing(say("foundry.effects"), (effect.name for effect in actor["effects"]))
    return monster, [*odd_hit, *odd_damage, *portrait(actor), *effects, *left]


def _krbz(monster: Monster, actor: Node, plain: Plain) -> tuple[Monster, list[Text]]:
    system = actor.system
    skills = [(skill.name, plain(skill.system["description/value"].text)) for skill in actor.items("skill")]
    others = [item.name for item in actor["items"] if item["type"].text != "skill"]
    others += [f"Dragonica {system['details/dragonica'].number(0, 9_999)}"] if system["details/dragonica"] else []
    return replace(
        monster,
        max_hp=krbz_points(actor, "stamina", monster.level),
        max_mp=krbz_points(actor, "mental", monster.level),
        description=plain(system["description/value"].text),
        ability="\n\n".join(": ".join(filter(None, skill)) for skill in skills),
        category=re.sub("(?<=[a-z])(?=[A-Z])", " ", system["details/category"].text).lower(),
        season=system["environment/season"].one_of(Season),
        immunities=tuple(dict.fromkeys(each_of(system["condition/immunities"], Condition))),
    ), listing(say("foundry.others"), others)


def _reaver(monster: Monster, actor: Node, plain: Plain) -> tuple[Monster, list[Text]]:
    """Add the details from Reaver01's system. The first item that the monster drops becomes its material."""
    system, drops = actor.system, [item for item in actor["items"] if item["type"].text != "spell"]
    habitat, season = system["habitat"].one_of(Terrain), system["season"].one_of(Season)
    rolls = " / ".join(filter(None, (system[f"ability/{name}"].text for name in ("accuracy", "damage"))))
    unread = [system["habitat"].text * (not habitat), system["season"].text * (not season), system["ref"].text]
    others = [*(item.name for item in (*drops[1:], *actor.items("spell"))), *map(excerpt, unread)]
    return replace(
        monster,
        max_hp=system["hp/max"].number(1, 9_999),
        max_mp=system["mp/max"].number(0, 9_999, 0),
        description=plain((system["description"] or system["biography"]).text),
        ability=f"{plain(system['ability/description'].text)} {f'({rolls})' * bool(rolls)}".strip(),
        habitat=habitat,
        season=season,
        material=drops[0].name if drops else "",
        material_price=drops[0].system["price"].number(0, 999_999, 0) if drops else 0,
    ), [*[say("foundry.ability_rolls")] * bool(rolls), *listing(say("foundry.others"), others)]
