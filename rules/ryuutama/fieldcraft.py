"""The rolled skills that live off the land: tracking, hunting, butchering and gathering herbs (R13)."""

from collections.abc import Sequence

from rules.dice import Dice, Outcome
from rules.frozen import replace
from rules.notes import Result, note
from rules.ryuutama import clock, inventory, provisions
from rules.ryuutama.checks import NO_EFFORT, Effort, roll_check
from rules.ryuutama.classes import SkillEntry
from rules.ryuutama.combatants import known, public_name
from rules.ryuutama.day_state import DayKind, Step
from rules.ryuutama.feats import TIMES
from rules.ryuutama.fight_state import Combatant, Knowledge, Side
from rules.ryuutama.goods import GOODS, Item, ItemKind
from rules.ryuutama.monsters import Monster
from rules.ryuutama.skill_effects import after
from rules.ryuutama.skills import require_skill, skill_check
from rules.ryuutama.state import Table
from rules.ryuutama.tables import Skill
from rules.ryuutama.traveller import Mark, Traveller
from rules.words import Refused

ONCE_A_DAY = {Skill.TRACK: Mark.ON_A_TRAIL, Skill.HUNT: Mark.HUNTED, Skill.GATHER: Mark.GATHERED}


def require_ready(table: Table, traveller: Traveller, skill: Skill) -> SkillEntry:
    """The skill's entry, if the traveller has it, and it can be used here and now."""
    entry = require_skill(table, traveller, skill)
    rule = entry.works_as
    if rule not in ONCE_A_DAY:
        if not carcasses(table):
            raise Refused("refused.no_carcass")
        return entry
    day = table.today
    if rule is not Skill.TRACK and day.kind is DayKind.TOWN:
        raise Refused("refused.not_in_town")
    if ONCE_A_DAY[rule] in traveller.marks:
        raise Refused("refused.done_today", who=traveller.name)
    if rule is Skill.GATHER and day.hour > clock.NOON:
        raise Refused("refused.mornings_only")
    if rule is Skill.HUNT and not day.before(Step.NIGHT):
        raise Refused("refused.too_late_to_hunt")
    return entry


def track(
    table: Table, who: str, dice: Dice, effort: Effort = NO_EFFORT, *, skill: Skill = Skill.TRACK
) -> Result[Table]:
    """Look for a trail.

    One that is found lasts until dawn, and leads to the next fight in which the party is not surprised.
    """
    entry = require_ready(table, table.traveller(who), skill)
    result, roll = roll_check(table, who, skill_check(table, skill), dice, effort)
    tracker = result.state.traveller(who)
    if not roll.succeeded:
        return after(result.noting(note("skill.trail_lost", who=tracker.name)), who, entry, roll, dice)
    found = result.state.with_traveller(tracker.marked(Mark.ON_A_TRAIL))
    said = note("skill.trail_found", who=tracker.name)
    if entry.figure != 1:
        said = note("skill.trail_worth", who=tracker.name, bonus=entry.figure)
    return after(result.becoming(found, said), who, entry, roll, dice)


def hunt(table: Table, who: str, dice: Dice, effort: Effort = NO_EFFORT, *, skill: Skill = Skill.HUNT) -> Result[Table]:
    """Rations for each point above the target, delicious on a critical. The hunter has no part in the camp."""
    hunter = table.traveller(who)
    entry = require_ready(table, hunter, skill)
    check = skill_check(table, skill)
    result, roll = roll_check(table.with_traveller(hunter.marked(Mark.HUNTED)), who, check, dice, effort)
    found = entry.figure * max(roll.margin or 0, 0) if roll.succeeded else 0
    kind = ItemKind.DELICIOUS_RATION if roll.outcome is Outcome.CRITICAL else ItemKind.RATION
    caught = note("skill.hunted" if found else "skill.hunted_nothing", who=hunter.name, item=kind, quantity=found)
    return after(result.noting(caught).then(provisions.bring_in, kind, found), who, entry, roll, dice)


def growing(table: Table, herbs: Sequence[Item]) -> list[Item]:
    """The herbs that grow in today's terrain, with those that name no habitat."""
    return [herb for herb in herbs if not herb.habitats or table.today.terrain in herb.habitats]


def gather(
    table: Table, who: str, herb: Item, dice: Dice, effort: Effort = NO_EFFORT, *, skill: Skill = Skill.GATHER
) -> Result[Table]:
    gatherer = table.traveller(who)
    entry = require_ready(table, gatherer, skill)
    if not growing(table, [herb]):
        raise Refused("refused.not_growing", terrain=table.today.terrain)
    check = skill_check(table, skill)
    result, roll = roll_check(table.with_traveller(gatherer.marked(Mark.GATHERED)), who, check, dice, effort)
    if roll.outcome in TIMES:
        result = result.then(inventory.add, who, replace(herb, quantity=entry.figure * TIMES[roll.outcome]))
    else:
        result = result.noting(note("forage.nothing", who=gatherer.name, supply=herb.label))
    return after(result, who, entry, roll, dice)


def carcasses(table: Table) -> tuple[Combatant, ...]:
    """The enemies who fell in the last fight and yield something, for as long as the party holds that field."""
    if table.fight is None or table.fighting or not table.fight.field_held:
        return ()
    fallen = (c for c in table.fight.combatants if c.side is Side.ENEMIES and c.hp <= 0 and not c.butchered)
    return tuple(c for c in fallen if c.monster and c.monster.material)


def use_carcass(table: Table, letter: str) -> tuple[Table, Combatant]:
    fallen = next((c for c in carcasses(table) if c.id == letter), None)
    if fallen is None or table.fight is None:
        raise Refused("refused.no_carcass")
    tried = tuple(replace(c, butchered=True) if c == fallen else c for c in table.fight.combatants)
    return replace(table, fight=replace(table.fight, combatants=tried)), fallen


def material_of(monster: Monster) -> Item:
    return replace(GOODS[ItemKind.MATERIAL], name=monster.material, price=monster.material_price)


def butcher(
    table: Table, who: str, letter: str, dice: Dice, effort: Effort = NO_EFFORT, *, skill: Skill = Skill.BUTCHER
) -> Result[Table]:
    """Try to take a fallen monster's material, against a multiple of its level. Each carcass allows one attempt."""
    entry = require_ready(table, table.traveller(who), skill)
    tried, fallen = use_carcass(table, letter)
    monster, name = fallen.monster, public_name(table, fallen)
    assert monster is not None
    check = skill_check(table, skill, entry.figure * monster.level)
    check = replace(check, secret_target=known(table, fallen) is Knowledge.NOTHING)
    result, roll = roll_check(tried, who, check, dice, effort)
    if not roll.succeeded:
        return after(result.noting(note("skill.ruined", who=name)), who, entry, roll, dice)
    return after(result.then(inventory.add, who, material_of(monster)), who, entry, roll, dice)
