"""Effects on maximum HP and MP. Like orichalcum, they move the sheet's own figure for as long as they last."""

from rules.frozen import replace
from rules.ryuutama.effects_in_force import maxima_added
from rules.ryuutama.monsters import Monster
from rules.ryuutama.state import Table
from rules.ryuutama.traveller import Traveller


def _moved(sheet: Traveller | Monster, lent: tuple[int, int], due: tuple[int, int]) -> tuple[int, int, tuple[int, int]]:
    """The new maxima, and how much of each is lent. A penalty stops at 1, and gives back only what it took."""
    own_hp, own_mp = sheet.max_hp - lent[0], sheet.max_mp - lent[1]
    hp, mp = max(own_hp + due[0], 1), max(own_mp + due[1], min(sheet.max_mp, 1) if own_mp else 0)
    return hp, mp, (hp - own_hp, mp - own_mp)


def settle(table: Table) -> Table:
    """Present points never rise with their maximum, or taking a ring off and on would heal."""
    for t in table.travellers:
        if t.maxima_due != t.maxima_lent:
            hp, mp, lent = _moved(t, t.maxima_lent, t.maxima_due)
            moved = replace(t, max_hp=hp, max_mp=mp, maxima_lent=lent, hp=min(t.hp, hp), mp=min(t.mp, mp))
            table = table.with_traveller(moved)
    for c in table.battle.combatants if table.fighting else ():
        if c.monster and (due := maxima_added(c.standing_effects) if c.standing_effects else (0, 0)) != c.maxima_lent:
            hp, mp, lent = _moved(c.monster, c.maxima_lent, due)
            monster = replace(c.monster, max_hp=hp, max_mp=mp)
            table = table.with_combatant(
                replace(c, monster=monster, maxima_lent=lent, hp=min(c.hp, hp), mp=min(c.mp, mp))
            )
    return table
