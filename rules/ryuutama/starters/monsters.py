"""Twenty monsters: one or more for every level, terrain and season."""

from typing import Any

from rules.effects import When
from rules.frozen import replace
from rules.ryuutama.effect_kinds import DamageKind, EffectKind, RollKind
from rules.ryuutama.effects import Effect, Reach, Save, Saved, Span, Spread
from rules.ryuutama.monsters import Ability, Contest, Monster, Trigger
from rules.ryuutama.starters.shorthand import afflict, damage, heal, piercing, shift, silence
from rules.ryuutama.tables import Condition, Season, Stat, Terrain
from rules.words import Phrase

# fmt: off
_MONSTERS = (
    # code           level  STR DEX INT SPI  HP health init  hit  damage defence  habitat  season  category  material
    ("crumb_thief",     1, (2, 6, 4, 2),      5,  4,  6,   (4, 6),   4,  0, "grassland",   "autumn", "beast",     40),
    ("thistle_runner",  1, (4, 6, 2, 4),      7,  5,  5,   (4, 6),   4,  0, "wasteland",   "summer", "plant",     30),
    ("puddle_imp",      1, (4, 4, 4, 6),      6,  4,  5,   (4, 4),   4,  0, "swamp",       "spring", "spirit",     0),
    ("wolf",            2, (6, 6, 4, 4),     10,  6,  6,   (6, 6),   6,  0, "woods",       "winter", "beast",    120),
    ("slinger",         2, (4, 8, 6, 4),      9,  6,  7,   (6, 6),   4,  0, "hills",       "",       "folk",       0),
    ("kettle_toad",     3, (6, 4, 2, 6),     16,  7,  5,   (6, 6),   6,  1, "swamp",       "spring", "beast",    180),
    ("lantern_moth",    3, (2, 8, 6, 8),     11,  6,  8,   (6, 8),   6,  0, "deep_forest", "summer", "spirit",   240),
    ("moss_boar",       4, (10, 6, 2, 4),    22,  8,  6,   (6, 8),   8,  1, "woods",       "autumn", "beast",    320),
    ("hedge_witch",     4, (4, 6, 8, 8),     16,  8,  7,   (6, 6),   4,  0, "hills",       "",       "folk",       0),
    ("milestone",       5, (10, 2, 4, 8),    26, 10,  4,   (6, 10),  8,  3, "rocky",       "",       "spirit",   500),
    ("straw_marshal",   5, (8, 8, 6, 8),     24,  9,  8,   (8, 8),   8,  1, "grassland",   "autumn", "plant",    400),
    ("glass_skate",     6, (8, 10, 4, 6),    24,  9,  9,   (8, 10),  8,  1, "desert",      "summer", "beast",    700),
    ("icicle_heron",    6, (6, 10, 6, 8),    22,  9, 10,  (10, 8),   8,  1, "swamp",       "winter", "beast",    650),
    ("bell_vine",       7, (12, 8, 2, 8),    36, 11,  7,   (8, 10), 10,  2, "jungle",      "spring", "plant",    900),
    ("echo_eater",      7, (8, 8, 10, 10),   30, 11,  9,  (10, 8),   8,  2, "mountain",    "",       "spirit",  1000),
    ("thunder_ram",     8, (12, 10, 4, 8),   40, 12,  9,  (10, 10), 12,  2, "mountain",    "summer", "beast",   1400),
    ("orchard_stag",    9, (12, 10, 8, 12),  50, 13, 10,  (10, 12), 12,  2, "deep_forest", "spring", "spirit",  2000),
    ("dust_caravan",    9, (10, 10, 10, 10), 46, 13, 11,  (10, 10), 10,  3, "wasteland",   "autumn", "spirit",  1800),
    ("frost_shepherd", 10, (20, 8, 10, 12),  60, 14, 10,  (10, 12), 20,  3, "alpine",      "winter", "spirit",  3000),
    ("kiln_tortoise",  10, (20, 4, 8, 12),   70, 14,  7,  (10, 12), 12,  5, "desert",      "summer", "beast",   3200),
)
# fmt: on
_RANGED = ("slinger", "lantern_moth", "hedge_witch")
_ON_CRITICAL = {
    "kettle_toad": afflict(Condition.INJURED, 4),
    "lantern_moth": afflict(Condition.DAZED, 5),
    "bell_vine": afflict(Condition.POISONED, 7),
    "frost_shepherd": afflict(Condition.SICK, 9),
}
_ABILITIES: dict[str, dict[str, Any]] = {
    **{code: {"effects": (effect,), "trigger": Trigger.CRITICAL} for code, effect in _ON_CRITICAL.items()},
    "puddle_imp": {"effects": (shift(RollKind.HIT, -1, Span.NEXT_ROLL),), "trigger": Trigger.HIT},
    "icicle_heron": {"effects": (shift(Stat.DEX, -1, Span.ROUNDS, 2),), "trigger": Trigger.HIT},
    "hedge_witch": {"effects": (afflict(Condition.TIRED, 8),), "ability_cost": 4, "reach": Reach.ANY_AREA},
    "straw_marshal": {"effects": (shift(RollKind.HIT, 2, Span.ROUNDS, 2),), "ability_cost": 4},
    "echo_eater": {"effects": (piercing(4), silence(2)), "ability_cost": 6, "spread": Spread.AREA},
    "orchard_stag": {"effects": (heal(Stat.SPI),), "ability_cost": 8, "reach": Reach.CASTER},
    "dust_caravan": {"effects": (afflict(Condition.SHOCKED, 9),), "ability_cost": 10, "spread": Spread.ALL_AREAS},
    "kiln_tortoise": {"effects": (damage(Stat.SPI, 6),), "ability_cost": 8, "spread": Spread.AREA},
}


def _named(code: str, *effects: Effect, **how: Any) -> Ability:
    return Ability(Phrase(f"starter_ability.{code}"), effects, **how)


_HEAT = replace(piercing(bonus=2), element=DamageKind.FIRE, when=When.BEING_HIT)
_DROWSE = Effect(EffectKind.SLEEP, span=Span.FIGHT, save=Save((Stat.STR, Stat.SPI), 8, Saved.ENDS))
_SLEET = replace(damage(10), element=DamageKind.FROST, save=Save((Stat.STR, Stat.DEX), 9, Saved.HALVES))
_FURTHER = {
    "thistle_runner": (_named("tinder", Effect(EffectKind.WEAK, element=DamageKind.FIRE)),),
    "glass_skate": (
        _named("thirst", Effect(EffectKind.SPOIL, dice=(4,), when=When.HIT, name=Phrase("item_kind.water"))),
        _named("clear", Effect(EffectKind.DODGE, 11)),
    ),
    "straw_marshal": (
        _named(
            "muster",
            Effect(EffectKind.SUMMON, 2, name=Phrase("monster.thistle_runner")),
            uses=1,
            reach=Reach.CASTER,
            contest=Contest.NONE,
        ),
        _named("tinder", Effect(EffectKind.WEAK, element=DamageKind.FIRE)),
    ),
    "orchard_stag": (
        _named("sap", replace(heal(bonus=2), when=When.EACH_ROUND)),
        _named("blossom", _DROWSE, cost=6, uses=1, spread=Spread.AREA),
    ),
    "frost_shepherd": (
        _named("sleet", _SLEET, cost=8, spread=Spread.AREA, contest=Contest.NONE),
        _named("winter", Effect(EffectKind.IMMUNE, element=DamageKind.FROST)),
    ),
    "kiln_tortoise": (_named("shell", Effect(EffectKind.RESIST, element=DamageKind.FIRE), _HEAT),),
}
_IMMUNITIES = {"plant": (Condition.DAZED, Condition.SHOCKED), "spirit": (Condition.POISONED, Condition.SICK)}

MONSTERS = {
    code: Monster(
        name=Phrase(f"monster.{code}"),
        description=Phrase(f"monster.{code}.description"),
        ability=Phrase(f"monster.{code}.ability"),
        category=Phrase(f"monster_category.{kind}"),
        level=level,
        stats=dict(zip(Stat, stats, strict=True)),
        max_hp=hp,
        max_mp=stats[-1] * 2,
        health=health,
        initiative=initiative,
        hit_dice=hit,
        damage_die=die,
        defence=defence,
        habitat=Terrain(habitat),
        season=Season(season) if season else None,
        ranged=code in _RANGED,
        material=Phrase(f"monster.{code}.material") if price else "",
        material_price=price,
        immunities=_IMMUNITIES.get(kind, ()),
        abilities=_FURTHER.get(code, ()),
        **_ABILITIES.get(code, {}),
    )
    for code, level, stats, hp, health, initiative, hit, die, defence, habitat, season, kind, price in _MONSTERS
}
