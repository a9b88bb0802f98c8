"""Making and repairing: paid for and rolled at the start, and done when the days have passed (R13)."""

from rules.dice import Dice
from rules.frozen import replace
from rules.notes import Result, note
from rules.ryuutama import packing, qualities
from rules.ryuutama.checks import NO_EFFORT, Effort, roll_check
from rules.ryuutama.classes import SkillEntry
from rules.ryuutama.effects import HOURS_A_DAY
from rules.ryuutama.goods import Category, Item, ItemKind
from rules.ryuutama.inventory import paying
from rules.ryuutama.skill_effects import after
from rules.ryuutama.skills import require_skill, skill_check
from rules.ryuutama.state import Table
from rules.ryuutama.tables import Skill
from rules.ryuutama.traveller import Traveller, Work
from rules.words import Refused, say

CRAFTS = tuple(category for category in Category if category not in (Category.ANIMAL, Category.HERB))
TARGET_BY_PRICE = ((100, 6), (1_000, 8), (10_000, 10), (100_000, 14))
HIGHEST_TARGET = 18


def target_for(item: Item) -> int:
    return next((target for most, target in TARGET_BY_PRICE if item.price <= most), HIGHEST_TARGET)


def cost_of(skill: SkillEntry, item: Item) -> int:
    return item.price * skill.figure // 100


def days_for(item: Item) -> int:
    return max(item.size, 1)


def can_make(artisan: Traveller, item: Item) -> bool:
    return item.category is artisan.craft and item.price > 0 and item.kind is not ItemKind.WATER


def damaged(table: Table) -> list[tuple[Traveller, Item]]:
    """The party's things that need mending, and that nobody is mending."""
    in_hand = {(t.work.owner, t.work.item.id) for t in table.travellers if t.work}
    worn = ((t, item) for t in table.present for item in t.items if item.wears_out and item.durability < item.sound)
    return [(owner, item) for owner, item in worn if (owner.id, item.id) not in in_hand]


def require_free(table: Table, artisan: Traveller, skill: Skill) -> SkillEntry:
    entry = require_skill(table, artisan, skill)
    if artisan.work:
        raise Refused("refused.busy", who=artisan.name, item=artisan.work.item.label)
    if entry.works_as is Skill.CRAFT and artisan.craft is None:
        raise Refused("refused.no_craft")
    return entry


def craft(
    table: Table, who: str, item: Item, dice: Dice, effort: Effort = NO_EFFORT, *, skill: Skill = Skill.CRAFT
) -> Result[Table]:
    artisan = table.traveller(who)
    entry = require_free(table, artisan, skill)
    if not can_make(artisan, item):
        raise Refused("refused.unusable", item=item.label)
    return _start(table, artisan, entry, Work(item, days_for(item) * HOURS_A_DAY), dice, effort)


def repair(
    table: Table,
    who: str,
    owner: str,
    item_id: int,
    dice: Dice,
    effort: Effort = NO_EFFORT,
    *,
    skill: Skill = Skill.REPAIR,
) -> Result[Table]:
    artisan, item = table.traveller(who), table.traveller(owner).item(item_id)
    entry = require_free(table, artisan, skill)
    if (table.traveller(owner), item) not in damaged(table):
        raise Refused("refused.unusable", item=item.label)
    return _start(table, artisan, entry, Work(item, days_for(item) * HOURS_A_DAY, owner), dice, effort)


def _start(
    table: Table, artisan: Traveller, skill: SkillEntry, work: Work, dice: Dice, effort: Effort
) -> Result[Table]:
    """Pay and roll for a piece of work, and begin it on a success. A failure wastes the gold but takes no time."""
    cost, label = cost_of(skill, work.item), work.item.label
    paid = Result.of(
        table.with_traveller(paying(artisan, cost)), note("work.paid", who=artisan.name, item=label, cost=cost)
    )
    rolled, roll = roll_check(paid.state, artisan.id, skill_check(table, skill.id, target_for(work.item)), dice, effort)
    result = paid.becoming(rolled.state, *rolled.notes)
    if not roll.succeeded:
        return after(result.noting(note("work.failed")), artisan.id, skill, roll, dice)
    busy = result.state.with_traveller(replace(result.state.traveller(artisan.id), work=work))
    begun = note("work.begun", time=say("time.days", count=days_for(work.item)))
    return after(result.becoming(busy, begun), artisan.id, skill, roll, dice)


def abandon(table: Table, who: str) -> Result[Table]:
    artisan = table.traveller(who)
    if artisan.work is None:
        raise Refused("refused.gone")
    idle = table.with_traveller(replace(artisan, work=None))
    return Result.of(idle, note("work.abandoned", who=artisan.name, item=artisan.work.item.label))


def work_for(table: Table, hours: int) -> Result[Table]:
    """Advance every living traveller's work. All hours count, since work goes on by the road and in the evenings."""
    result = Result.of(table)
    for who in (traveller.id for traveller in table.travellers if traveller.work and not traveller.dead):
        result = result.then(_work, who, hours)
    return result


def _work(table: Table, who: str, hours: int) -> Result[Table]:
    artisan = table.traveller(who)
    work = artisan.work
    assert work is not None
    if work.hours > hours or (not work.owner and len(artisan.items) >= packing.MAX_ITEMS):
        return Result.of(table.with_traveller(replace(artisan, work=replace(work, hours=max(work.hours - hours, 1)))))
    idle = replace(artisan, work=None)
    if not work.owner:
        made = note("work.made", who=artisan.name, item=work.item.label, quantity=1)
        return Result.of(table.with_traveller(packing.acquire(idle, work.item)), made)
    done = table.with_traveller(idle)
    for owner in done.travellers:
        for item in owner.items if owner.id == work.owner else ():
            if item.id == work.item.id:
                mended = done.with_traveller(owner.with_item(qualities.mended(item)))
                return Result.of(mended, note("work.mended", who=artisan.name, item=item.label))
    return abandon(table, who)  # the item is no longer on its owner's sheet
