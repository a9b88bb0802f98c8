"""Turns in a fight whose `order` lists who takes one, and whose `acted` those who have had theirs in this `round`."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from rules.fights import Fighting
from rules.notes import Result, note
from rules.words import Refused, Text, require_range

T = TypeVar("T", bound=Fighting[Any])


@dataclass(frozen=True)
class TurnOrder(Generic[T]):
    """A game says what each one in the order is called, and who is out of the fight."""

    name_of: Callable[[T, str], Text]
    is_out: Callable[[T, str], bool]

    def waiting(self, table: T) -> list[str]:
        """Those who have yet to act in this round, in order."""
        order = table.battle.order if table.fighting else ()
        return [who for who in order if who not in table.battle.acted and not self.is_out(table, who)]

    def actor(self, table: T) -> str | None:
        return next(iter(self.waiting(table)), None)

    def end_turn(self, table: T, who: str | None) -> Result[T]:
        if who is None:
            raise Refused("refused.nobody_able")
        done = note("turn.done", who=self.name_of(table, who))
        return Result.of(table.with_fight(acted=(*table.battle.acted, who)), done)

    def move(self, table: T, who: str, place: int) -> Result[T]:
        """Move someone to a place in the order, counted from 1. Nobody gains or loses a turn by it."""
        order = [other for other in table.battle.order if other != who]
        if len(order) == len(table.battle.order):
            raise Refused("refused.not_in_fight")
        require_range(place, 1, len(table.battle.order))
        order.insert(place - 1, who)
        if tuple(order) == table.battle.order:
            return Result.of(table)
        moved = note("turn.reordered", who=self.name_of(table, who), place=place)
        return Result.of(table.with_fight(order=tuple(order)), moved)

    def settle(self, table: T, present: Iterable[str]) -> Result[T]:
        """Match the order to those `present`, with newcomers last, and start a new round after the last turn."""
        battle, present = table.battle, list(present)
        kept = (who for who in battle.order if who in present)
        table = table.with_fight(order=tuple(dict.fromkeys((*kept, *present))))
        if self.waiting(table) or all(self.is_out(table, who) for who in table.battle.order):
            return Result.of(table)
        number = battle.round + 1
        return Result.of(table.with_fight(round=number, acted=()), note("fight.round", number=number))
