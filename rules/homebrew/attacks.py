"""Checks that are aimed at someone in a fight."""

from rules.dice import Dice
from rules.homebrew import checks, turns
from rules.homebrew.attempts import needs_target
from rules.homebrew.definition import Check
from rules.homebrew.state import Table
from rules.notes import Result
from rules.words import Refused


def available(table: Table, who: str) -> list[tuple[Check, list[str]]]:
    """The checks that this fighter can aim, attacks first, each with its possible targets."""
    allies, enemies = table.sides(who)
    standing = [one for one in enemies if one not in table.battle.out]
    own = filter(needs_target, table.definition.checks_for(table.sheet_of(who)))
    return [
        (check, targets)
        for check in sorted(own, key=lambda check: not check.attack)
        if (targets := standing if check.attack else [*allies, *standing])
    ]


def attack(
    table: Table, key: str, who: str, answers: checks.Answers, dice: Dice, target: str, *, ends_turn: bool = True
) -> Result[Table]:
    """A check against someone in the fight, as a turn."""
    turns.require_able(table, who)
    check = checks.find(table, who, key)
    if not target:
        raise Refused("refused.no_target")
    if target not in table.battle.order:
        raise Refused("refused.not_in_fight")
    if check.attack and target in table.battle.out:
        raise Refused("refused.is_out", who=table.name_of(target))
    result = checks.perform(table, key, who, answers, dice, target, as_attack=check.attack)
    return result.then(turns.spend, who) if ends_turn else result
