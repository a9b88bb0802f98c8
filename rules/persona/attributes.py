"""A human's attribute rolls, and the ±10 that each leaves for the next (P10)."""

from enum import StrEnum

from rules.dice import Dice, Modifier, Outcome, Roll, modifiers
from rules.frozen import replace
from rules.notes import Result, note
from rules.odds import Odds, chances, foresee, odds_of
from rules.persona.fighters import Hero, attribute_key
from rules.persona.state import Table
from rules.persona.tables import USUAL_ATTRIBUTES, HouseRules
from rules.words import Refused, Text, say, term

BONUS_A_POINT = 3


class Band(StrEnum):
    FAILURE = "failure"
    NEAR_MISS = "near_miss"
    PARTIAL = "partial"
    SUCCESS = "success"
    COMPLETE = "complete"


LOWEST_TOTAL = {Band.COMPLETE: 100, Band.SUCCESS: 75, Band.PARTIAL: 50, Band.NEAR_MISS: 25}
NEXT_ROLL_BONUS = {Band.FAILURE: -10, Band.COMPLETE: 10}
OUTCOMES = {
    Band.FAILURE: Outcome.FUMBLE,
    Band.NEAR_MISS: Outcome.FAILURE,
    Band.PARTIAL: Outcome.SUCCESS,
    Band.SUCCESS: Outcome.SUCCESS,
    Band.COMPLETE: Outcome.CRITICAL,
}


def names(house: HouseRules, hero: Hero | None = None) -> dict[str, Text]:
    """The campaign's attributes by their keys, and any that a sheet has kept from before they were changed."""
    usual = {attribute_key(name): name for name in USUAL_ATTRIBUTES}
    kept = {key: usual.get(key, key) for key, points in hero.attributes.items() if points} if hero else {}
    return {attribute_key(name): name for name in house.attributes} | kept


def name_of(table: Table, hero: Hero, key: str) -> Text:
    if (name := names(table.house, hero).get(key)) is None:
        raise Refused("refused.gone")
    return name


def bonus(hero: Hero, key: str) -> int:
    return BONUS_A_POINT * hero.attributes.get(key, 0) + hero.pending.get(key, 0)


def pending(table: Table, who: str, key: str) -> int:
    """The ±10 that the last roll left for this attribute, or 0 if an unreleased secret roll has already used it."""
    shown = table.character(who).pending.get(key, 0)
    return 0 if any((one.who, one.attribute, one.used) == (who, key, shown) for one in table.held_rolls) else shown


def leave(table: Table, hero: Hero, key: str, value: int) -> Result[Table]:
    """Set the ±10 that this attribute's next roll will add. Held secret rolls no longer count as having used it."""
    kept = {other: left for other, left in (hero.pending | {key: value}).items() if left}
    held = tuple(
        replace(one, used=0) if (one.who, one.attribute) == (hero.id, key) else one for one in table.held_rolls
    )
    table = replace(table.with_character(replace(hero, pending=kept)), held_rolls=held)
    name = names(table.house, hero).get(key, key)
    return Result.of(
        table, *[note("attribute.lifted" if value > 0 else "attribute.shaken", attribute=name)] * bool(value)
    )


def band_of(total: int) -> Band:
    return next((band for band, least in LOWEST_TOTAL.items() if total >= least), Band.FAILURE)


def _odds(bonuses: tuple[Modifier, ...]) -> Odds:
    """The odds of an attribute roll. A partial success counts as a success."""
    found = odds_of(chances([100], lambda thrown: OUTCOMES[band_of(Roll(thrown, bonuses).total)]))
    return replace(found, names=(term(Band.COMPLETE), term(Band.FAILURE)))


def roll(table: Table, who: str, key: str, dice: Dice, modifier: int = 0, reason: str = "") -> Result[Table]:
    hero = table.character(who)
    name, points = name_of(table, hero, key), hero.attributes.get(key, 0)
    if not hero.hp:
        raise Refused("refused.unable", who=hero.name)
    bonuses = modifiers(
        (BONUS_A_POINT * points, say("blow.times", stat=name, value=points, times=BONUS_A_POINT)),
        (pending(table, who, key), say("reason.last_roll")),
        (modifier, reason or say("reason.situation")),
    )
    foresee(dice, lambda: _odds(bonuses))
    thrown = Roll(dice.roll([100], say("check.rolled", who=hero.name, check=name)), bonuses)
    band = band_of(thrown.total)
    rolled = note(
        "check.rolled", replace(thrown, outcome=OUTCOMES[band], verdict=term(band)), who=hero.name, check=name
    )
    return Result.of(table, rolled).then(leave, hero, key, NEXT_ROLL_BONUS.get(band, 0))
