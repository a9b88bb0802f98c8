"""What a secret check has cost and caused. Its costs count from the moment it is rolled, though no sheet shows them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from rules.frozen import replace
from rules.held_rolls import HeldRoll
from rules.ryuutama.effects import Effect
from rules.ryuutama.traveller import Mark, Traveller
from rules.words import Text


@dataclass(frozen=True)
class Cost:
    """What one traveller spent. `effects` waited for their next roll, and each is named with its source."""

    who: str
    mp: int = 0
    fumble_points: int = 0
    favour: bool = False
    effects: tuple[tuple[Text, Effect], ...] = ()
    worn_tool: int | None = None
    triggers_fumble: bool = False  # whether their effects “on a fumble” are still to go off


@dataclass(frozen=True)
class HeldCheck(HeldRoll):
    costs: tuple[Cost, ...] = ()
    fumbles: int = 0


def after_paying(traveller: Traveller, cost: Cost) -> Traveller:
    return replace(
        traveller.marked(Mark.FAVOURED) if cost.favour else traveller,
        mp=max(traveller.mp - cost.mp, 0),
        fumble_points=max(traveller.fumble_points - cost.fumble_points, 0),
        effects=tuple(one for one in traveller.effects if (one.source, one.effect) not in cost.effects),
    )


def paid_up(traveller: Traveller, held: Sequence[HeldCheck]) -> Traveller:
    """The sheet with only what is still there to spend. It is for judging a roll or a spell, and is never stored."""
    for check in held:
        for cost in check.costs:
            if cost.who == traveller.id:
                traveller = after_paying(traveller, cost)
    return traveller


def owing_less(held: Sequence[HeldCheck], who: str, mp: int) -> tuple[HeldCheck, ...]:
    """The checks with this many MP taken off what a traveller still owes for them, the oldest first."""

    def reduced(cost: Cost) -> Cost:
        nonlocal mp
        paid = min(cost.mp, mp) if cost.who == who else 0
        mp -= paid
        return replace(cost, mp=cost.mp - paid)

    return _with_costs(held, reduced)


def at_dawn(held: Sequence[HeldCheck]) -> tuple[HeldCheck, ...]:
    """Yesterday's favour does not use up today's."""
    return _with_costs(held, lambda cost: replace(cost, favour=False))


def renewing(held: Sequence[HeldCheck], who: str, source: Text, effect: Effect) -> tuple[HeldCheck, ...]:
    """An effect that is given again is a new one, which no earlier roll has used."""

    def renewed(cost: Cost) -> Cost:
        kept = tuple(used for used in cost.effects if used != (source, effect))
        return replace(cost, effects=kept) if cost.who == who else cost

    return _with_costs(held, renewed)


def _with_costs(held: Sequence[HeldCheck], change: Callable[[Cost], Cost]) -> tuple[HeldCheck, ...]:
    return tuple(replace(check, costs=tuple(map(change, check.costs))) for check in held)
