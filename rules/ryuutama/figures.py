"""The figures that follow from a traveller's sheet: dice, load, penalties and defence."""

from rules.dice import Modifier, modifiers
from rules.ryuutama.effect_kinds import EffectKind, RollKind
from rules.ryuutama.effects_in_force import (
    bonuses_of,
    in_effect,
    roll_bonuses,
    surged,
)
from rules.ryuutama.goods import Category
from rules.ryuutama.tables import (
    STEPS,
    Stat,
    Weapon,
)
from rules.ryuutama.traveller import (
    Traveller,
)
from rules.words import say


def steps(traveller: Traveller, stat: Stat) -> tuple[Modifier, ...]:
    """Why a stat is not at its usual die: each reason moves it by steps."""
    boost = [Modifier(1, say("reason.boost"))] if traveller.boost is stat else []
    return (*boost, *bonuses_of(traveller.standing_effects, EffectKind.STAT, stat))


def die(traveller: Traveller, stat: Stat) -> int:
    """The stat as it is now: all steps are added first, then kept within d4 to d12 (R25)."""
    if traveller.boost is not stat and stat not in traveller.stats_moved:
        return traveller.stats[stat]
    step = STEPS.index(traveller.stats[stat]) + sum([modifier.value for modifier in steps(traveller, stat)])
    return surged(traveller.standing_effects, stat, STEPS[min(max(step, 0), len(STEPS) - 1)])


def capacity(traveller: Traveller) -> int:
    """The current STR die + 3, with archetype, class and level (R11–R13)."""
    return max(die(traveller, Stat.STR) + traveller.capacity_bonus, 0)


def load(traveller: Traveller) -> int:
    """Worn and held items are free while their own sum is within capacity (R41)."""
    worn, carried = traveller.bulk
    return carried + (worn if worn > capacity(traveller) else 0)


def overload(traveller: Traveller) -> int:
    worn, carried = traveller.bulk
    if worn + carried <= STEPS[0] + traveller.capacity_bonus:  # whatever their STR is today
        return 0
    return max(load(traveller) - capacity(traveller), 0)


def penalties(traveller: Traveller) -> tuple[Modifier, ...]:
    """What weighs on every roll: hunger, thirst and overload (R37, R41)."""
    over = overload(traveller)
    if not (traveller.hungry_days or traveller.thirsty_days or over):
        return ()
    return modifiers(
        (-traveller.hungry_days, say("reason.hunger")),
        (-traveller.thirsty_days, say("reason.thirst")),
        (-over, say("reason.overload")),
    )


def circumstances(traveller: Traveller, roll: RollKind) -> tuple[Modifier, ...]:
    """The traveller's own modifiers on a roll of this kind: effects in force, hunger, thirst and overload."""
    return (roll_bonuses(traveller.standing_effects, roll) if traveller.standing_effects else ()) + penalties(traveller)


def hindrance(traveller: Traveller) -> tuple[Modifier, ...]:
    """Armour and shield weigh on march and initiative for as long as they are worn, broken or not."""
    return modifiers(*[(-item.hindrance, item.label) for item in traveller.worn if item.hindrance])


def defence(traveller: Traveller) -> int:
    worn = sum(item.defence for item in traveller.worn if not item.broken)
    return max(worn + sum(bonus.value for bonus in bonuses_of(traveller.standing_effects, EffectKind.DEFENCE)), 0)


def dodge(traveller: Traveller) -> int | None:
    shield = traveller.equipped(Category.SHIELD)
    values = [one.effect.value for one in in_effect(traveller.standing_effects, EffectKind.DODGE)]
    return max([*values, shield.dodge] if shield else values, default=None)


def masters(traveller: Traveller, weapon: Weapon) -> bool:
    return weapon in traveller.mastered or weapon is traveller.trained


def fatal(traveller: Traveller, hp: int) -> bool:
    """Death comes when HP is negative by at least that morning's health (R62)."""
    return hp < 0 and -hp >= traveller.morning_health
