"""The GM's own character: its sheet, its level, and the use of its blessings and awakenings (R80)."""

from bisect import bisect_right
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from rules.dice import Dice
from rules.frozen import replace
from rules.markup import read_out
from rules.notes import Audience, Note, Result, note
from rules.ryuutama import powers
from rules.ryuutama.state import Table
from rules.ryuutama.story import Gift, GiftKind, Ryuujin
from rules.ryuutama.tables import HouseRules
from rules.words import Refused, require_range

MAX_BLESSINGS = 40
AWAKENING_COST = (1, 3)


class RyuujinFigure(StrEnum):
    LIFE = "life"
    TOLD = "told"


@dataclass(frozen=True)
class Rank:
    """What a Ryuujin's level allows. `blessings` are for one adventure, and `next_at` is None at the last level."""

    level: int
    max_life: int
    blessings: int
    awakenings: int
    artefacts: int
    next_at: int | None


def rank(house: HouseRules, adventures_told: int) -> Rank:
    row = max(bisect_right(house.ryuujin_told, adventures_told) - 1, 0)
    rows = (house.ryuujin_life, house.ryuujin_blessings, house.ryuujin_awakenings, house.ryuujin_artefacts)
    life, blessings, awakenings, artefacts = (figures[row] for figures in rows)
    return Rank(row + 1, life, blessings, awakenings, artefacts, next(iter(house.ryuujin_told[row + 1 :]), None))


def of(table: Table) -> Ryuujin:
    if table.ryuujin is None:
        raise Refused("refused.no_ryuujin")
    return table.ryuujin


def as_known(ryuujin: Ryuujin | None) -> Ryuujin | None:
    """All that the players know: nothing before it is introduced, and then only the gifts that they have seen."""
    if ryuujin is None or not ryuujin.introduced:
        return None
    shown = (gift for gift in ryuujin.gifts if gift.seen or gift.kind is GiftKind.ARTEFACT)
    return replace(ryuujin, gifts=tuple(replace(gift, chosen=gift.used) for gift in shown))


def _changed(table: Table, ryuujin: Ryuujin, said: Note) -> Result[Table]:
    """Store the changed Ryuujin. The note is public only if the change shows in what players know of it."""
    if ryuujin == table.ryuujin:
        return Result.of(table)
    public = as_known(ryuujin) != as_known(table.ryuujin)
    return Result.of(replace(table, ryuujin=ryuujin), said if public else said.only_for(Audience.GMS))


def describe(table: Table, **sheet: Any) -> Result[Table]:
    new = replace(table.ryuujin, **sheet) if table.ryuujin else Ryuujin(**sheet, life=rank(table.house, 0).max_life)
    return _changed(table, new, note("ryuujin.described", who=new.name))


def introduce(table: Table) -> Result[Table]:
    ryuujin = replace(of(table), introduced=True)
    return _changed(table, ryuujin, note("ryuujin.introduced", who=ryuujin.name, colour=ryuujin.colour))


def set_figure(table: Table, figure: RyuujinFigure, value: int) -> Result[Table]:
    old = of(table)
    most = rank(table.house, old.told).max_life
    require_range(value, 0, most if figure is RyuujinFigure.LIFE else 999)
    if figure is RyuujinFigure.LIFE:
        new = replace(old, life=value)
    else:
        limit = rank(table.house, value).max_life
        new = replace(old, told=value, life=limit if old.life >= most else min(old.life, limit))
    return _changed(
        table, new, note("sheet.edited", who=old.name, what=figure, before=getattr(old, figure), after=value)
    )


def room_for(house: HouseRules, ryuujin: Ryuujin, kind: GiftKind) -> int:
    allowed = rank(house, ryuujin.told)
    most = {GiftKind.ARTEFACT: allowed.artefacts, GiftKind.AWAKENING: allowed.awakenings}.get(kind, MAX_BLESSINGS)
    return max(most - len(ryuujin.gifts_of(kind)), 0)


def blessings_to_pick(house: HouseRules, ryuujin: Ryuujin) -> int:
    return max(rank(house, ryuujin.told).blessings - sum(gift.chosen for gift in ryuujin.gifts), 0)


def _with_gift(ryuujin: Ryuujin, gift: Gift) -> Ryuujin:
    return replace(ryuujin, gifts=tuple(gift if old.id == gift.id else old for old in ryuujin.gifts))


def write_gift(table: Table, gift: Gift) -> Result[Table]:
    """Add a gift, or rewrite the one that has this id. A new blessing is picked for this adventure if there is room."""
    ryuujin = of(table)
    if gift.kind is GiftKind.AWAKENING:
        require_range(gift.cost, *AWAKENING_COST, about="cost")
    else:
        gift = replace(gift, cost=0)
    if old := next((old for old in ryuujin.gifts if old.id == gift.id), None):
        new = _with_gift(ryuujin, replace(old, name=gift.name, text=gift.text, effects=gift.effects, cost=gift.cost))
    elif room_for(table.house, ryuujin, gift.kind):
        chosen = gift.kind is GiftKind.BLESSING and blessings_to_pick(table.house, ryuujin) > 0
        new = replace(ryuujin, gifts=(*ryuujin.gifts, replace(gift, chosen=chosen)))
    else:
        raise Refused("refused.too_many", most=len(ryuujin.gifts_of(gift.kind)))
    return _changed(table, new, note("ryuujin.gift_written", who=ryuujin.name, kind=gift.kind, gift=gift.name))


def drop_gift(table: Table, gift_id: str) -> Result[Table]:
    ryuujin = of(table)
    gift = ryuujin.gift(gift_id)
    kept = replace(ryuujin, gifts=tuple(other for other in ryuujin.gifts if other != gift))
    return _changed(table, kept, note("ryuujin.gift_dropped", who=ryuujin.name, gift=gift.name))


def pick_blessing(table: Table, gift_id: str, chosen: bool) -> Result[Table]:
    ryuujin = of(table)
    gift = ryuujin.gift(gift_id)
    if gift.kind is not GiftKind.BLESSING or gift.used:
        raise Refused("refused.illegal")
    if chosen and not gift.chosen and not blessings_to_pick(table.house, ryuujin):
        raise Refused("refused.pick_at_most", most=rank(table.house, ryuujin.told).blessings)
    said = note("ryuujin.picked" if chosen else "ryuujin.unpicked", gift=gift.name)
    return _changed(table, _with_gift(ryuujin, replace(gift, chosen=chosen)), said)


def usable(ryuujin: Ryuujin, gift: Gift) -> bool:
    if gift.kind is GiftKind.AWAKENING:
        return gift.cost <= ryuujin.life
    return gift.kind is GiftKind.BLESSING and gift.chosen and not gift.used


def use(table: Table, gift_id: str, dice: Dice, on: str = "") -> Result[Table]:
    """Use a blessing or an awakening `on` one traveller, or else on the party. This introduces an unknown Ryuujin."""
    gift = of(table).gift(gift_id)
    if not usable(of(table), gift):
        raise Refused("refused.no_life" if gift.kind is GiftKind.AWAKENING else "refused.illegal")
    result = introduce(table)
    old, blessing = of(result.state), gift.kind is GiftKind.BLESSING
    new = replace(_with_gift(old, replace(gift, used=blessing, seen=True)), life=old.life - gift.cost)
    table = replace(result.state, ryuujin=new)
    notes = [note("ryuujin.blessed" if blessing else "ryuujin.awakened", who=old.name, gift=gift.name)]
    notes += [note("turn.ruled", text=words)] if (words := read_out(gift.text)) else []
    if blessing:
        table = table.with_tally(blessings=(*table.tally.blessings, gift.name))
    else:
        notes.append(note("sheet.edited", who=old.name, what=RyuujinFigure.LIFE, before=old.life, after=new.life))
    result, reached = result.becoming(table, *notes), [on] if on else [traveller.id for traveller in table.party]
    return result.then(powers.impose, gift.name, gift.effects, reached, dice) if gift.effects else result


def grow(table: Table) -> Result[Table]:
    """Count one more adventure told: the Ryuujin regains its life points, and must pick its blessings again."""
    if (old := table.ryuujin) is None:
        return Result.of(table)
    before, after = rank(table.house, old.told), rank(table.house, old.told + 1)
    gifts = tuple(replace(gift, chosen=False, used=False) for gift in old.gifts)
    new = replace(old, told=old.told + 1, life=after.max_life, gifts=gifts)
    code = "ryuujin.grew" if after.level > before.level else "ryuujin.fed"
    return _changed(table, new, note(code, who=old.name, level=after.level))
