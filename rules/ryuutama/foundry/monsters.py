"""A Foundry monster as a sheet of ours."""

import re

from rules.effects import Span
from rules.frozen import replace
from rules.ryuutama.checks import BareDice
from rules.ryuutama.foundry import abilities, mechanics
from rules.ryuutama.foundry.builds import krbz_points, resistances
from rules.ryuutama.foundry.documents import (
    Node,
    Plain,
    description,
    each_of,
    is_krbz,
    listing,
    named,
    portrait,
    starting_stats,
)
from rules.ryuutama.foundry.mechanics import Stats, dice_in
from rules.ryuutama.monsters import Monster
from rules.ryuutama.tables import MONSTER_DICE, Condition, Season, Stat, Terrain
from rules.texts import excerpt
from rules.words import NameIndex, Text, say

Terrains = NameIndex[Terrain]
BODY = (Condition.INJURED, Condition.POISONED, Condition.SICK)
MIND = (Condition.TIRED, Condition.DAZED, Condition.SHOCKED)
IMMUNITIES = {"demonstone": BODY, "magical": MIND, "undead": BODY + MIND}  # krbz999's system adds these by itself
MOST_ABILITIES = 20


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


def read(actor: Node, plain: Plain, terrains: Terrains) -> tuple[Monster, list[Text]]:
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
    monster, left = _krbz(fighter, actor, plain) if krbz else _reaver(fighter, actor, plain, terrains)
    passives, inactive = mechanics.passives(actor, Span.ALWAYS)
    as_text = [say("foundry.ability_text")] * bool(monster.ability)
    guessed, spent = map(abilities.to_check, monster.abilities), [say("foundry.spent")] * _has_spent(actor, monster)
    numbered = [say("foundry.dragonica")] * bool(actor.system["details/dragonica" if krbz else "ref"])
    left = [*odd_hit, *odd_damage, *guessed, *as_text, *spent, *numbered, *portrait(actor), *inactive, *left]
    return replace(monster, effects=passives), left


def _has_spent(actor: Node, monster: Monster) -> bool:
    """Whether it was saved with fewer HP or MP than its maximum, or under a condition."""
    if is_krbz(actor):
        spent = [actor.system[f"resources/{name}/spent"] for name in ("stamina", "mental")]
        return any(spent) or any(effect["type"].text == "status" for effect in actor["effects"])
    now = [str(actor.system[f"{name}/value"].value) for name in ("hp", "mp")]
    return any(
        left not in ("None", str(most)) for left, most in zip(now, (monster.max_hp, monster.max_mp), strict=True)
    )


def _krbz(monster: Monster, actor: Node, plain: Plain) -> tuple[Monster, list[Text]]:
    system = actor.system
    skills = [(skill.name, plain(description(skill))) for skill in actor.items("skill")]
    others = [item.name for item in actor["items"] if item["type"].text not in ("skill", "spell")]
    immunities = (
        *each_of(system["condition/immunities"], Condition),
        *IMMUNITIES.get(system["details/category"].text, ()),
    )
    attacks = [attack for skill in actor.items("skill") for attack in abilities.inline_attack(skill, monster.stats)]
    return replace(
        monster,
        abilities=tuple(attacks[:MOST_ABILITIES]),
        max_hp=krbz_points(actor, "stamina", monster.level),
        max_mp=krbz_points(actor, "mental", monster.level),
        description=plain(system["description/value"].text),
        ability="\n\n".join(": ".join(filter(None, skill)) for skill in skills),
        category=re.sub("(?<=[a-z])(?=[A-Z])", " ", system["details/category"].text).lower(),
        season=system["environment/season"].one_of(Season),
        immunities=tuple(dict.fromkeys(immunities)),
    ), [*resistances(actor), *listing(say("foundry.others"), others)]


def _reaver(monster: Monster, actor: Node, plain: Plain, terrains: Terrains) -> tuple[Monster, list[Text]]:
    """Add the details from Reaver01's system. The first plain item that the monster has becomes its material."""
    system, drop = actor.system, next(iter(actor.items("item")), None)
    names = [name for part in re.split("[,;/]", system["habitat"].text) if (name := part.strip())]
    places = {name: named(name, Terrain) or terrains.find(name) for name in names if name.lower() != "all"}
    habitats, season = tuple(dict.fromkeys(filter(None, places.values()))), system["season"].one_of(Season)
    ability, accuracy, damage = (system[f"ability/{name}"].text for name in ("description", "accuracy", "damage"))
    rolls, ability = " / ".join(filter(None, (accuracy, damage))), plain(ability)
    title = excerpt(re.split(" [—–-] |:", ability)[0])
    others = [item.name for item in actor["items"] if item != drop and item["type"].text != "spell"]
    others += [excerpt(system["season"].text * (not season))]
    return replace(
        monster,
        max_hp=system["hp/max"].number(1, 9_999),
        max_mp=system["mp/max"].number(0, 9_999, 0),
        description=plain((system["description"] or system["biography"]).text),
        ability=f"{ability} {f'({rolls})' * bool(rolls)}".strip(),
        abilities=tuple(abilities.attack(title, ability, accuracy, damage, monster.stats)),
        habitat=habitats[0] if habitats else None,
        more_habitats=habitats[1:],
        everywhere=len(places) < len(set(names)),
        season=season,
        material=drop.name if drop else "",
        material_price=drop.system["price"].number(0, 999_999, 0) if drop else 0,
    ), [
        *listing(say("foundry.habitats"), (excerpt(name) for name, place in places.items() if not place)),
        *listing(say("foundry.others"), others),
    ]


def spell_names(actor: Node) -> tuple[str, ...]:
    return tuple(dict.fromkeys(item.name for item in actor.items("spell")))
