"""A Foundry traveller as a sheet of ours."""

from collections.abc import Mapping
from dataclasses import dataclass

from rules.effects import Span
from rules.frozen import replace
from rules.notes import Result, note
from rules.ryuutama import creation, spells
from rules.ryuutama.effect_kinds import EffectKind
from rules.ryuutama.effects import Effect
from rules.ryuutama.effects_in_force import Lasting
from rules.ryuutama.figures import fatal
from rules.ryuutama.foundry import builds, gear, items, mechanics, unread
from rules.ryuutama.foundry.builds import Build, Points
from rules.ryuutama.foundry.classes import SKILL_TYPES
from rules.ryuutama.foundry.documents import (
    Node,
    is_krbz,
    is_traveller,
    labelled,
    listing,
    portrait,
    source,
    starting_stats,
)
from rules.ryuutama.goods import Quality
from rules.ryuutama.growth import level_for, xp_for
from rules.ryuutama.levels import GAINS, Gain
from rules.ryuutama.qualities import ORICHALCUM_POINTS
from rules.ryuutama.state import Table
from rules.ryuutama.tables import STEPS, Archetype, Stat
from rules.ryuutama.traveller import Traveller
from rules.texts import key
from rules.words import NameIndex, Refused, Text, say

MAX_NAME = 40
SOURCE = "Foundry VTT"  # of the effects that an actor has for good
MOST_OF_EACH = 2  # classes, archetypes and specialties
SECOND_ARCHETYPE_AT = next(level for level, gains in GAINS.items() if Gain.ARCHETYPE in gains)


@dataclass(frozen=True)
class Glossary:
    """What the names in a file may mean. `spell_ids` are keys of `spells`."""

    classes: builds.Classes
    wares: items.Wares
    spells: spells.Spells
    spell_ids: NameIndex[str]


@dataclass(frozen=True)
class Arrival:
    """An imported traveller. `left` lists what could not be imported, or was changed."""

    traveller: Traveller
    left: tuple[Text, ...]


def read(actor: Node, traveller_id: str, glossary: Glossary) -> Arrival:
    if not is_traveller(actor):
        raise Refused("foundry.no_actor")
    if is_krbz(actor) and not actor.system["details/level"]:
        raise Refused("foundry.unbuilt")
    stats = starting_stats(actor, STEPS)
    build = builds.krbz(actor, glossary.classes) if is_krbz(actor) else builds.reaver(actor, glossary.classes, stats)
    if not (actor.name and build.level and build.classes and build.archetypes):
        raise Refused("foundry.unbuilt")
    traveller, unpacked = gear.outfit(_sheet(traveller_id, actor.name, stats, build), actor, glossary.wares)
    traveller, unlearnt = _with_spells(_with_points(traveller, build), actor, glossary)
    passives, inactive = mechanics.passives(actor, Span.ALWAYS)
    passives += (Effect(EffectKind.DEFENCE, build.armour, span=Span.ALWAYS),) * bool(build.armour)
    traveller = replace(traveller, effects=tuple(Lasting(SOURCE, effect) for effect in passives))
    return Arrival(traveller, (*_left(actor, build, traveller), *inactive, *unlearnt, *unpacked, *unread.fields(actor)))


def _sheet(traveller_id: str, name: str, starting: Mapping[Stat, int], build: Build) -> Traveller:
    """The sheet without items or spells.

    Levels that the XP has earned, but that were not taken in Foundry, are left due.
    """
    stats = {s: STEPS[min(STEPS.index(starting[s]) + build.raises.count(s), len(STEPS) - 1)] for s in Stat}
    xp, archetypes = max(build.xp, xp_for(build.level)), build.archetypes[:MOST_OF_EACH]
    health = build.health or (stats[Stat.STR] + stats[Stat.SPI]) // 2 + 1
    late_caster = Archetype.MAGIC in archetypes and archetypes[0] is not Archetype.MAGIC
    immunity = next(iter(build.immunities), None)
    return Traveller(
        id=traveller_id,
        name=name[:MAX_NAME].strip(),
        stats=stats,
        classes=tuple(dict.fromkeys(build.classes))[:MOST_OF_EACH],
        archetypes=archetypes,
        max_hp=1,
        hp=1,
        max_mp=1,
        mp=1,
        health=health,
        morning_health=health,
        xp=xp,
        levels_due=level_for(xp) - build.level,
        gold=build.gold,
        fumble_points=build.fumble_points,
        conditions={c: severity for c, severity in build.conditions.items() if severity and c is not immunity},
        immunity=immunity,
        boost=build.boost,
        trained=build.trained,
        hungry_days=build.hunger,
        mastered=tuple(dict.fromkeys(build.mastered)),
        specialties=tuple(dict.fromkeys(build.specialties))[:MOST_OF_EACH],
        seasons=tuple(dict.fromkeys(build.seasons))[: archetypes.count(Archetype.MAGIC)],
        caster_since=min(SECOND_ARCHETYPE_AT, build.level) if late_caster else 1,
    )


def _with_points(traveller: Traveller, build: Build) -> Traveller:
    lent = ORICHALCUM_POINTS * sum(Quality.ORICHALCUM in item.qualities for item in traveller.worn)

    def totals(points: Points, archetype: Archetype, least: int) -> tuple[int, int]:
        most = points.most + creation.ARCHETYPE_POINTS * traveller.archetypes.count(archetype) + lent
        most = min(max(most, 1), builds.MAX_POINTS)
        return most, min(max(most - points.spent if points.left is None else points.left, least), most)

    max_hp, hp = totals(build.hp, Archetype.ATTACK, -builds.MAX_POINTS)
    max_mp, mp = totals(build.mp, Archetype.MAGIC, 0)
    return replace(traveller, max_hp=max_hp, hp=hp, max_mp=max_mp, mp=mp, lent_points=lent, dead=fatal(traveller, hp))


def _with_spells(traveller: Traveller, actor: Node, glossary: Glossary) -> tuple[Traveller, list[Text]]:
    """Teach the traveller the campaign's spells that have the same names as the actor's, and list the rest."""
    find = glossary.spell_ids.find
    ids = {item.name: find(item.name) or find(key(item.name)) for item in actor.items("spell")}
    wanted = set(ids.values())
    traveller = replace(
        traveller, incantations=tuple(one for one in spells.learnable(traveller, glossary.spells) if one in wanted)
    )
    known = spells.known(traveller, glossary.spells)
    return traveller, listing(say("foundry.spells"), (name for name, one in ids.items() if one not in known))


def _left(actor: Node, build: Build, traveller: Traveller) -> list[Text]:
    prose = [*actor.system["background"], actor.system["biography"], actor.system["description/value"]]
    prose += [actor.system["attributes/gender"], actor.system["attributes/age"]]
    strange = [
        item.name for item in actor["items"] if item["type"].text not in (*items.TYPES, *SKILL_TYPES, "class", "spell")
    ]
    skills = [*actor.items(*SKILL_TYPES), *(one for item in actor.items("class") for one in item.system["features"])]
    spare = [immunity.value for immunity in build.immunities if immunity is not traveller.immunity]
    return [
        *[say("foundry.xp", before=build.xp, after=traveller.xp)] * (build.xp != traveller.xp),
        *portrait(actor),
        *labelled(say("foundry.source"), source(actor)),
        *[say("foundry.biography")] * any(part.text for part in prose),
        *listing(say("foundry.skills"), (skill.name for skill in skills)),
        *builds.resistances(actor),
        *listing(say("foundry.others"), (*build.others, *spare, *strange)),
    ]


def bring(table: Table, traveller: Traveller) -> Result[Table]:
    """Add an imported traveller. The rules of creation are not checked, so the log gives their level and gold."""
    arrived = note("foundry.arrived", who=traveller.name, level=traveller.level, gold=traveller.gold)
    return creation.join(table, traveller).noting(arrived)
