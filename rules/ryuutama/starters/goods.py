"""The usual goods, clothing for some terrains and weathers, and herbs, one or more for every terrain."""

from rules.effects import When
from rules.frozen import replace
from rules.ryuutama.effect_kinds import DamageKind, EffectKind, RollKind
from rules.ryuutama.effects import Effect, Span
from rules.ryuutama.goods import GOODS, Category, ItemKind
from rules.ryuutama.starters.shorthand import cure, guard, heal, restore, shift
from rules.ryuutama.tables import Condition, Stat, Terrain, Weather
from rules.words import Phrase

# fmt: off
_CLOTHING: tuple[tuple[str, ItemKind, int, Terrain | Weather], ...] = (
    ("drovers_boots",  ItemKind.SHOES, 300, Terrain.GRASSLAND),
    ("moss_slippers",  ItemKind.SHOES, 400, Terrain.WOODS),
    ("bog_clogs",      ItemKind.SHOES, 500, Terrain.SWAMP),
    ("goat_boots",     ItemKind.SHOES, 500, Terrain.MOUNTAIN),
    ("dune_sandals",   ItemKind.SHOES, 600, Terrain.DESERT),
    ("reed_hat",       ItemKind.HAT,   120, Weather.HOT),
    ("earflap_cap",    ItemKind.HAT,   160, Weather.COLD),
    ("lamp_hat",       ItemKind.HAT,   340, Weather.FOG),
    ("shepherds_wrap", ItemKind.CAPE,  120, Weather.WIND),
    ("waxed_cape",     ItemKind.CAPE,  300, Weather.RAIN),
    ("thatch_cape",    ItemKind.CAPE,  500, Weather.HARD_RAIN),
    ("fleece_cape",    ItemKind.CAPE,  700, Weather.SNOW),
    ("hazel_staff",    ItemKind.STAFF,  50, Terrain.HILLS),
    ("iron_staff",     ItemKind.STAFF, 280, Terrain.ROCKY),
)
_HERBS = (
    ("ditch_mint",     60, [heal(4)],                                  "grassland wasteland woods hills"),
    ("knitleaf",      120, [cure(Condition.INJURED)],                  "grassland hills rocky"),
    ("adders_thimble", 120, [cure(Condition.POISONED)],                "woods swamp jungle"),
    ("cockcrow_root", 100, [shift(RollKind.HEALTH, 2, Span.NEXT_ROLL)], "wasteland woods desert"),
    ("mulefoot",      150, [shift(RollKind.MARCH, 2, Span.NEXT_ROLL)], "hills rocky mountain"),
    ("owl_cap",       300, [restore(4)],                               "deep_forest swamp"),
    ("flint_lichen",  400, [guard(1, Span.HOURS, 6), shift(Stat.STR, 1, Span.HOURS, 6)], "mountain desert alpine"),
    ("cloud_lily",    900, [heal(6, 6), cure()],                       "deep_forest jungle alpine"),
)
# fmt: on
EMBER_RING = replace(
    GOODS[ItemKind.OTHER],
    name=Phrase("starter.ember_ring"),
    text=Phrase("starter.ember_ring.text"),
    price=4_000,
    effects=(
        Effect(EffectKind.RESIST, span=Span.WORN, element=DamageKind.FROST),
        replace(heal(bonus=1), when=When.EACH_DAWN, span=Span.WORN),
    ),
)
_UNSOLD = (ItemKind.COMPANION, ItemKind.MATERIAL, ItemKind.OTHER)

WARES = (
    *(g for g in GOODS.values() if g.kind not in _UNSOLD and g.category not in (Category.CLOTHING, Category.HERB)),
    *(
        replace(GOODS[kind], name=Phrase(f"starter.{code}"), price=price, suits=suits)
        for code, kind, price, suits in _CLOTHING
    ),
    EMBER_RING,
)
HERBS = {
    code: replace(
        GOODS[ItemKind.HERB],
        name=Phrase(f"starter.{code}"),
        text=Phrase(f"starter.{code}.text"),
        price=price,
        effects=tuple(effects),
        habitats=tuple(map(Terrain, habitats.split())),
    )
    for code, price, effects, habitats in _HERBS
}
