"""Where combatants stand: the four zones, a narrow front, separate zones, and the areas that magic sees (R50, R73)."""

from collections.abc import Sequence
from dataclasses import dataclass

from rules.frozen import replace
from rules.notes import Result, note
from rules.ryuutama.combatants import public_name, standing, standing_on
from rules.ryuutama.effects import Reach
from rules.ryuutama.fight_state import Combatant, Side, Zone
from rules.ryuutama.state import Table
from rules.words import Refused, Text, require_range, say

MAX_GROUNDS = 6
MAX_FRONT = 50
LINE = (Side.ENEMIES.value, Zone.FRONT.value, Side.PARTY.value)  # the areas, from one rear to the other


@dataclass(frozen=True)
class Spot:
    """A place to stand. `ground` is 0 on the main field, or the number of a separate zone, which is all front."""

    zone: Zone
    ground: int = 0


def spot_of(combatant: Combatant) -> Spot:
    return Spot(combatant.zone, combatant.ground)


def area_of(combatant: Combatant) -> str:
    """The area that a combatant is in, for magic. Both fronts are one area; each rear and separate zone is another."""
    if combatant.ground:
        return str(combatant.ground)
    return Zone.FRONT.value if combatant.zone is Zone.FRONT else combatant.side.value


def area_name(table: Table, area: str) -> Text:
    if area not in LINE:
        return table.battle.grounds[int(area) - 1]
    return say(("area.enemies_rear", "area.fronts", "area.party_rear")[LINE.index(area)])


def within(origin: str, area: str, reach: Reach) -> bool:
    """Whether `reach` gets from one area to another. A near area is the next in line; a separate zone has none near."""
    if area == origin or reach in (Reach.ANY_AREA, Reach.SIGHT):
        return True
    return reach is Reach.NEAR_AREA and {origin, area} <= set(LINE) and abs(LINE.index(origin) - LINE.index(area)) == 1


def front_is_full(table: Table, side: Side) -> bool:
    return 0 < table.battle.front_limit <= len(standing_on(table, side, Zone.FRONT))


def entrances(table: Table, side: Side) -> tuple[Spot, ...]:
    """Every place where one more of this side fits."""
    front = () if front_is_full(table, side) else (Spot(Zone.FRONT),)
    return (*front, Spot(Zone.REAR), *(Spot(Zone.FRONT, number) for number, _ in enumerate(table.battle.grounds, 1)))


def spots(table: Table, combatant: Combatant) -> tuple[Spot, ...]:
    """Where else a combatant could stand. Alone on the main field, R50 would undo a move to the rear at once."""
    company = any(c.id != combatant.id and not c.ground for c in standing_on(table, combatant.side))
    places = (spot for spot in entrances(table, combatant.side) if company or spot != Spot(Zone.REAR))
    return tuple(spot for spot in places if spot != spot_of(combatant))


def move(table: Table, combatant: Combatant, spot: Spot) -> Result[Table]:
    if not 0 <= spot.ground <= len(table.battle.grounds):
        raise Refused("refused.gone")
    if spot.ground:
        spot = Spot(Zone.FRONT, spot.ground)
    if spot == spot_of(combatant):
        return Result.of(table)
    if spot == Spot(Zone.FRONT) and standing(table, combatant) and front_is_full(table, combatant.side):
        raise Refused("refused.front_full", most=table.battle.front_limit)
    name = public_name(table, combatant)
    moved = table.with_combatant(replace(combatant, zone=spot.zone, ground=spot.ground))
    if spot.ground:
        return Result.of(moved, note("fight.to_ground", who=name, ground=table.battle.grounds[spot.ground - 1]))
    return Result.of(moved, note("fight.to_front" if spot.zone is Zone.FRONT else "fight.to_rear", who=name))


def reshape(table: Table, front_limit: int, grounds: tuple[str, ...]) -> Result[Table]:
    """Change the front's width and the separate zones.

    Combatants follow their zone by its name, or by its position if it was only renamed. If it is gone, they go to the
    rear.
    """
    require_range(front_limit, 0, MAX_FRONT, about="front_limit")
    if len(grounds) > MAX_GROUNDS:
        raise Refused("refused.too_many", about="grounds", most=MAX_GROUNDS)
    old = table.battle
    if (front_limit, grounds) == (old.front_limit, old.grounds):
        return Result.of(table)
    for combatant in (c for c in old.combatants if c.ground):
        name = old.grounds[combatant.ground - 1]
        renamed = len(grounds) == len(old.grounds) and grounds[combatant.ground - 1] not in old.grounds
        ground = grounds.index(name) + 1 if name in grounds else combatant.ground * renamed
        table = table.with_combatant(replace(combatant, ground=ground, zone=Zone.FRONT if ground else Zone.REAR))
    notes = [note("fight.narrow", most=front_limit)] if front_limit else []
    notes += [note("fight.grounds", grounds=grounds)] if grounds else []
    return Result.of(table.with_fight(front_limit=front_limit, grounds=grounds), *(notes or [note("fight.open_field")]))


def fall_back(table: Table, side: Side) -> Result[Table]:
    """Move to the rear those who do not fit in a narrow front, starting with the last to have joined."""
    limit = table.battle.front_limit
    moving = standing_on(table, side, Zone.FRONT)[limit:] if limit else ()
    return _shift(table, moving, Zone.REAR, "fight.fell_back")


def close_up(table: Table, side: Side) -> Result[Table]:
    """Move a side's rear up when nobody stands in its front. If not all fit, whoever just acted is the last to move."""
    fight = table.battle
    if standing_on(table, side, Zone.FRONT):
        return Result.of(table)
    behind = sorted(standing_on(table, side, Zone.REAR), key=lambda c: (c.id,) == fight.acted[-1:])
    moving = [c for c in standing_on(table, side, Zone.REAR) if c in behind[: fight.front_limit or None]]
    return _shift(table, moving, Zone.FRONT, "fight.closed_up")


def _shift(table: Table, moving: Sequence[Combatant], zone: Zone, code: str) -> Result[Table]:
    for combatant in moving:
        table = table.with_combatant(replace(combatant, zone=zone))
    names = tuple(public_name(table, combatant) for combatant in moving)
    return Result.of(table, note(code, who=names, count=len(names))) if names else Result.of(table)
