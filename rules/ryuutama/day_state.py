"""A day as it is stored: its kind, its step, and what has happened in it."""

from dataclasses import dataclass
from enum import StrEnum

from rules.dice import Outcome
from rules.ryuutama.goods import Item
from rules.ryuutama.tables import Terrain, Weather


class DayKind(StrEnum):
    TRAVEL = "travel"
    HALT = "halt"
    TOWN = "town"


class Step(StrEnum):
    HEALTH = "health"
    MARCH = "march"
    DIRECTION = "direction"
    FORAGE = "forage"
    MEALS = "meals"
    CAMP = "camp"
    NIGHT = "night"


STEP_ORDER = tuple(Step)


@dataclass(frozen=True)
class Portion:
    """One ration that `eater` had at supper, from a `stack` of the traveller `carrier`.

    A foraged one has no carrier.
    """

    eater: str
    carrier: str
    stack: Item
    hour: int


@dataclass(frozen=True)
class Day:
    """The day being played. `done` lists who has rolled in the current step.

    The `spare_…` fields count foraged supplies that fit nowhere, which last until supper. `holds` are the steps after
    which the day stops for the GM to narrate, and `held` is true while it is stopped. `supper` is kept so that it can
    be given back. The day is `rewarded` once a closed adventure has counted it.
    """

    id: str
    number: int
    kind: DayKind
    terrain: Terrain
    weather: Weather
    step: Step = Step.HEALTH
    done: tuple[str, ...] = ()
    known_road: bool = False
    indoors: bool = False
    meals_provided: bool = False
    rationing: bool = False
    direction: Outcome | None = None
    foraged: bool = False
    spare_food: int = 0
    spare_water: int = 0
    camp: Outcome | None = None
    hour: int = 0  # since dawn
    saving_treats: bool = False
    spare_treats: int = 0  # how much of the spare food is delicious
    holds: tuple[Step, ...] = ()
    held: bool = False
    supper: tuple[Portion, ...] = ()
    rewarded: bool = False

    def before(self, step: Step) -> bool:
        return STEP_ORDER.index(self.step) < STEP_ORDER.index(step)

    @property
    def marched(self) -> bool:
        """Whether this is a day of travel on which someone has rolled the march, or been spared it."""
        begun = bool(self.done) if self.step is Step.MARCH else self.step is not Step.HEALTH
        return self.kind is DayKind.TRAVEL and begun
