"""Setting a fight up, and all that happens in it outside a turn (R51, R52, R59, R60, R63)."""

from collections.abc import Sequence

from rules.dice import Dice, Modifier, modifiers, unasked
from rules.fights import Ending, counted
from rules.frozen import replace
from rules.notes import Result, note
from rules.ryuutama import battlefield, turns
from rules.ryuutama.battlefield import Spot
from rules.ryuutama.checks import NO_EFFORT, Check, Effort, resolve, roll_check
from rules.ryuutama.combatants import helpless, known, public_name, standing
from rules.ryuutama.effect_kinds import RollKind
from rules.ryuutama.fight_state import Combatant, Fight, Knowledge, Prop, Side, Zone
from rules.ryuutama.figures import hindrance
from rules.ryuutama.monsters import Monster
from rules.ryuutama.ranks import SURPRISE_BONUS, add_monsters, head_count, seat, surprise
from rules.ryuutama.state import Table
from rules.ryuutama.tables import Archetype, Stat
from rules.ryuutama.traveller import Mark, Traveller
from rules.words import Refused, Text, say, term

PROPS = 5
RETREATS = {Side.PARTY: Ending.PARTY_RETREATED, Side.ENEMIES: Ending.ENEMIES_RETREATED}


def begin(
    table: Table,
    fight_id: str,
    monsters: Sequence[Monster],
    *,
    surprising: Side | None = None,
    props: Sequence[str] = (),
    topography: int | None = None,
) -> Result[Table]:
    table.require_no_fight()
    if not table.conscious:
        raise Refused("refused.no_party")
    if len(props) > PROPS:
        raise Refused("refused.props_named", about="props")
    fight = Fight(fight_id, topography or table.topography, (), surprising, tuple(map(Prop, props)))
    table = replace(table, fight=fight)
    for traveller in table.party:
        table = seat(table, traveller)
    table = add_monsters(table, monsters, Side.ENEMIES).state
    result = Result.of(table, note("fight.began", foes=head_count(table, table.battle.combatants)))
    if surprising:
        result = result.noting(note("fight.ambush_set" if surprising is Side.PARTY else "fight.ambushed"))
    for tracker in table.party if surprising is not Side.ENEMIES else ():
        if Mark.ON_A_TRAIL in tracker.marks:
            arrived = replace(tracker, marks=tuple(mark for mark in tracker.marks if mark is not Mark.ON_A_TRAIL))
            first = next(combatant for combatant in table.battle.combatants if combatant.monster)
            result = result.becoming(result.state.with_traveller(arrived)).then(set_quarry, first.id, tracker.id, True)
    return result


def set_quarry(table: Table, who: str, tracker: str, tracked: bool) -> Result[Table]:
    """Set whether a traveller tracked this monster and all its kind, which gives +1 damage against them (R13)."""
    chosen, name = table.battle.combatant(who), table.traveller(tracker).name
    if chosen.monster is None:
        raise Refused("refused.illegal")
    for c in table.battle.combatants:
        if c.monster and c.monster.name == chosen.monster.name:
            others = tuple(other for other in c.tracked_by if other != tracker)
            table = table.with_combatant(replace(c, tracked_by=(*others, tracker) if tracked else others))
    return Result.of(
        table, note("fight.quarry" if tracked else "fight.no_quarry", who=name, foe=public_name(table, chosen))
    )


def _require_standing(traveller: Traveller) -> None:
    """A sleeper makes no checks, but still has a place in a fight and an initiative."""
    if not traveller.standing:
        raise Refused("refused.not_standing", who=traveller.name)


def add_traveller(table: Table, who: str, dice: Dice) -> Result[Table]:
    traveller = table.traveller(who)
    _require_standing(traveller)
    if table.battle.has(who) or traveller.away:
        raise Refused("refused.not_due", who=traveller.name)
    return Result.of(seat(table, traveller), note("fight.joined", who=traveller.name)).then(roll_initiative, who, dice)


def leave(table: Table, who: str) -> Result[Table]:
    name = public_name(table, table.battle.combatant(who))
    table = turns.count_defeated(table)
    remaining = tuple(combatant for combatant in table.battle.combatants if combatant.id != who)
    return Result.of(table.with_fight(combatants=remaining), note("fight.left", who=name))


def initiative_check(table: Table) -> Check:
    surprising = surprise(table.battle) is Side.PARTY

    def bonuses(traveller: Traveller) -> tuple[Modifier, ...]:
        technical = traveller.archetypes.count(Archetype.TECHNICAL)
        return (
            *modifiers((technical, term(Archetype.TECHNICAL)), (SURPRISE_BONUS * surprising, say("reason.surprise"))),
            *hindrance(traveller),
        )

    return Check(say("check.initiative"), (Stat.DEX, Stat.INT), bonuses=bonuses, kind=RollKind.INITIATIVE)


def roll_initiative(table: Table, who: str, dice: Dice) -> Result[Table]:
    combatant = table.battle.combatant(who)
    if combatant.initiative is not None:
        raise Refused("refused.not_due", who=public_name(table, combatant))
    _require_standing(table.traveller(who))
    result, roll = resolve(table, who, initiative_check(table), dice)
    return result.becoming(result.state.with_combatant(replace(combatant, initiative=roll.total)))


def reroll_initiative(table: Table, who: str, dice: Dice) -> Result[Table]:
    """A traveller rolls again, and keeps the better value (R57)."""
    result, roll = resolve(table, who, initiative_check(table), dice)
    combatant = result.state.battle.combatant(who)
    best = max(roll.total, combatant.initiative or 0)
    return result.becoming(
        result.state.with_combatant(replace(combatant, initiative=best)), note("turn.initiative_now", initiative=best)
    )


def roll_all_initiatives(table: Table, dice: Dice) -> Result[Table]:
    result = Result.of(table)
    for combatant in turns.unrolled(table):
        result = result.then(roll_initiative, combatant.id, dice)
    return result


def roll_for_the_helpless(table: Table, dice: Dice) -> Result[Table]:
    """Someone who is asleep as a fight begins needs an initiative, to be hit against, but is not waited for."""
    result = Result.of(table)
    for combatant in turns.unrolled(table):
        if helpless(table, combatant):
            result = result.then(roll_initiative, combatant.id, unasked(dice))
    return result


def may_pick_zone(table: Table, combatant: Combatant) -> bool:
    """Before the first round anyone who is standing picks their zone, except the surprised (R60)."""
    surprised = table.battle.surprising is combatant.side.other
    return not table.battle.round and not surprised and standing(table, combatant)


def place(table: Table, who: str, zone: Zone, *, ground: int = 0, overrule: bool = False) -> Result[Table]:
    combatant = table.battle.combatant(who)
    if not overrule and not may_pick_zone(table, combatant):
        raise Refused("refused.illegal")
    return battlefield.move(table, combatant, Spot(zone, ground))


def props_to_name(table: Table, *, overrule: bool = False) -> int:
    """How many more battlefield objects may be named (R51).

    Naming stays open through the first round, so that initiatives rolled quickly do not cut it short.
    """
    return max(PROPS - len(table.battle.props), 0) if overrule or table.battle.round <= 1 else 0


def name_props(table: Table, names: Sequence[str], *, overrule: bool = False) -> Result[Table]:
    props = (*table.battle.props, *map(Prop, names))
    if len(names) > props_to_name(table, overrule=overrule):
        raise Refused("refused.props_named", about="props")
    return Result.of(table.with_fight(props=props), note("fight.props_named", props=tuple(names)))


def strangers(table: Table) -> tuple[Combatant, ...]:
    return tuple(c for c in table.battle.combatants if known(table, c) is Knowledge.NOTHING)


def may_study(table: Table) -> tuple[Combatant, ...]:
    """Who may roll monster knowledge. It takes no action, and each has one try until more unknown creatures appear."""
    fight = table.battle
    able = (c for c in fight.combatants if not c.monster and c.id not in fight.studied and table.traveller(c.id).awake)
    return tuple(able) if strangers(table) else ()


def study(table: Table, who: str, dice: Dice, effort: Effort = NO_EFFORT) -> Result[Table]:
    """Monster knowledge: a success gives a rough picture of every creature on the field (R59)."""
    fight = table.battle
    if fight.combatant(who) not in may_study(table):
        raise Refused("refused.not_due", who=public_name(table, fight.combatant(who)))
    check = Check(say("check.knowledge"), (Stat.INT, Stat.INT), fight.topography)
    result, roll = roll_check(table.with_fight(studied=(*fight.studied, who)), who, check, dice, effort)
    if not roll.succeeded:
        return result
    table, ids = result.state, [combatant.id for combatant in strangers(result.state)]
    for stranger in strangers(table):
        table = table.with_combatant(replace(stranger, knowledge=Knowledge.ROUGH))
    foes = head_count(table, map(table.battle.combatant, ids))
    return result.becoming(table, note("fight.recognised", who=table.traveller(who).name, foes=foes))


def reveal(table: Table, who: str, knowledge: Knowledge) -> Result[Table]:
    """The GM sets what the players know of a monster and of all its kind."""
    chosen = table.battle.combatant(who)
    if chosen.monster is None:
        raise Refused("refused.illegal")
    for combatant in table.battle.combatants:
        if combatant.monster and combatant.monster.name == chosen.monster.name:
            table = table.with_combatant(replace(combatant, knowledge=knowledge))
    return Result.of(
        table, note("fight.revealed", who=public_name(table, table.battle.combatant(who)), knowledge=knowledge)
    )


def retreat(table: Table, side: Side) -> Result[Table]:
    """Have a side retreat, if its initiatives allow it (R63).

    The party may always try, and learns only whether it worked.
    """
    if not table.battle.round:
        raise Refused("refused.initiative_first")
    if turns.may_retreat(table, side):
        return turns.end(table, RETREATS[side])
    if side is Side.ENEMIES:
        raise Refused("refused.illegal")
    return Result.of(table, note("fight.no_escape"))


def lost_by_ending(table: Table) -> list[Text]:
    """A warning for the GM alone, about the monsters that still lie in wait."""
    lurking = counted([monster.name for monster in table.battle.lurking])
    return [say("ask.lurkers_lost", foes=lurking)] if lurking else []
