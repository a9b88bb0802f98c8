"""A fight as it is stored: its combatants, where they stand, and whose turn it is."""

from dataclasses import dataclass, field
from enum import StrEnum

from rules.effects import When
from rules.fights import Ending
from rules.frozen import derived
from rules.ryuutama.effects_in_force import Lasting, triggers_of, vigour
from rules.ryuutama.monsters import Monster
from rules.ryuutama.sheet_lists import HasLists
from rules.ryuutama.tables import Condition
from rules.words import Refused, Text


class Side(StrEnum):
    PARTY = "party"
    ENEMIES = "enemies"

    @property
    def other(self) -> "Side":
        return Side.ENEMIES if self is Side.PARTY else Side.PARTY


class Zone(StrEnum):
    FRONT = "front"
    REAR = "rear"

    @property
    def other(self) -> "Zone":
        return Zone.REAR if self is Zone.FRONT else Zone.FRONT


class Knowledge(StrEnum):
    """How much the players know of a monster (R59)."""

    NOTHING = "nothing"
    ROUGH = "rough"
    FIGURES = "figures"


@dataclass(frozen=True)
class Combatant(HasLists):
    """A traveller, by the id of their sheet, or a monster with its own copy of the figures and a letter for id."""

    id: str
    side: Side
    zone: Zone
    initiative: int | None = None
    feints: int = 0
    defending: bool = False
    monster: Monster | None = None
    hp: int = 0
    mp: int = 0
    knowledge: Knowledge = Knowledge.NOTHING
    ground: int = 0  # the number of a separate zone, or 0 on the main field
    conditions: dict[Condition, int] = field(default_factory=dict)
    effects: tuple[Lasting, ...] = ()
    tracked_by: tuple[str, ...] = ()
    butchered: bool = False
    abilities_used: tuple[int, ...] = ()  # once for each use of one whose uses are limited
    maxima_lent: tuple[int, int] = (0, 0)  # how much of a monster's max HP, and max MP, comes from effects

    @derived("monster", "effects", "conditions")
    def standing_effects(self) -> tuple[Lasting, ...]:
        """Everything that bears on a monster now: its passive abilities, conditions in force and effects that last."""
        if self.monster is None:
            return self.effects
        had = self.monster.innate + self.effects
        if not self.conditions:
            return had
        lists, health = self.lists, self.monster.health + vigour(had)
        active = [one for one, severity in self.conditions.items() if lists.is_in_force(one, severity, health, had)]
        return lists.effects_of(active) + had

    @derived("monster", "effects", "conditions")
    def triggers(self) -> frozenset[When]:
        own = [effect for one in self.monster.all_abilities for effect in one.triggered] if self.monster else []
        return triggers_of([*own, *(one.effect for one in self.standing_effects)])


@dataclass(frozen=True)
class Prop:
    """A battlefield object (R51)."""

    name: str
    used: bool = False


@dataclass(frozen=True)
class Fight:
    """A fight. Round 0 is for rolling initiative. `queue` is who has yet to act this round, and `acted` who has.

    `spent` remembers those who acted and then left, so that coming back gives nobody a second turn. `lurking` monsters
    are not combatants until they appear, so nothing that players see can depend on them.
    """

    id: str
    topography: int
    combatants: tuple[Combatant, ...] = ()
    surprising: Side | None = None
    props: tuple[Prop, ...] = ()
    round: int = 0
    queue: tuple[str, ...] = ()
    acted: tuple[str, ...] = ()
    spent: tuple[str, ...] = ()
    declared: Text = ""
    studied: tuple[str, ...] = ()
    letters_used: int = 0
    ending: Ending | None = None
    front_limit: int = 0
    grounds: tuple[str, ...] = ()
    lurking: tuple[Monster, ...] = ()
    backdrop: str = ""
    used_freely: tuple[int, ...] = ()  # the abilities that have been used in this turn without taking it
    extra_turns: tuple[str, ...] = ()  # whose they are, once for each

    def combatant(self, combatant_id: str) -> Combatant:
        for combatant in self.combatants:
            if combatant.id == combatant_id:
                return combatant
        raise Refused("refused.not_in_fight")

    def has(self, combatant_id: str) -> bool:
        return any(combatant.id == combatant_id for combatant in self.combatants)

    @property
    def field_held(self) -> bool:
        return self.ending not in (Ending.DEFEAT, Ending.PARTY_RETREATED)

    @property
    def current(self) -> Combatant | None:
        return self.combatant(self.queue[0]) if self.queue and not self.ending else None
