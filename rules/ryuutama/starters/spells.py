"""Twenty incantations, which is what a caster has picked by level 10, and five spells for each season."""

from rules.ryuutama.effect_kinds import EffectKind, RollKind
from rules.ryuutama.effects import Effect, Reach, Save, Saved, Span, Spread
from rules.ryuutama.spells import Spell, Tier
from rules.ryuutama.starters.shorthand import afflict, cure, damage, guard, heal, piercing, shift, silence
from rules.ryuutama.tables import Condition, Season, Stat, Weather
from rules.words import Phrase

LOW, MIDDLE, HIGH = Tier
TOUCH, CASTER, NEAR, ANY, SIGHT = Reach
ONE, AREA, ALL = Spread
SPRING, SUMMER, AUTUMN, WINTER = Season
STR, DEX, INT, SPI = Stat
_DEW = Effect(EffectKind.MAKE, dice=(SPI,), name=Phrase("item_kind.water"))
_TAILWIND = Effect(EffectKind.DISTANCE, 10, span=Span.DAWN)
_DOZE = Effect(EffectKind.SLEEP, span=Span.ROUNDS, count=3, save=Save((STR, SPI), 8, Saved.ENDS))
_CLEAR_SKY = Effect(EffectKind.WEATHER, weather=Weather.CLEAR)

# fmt: off
_SPELLS: tuple[tuple[str, Season | None, Tier, int, Reach, Spread, list[Effect]], ...] = (
    # code             season  tier    MP  reach   spread  effects
    ("hearth_spark",   None,   LOW,     2, NEAR,   ONE,  [damage(INT)]),
    ("darning",        None,   LOW,     3, TOUCH,  ONE,  [heal(SPI)]),
    ("bark_coat",      None,   LOW,     2, NEAR,   ONE,  [guard(1, Span.FIGHT)]),
    ("steady_hand",    None,   LOW,     2, NEAR,   ONE,  [shift(RollKind.HIT, 2, Span.ROUNDS, 3)]),
    ("needle_north",   None,   LOW,     3, TOUCH,  ONE,  [shift(RollKind.DIRECTION, 2, Span.NEXT_ROLL)]),
    ("dry_corner",     None,   LOW,     3, TOUCH,  ONE,  [shift(RollKind.CAMP, 2, Span.DAWN)]),
    ("jar_of_light",   None,   LOW,     1, TOUCH,  ONE,  []),
    ("carried_word",   None,   LOW,     2, SIGHT,  ONE,  []),
    ("kettle_burst",   None,   MIDDLE,  5, NEAR,   AREA, [damage(INT, bonus=1)]),
    ("bitter_tea",     None,   MIDDLE,  4, TOUCH,  ONE,  [cure()]),
    ("borrowed_ox",    None,   MIDDLE,  4, TOUCH,  ONE,  [shift(STR, 1, Span.HOURS, 12)]),
    ("knotted_tongue", None,   MIDDLE,  4, ANY,    ONE,  [silence(3)]),
    ("tangled_laces",  None,   MIDDLE,  4, ANY,    ONE,  [shift(RollKind.HIT, -2, Span.ROUNDS, 3)]),
    ("ask_the_stones", None,   MIDDLE,  6, TOUCH,  ONE,  []),
    ("falling_bell",   None,   HIGH,    8, SIGHT,  ONE,  [piercing(INT, SPI)]),
    ("long_table",     None,   HIGH,   10, NEAR,   AREA, [heal(SPI, SPI)]),
    ("slate_roof",     None,   HIGH,    8, ANY,    AREA, [guard(3, Span.ROUNDS, 3)]),
    ("short_miles",    None,   HIGH,   10, CASTER, AREA, [shift(RollKind.JOURNEY, 2, Span.DAWN)]),
    ("clear_morning",  None,   HIGH,    8, TOUCH,  ONE,  [shift(RollKind.ANY, 2, Span.HOURS, 1)]),
    ("door_home",      None,   HIGH,   14, CASTER, AREA, []),
    ("rising_sap",     SPRING, LOW,     2, NEAR,   ONE,  [heal(4, bonus=1)]),
    ("lark_rise",      SPRING, LOW,     2, TOUCH,  ONE,  [cure(Condition.TIRED), cure(Condition.DAZED)]),
    ("blossom_rain",   SPRING, MIDDLE,  6, NEAR,   AREA, [heal(SPI)]),
    ("dew_jug",        SPRING, MIDDLE,  5, CASTER, ONE,  [_DEW]),
    ("great_thaw",     SPRING, HIGH,   12, NEAR,   ONE,  [heal(SPI, SPI, bonus=6), cure()]),
    ("nettle_whip",    SUMMER, LOW,     2, ANY,    ONE,  [damage(SPI)]),
    ("bramble_bridge", SUMMER, LOW,     3, NEAR,   ONE,  []),
    ("wasp_cloud",     SUMMER, MIDDLE,  6, ANY,    AREA, [damage(SPI), afflict(Condition.POISONED, 8)]),
    ("tailwind",       SUMMER, MIDDLE,  6, CASTER, ONE,  [_TAILWIND]),
    ("noon_thunder",   SUMMER, HIGH,   12, SIGHT,  ALL,  [damage(SPI, SPI)]),
    ("homesickness",   AUTUMN, LOW,     2, ANY,    ONE,  [shift(RollKind.DAMAGE, -2, Span.ROUNDS, 3)]),
    ("cider_warmth",   AUTUMN, LOW,     3, NEAR,   ONE,  []),
    ("harvest_pride",  AUTUMN, MIDDLE,  5, NEAR,   ONE,  [shift(RollKind.DAMAGE, 3, Span.FIGHT)]),
    ("long_afternoon", AUTUMN, MIDDLE,  6, ANY,    ONE,  [_DOZE]),
    ("last_leaf",      AUTUMN, HIGH,   10, ANY,    AREA, [afflict(Condition.SHOCKED, 14)]),
    ("numb_fingers",   WINTER, LOW,     2, ANY,    ONE,  [piercing(bonus=1), shift(DEX, -1, Span.ROUNDS, 3)]),
    ("snow_quilt",     WINTER, LOW,     4, CASTER, AREA, [shift(RollKind.HEALTH, 1, Span.NEXT_ROLL)]),
    ("brittle_frost",  WINTER, MIDDLE,  5, ANY,    ONE,  [guard(-2, Span.FIGHT), piercing(4)]),
    ("swept_sky",      WINTER, MIDDLE,  8, CASTER, ONE,  [_CLEAR_SKY]),
    ("long_night",     WINTER, HIGH,   10, SIGHT,  ALL,  [shift(STR, -2, Span.ROUNDS, 2), silence(2)]),
)
# fmt: on
_RITUALS = (
    "dry_corner",
    "ask_the_stones",
    "short_miles",
    "door_home",
    "snow_quilt",
    "dew_jug",
    "tailwind",
    "swept_sky",
)

SPELLS = {
    code: Spell(
        Phrase(f"starter.{code}"),
        tier,
        cost,
        season,
        code in _RITUALS,
        reach,
        spread,
        tuple(effects),
        Phrase(f"starter.{code}.text"),
    )
    for code, season, tier, cost, reach, spread, effects in _SPELLS
}
