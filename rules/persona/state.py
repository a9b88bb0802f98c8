"""Everything on the table: the heroes, the fight, and what the party has learnt of its enemies."""

from dataclasses import dataclass, field

from rules.adventures import Adventuring, Tale
from rules.calendar import Calendar
from rules.fights import Ending, Fighting
from rules.held_rolls import HeldRoll
from rules.persona.fighters import Fighter, Foe, Hero
from rules.persona.tables import Element, HouseRules
from rules.roster import Roster
from rules.spoils import Spoils
from rules.trail import Trail
from rules.words import Refused


@dataclass(frozen=True)
class Fight:
    """A fight. `queue` is who has yet to act this round, in order.

    `begun` is true once the first one's ailments have taken effect and they may act. `spent` is who has given their
    next turn to an all-out attack, and `waived` is true when the party has passed up the chance of one.
    """

    id: str
    heroes: tuple[str, ...] = ()
    foes: tuple[Foe, ...] = ()
    round: int = 0
    queue: tuple[str, ...] = ()
    acted: tuple[str, ...] = ()
    begun: bool = False
    spent: tuple[str, ...] = ()
    waived: bool = False
    letters_used: int = 0
    ending: Ending | None = None
    backdrop: str = ""


@dataclass(frozen=True)
class Lore:
    """The elements that have been tried on each kind of enemy, in any fight."""

    id: str = "00000000-0000-4000-8000-000000000001"
    tried: dict[str, tuple[Element, ...]] = field(default_factory=dict)


@dataclass(frozen=True)
class HeldAttributeRoll(HeldRoll):
    """A secret attribute roll that is not yet released.

    `used` is the ±10 that it consumed, which the sheet still shows, and `left` the one that it leaves. Either may be 0.
    """

    who: str
    attribute: str
    used: int = 0
    left: int = 0


@dataclass(frozen=True)
class Table(Roster[Hero], Fighting[Fight], Adventuring[Tale]):
    fight: Fight | None = None
    lore: Lore = field(default_factory=Lore)
    house: HouseRules = field(default_factory=HouseRules)
    calendar: Calendar = field(default_factory=Calendar)
    held_rolls: tuple[HeldAttributeRoll, ...] = ()
    spoils: Spoils = field(default_factory=Spoils)
    trail: Trail = field(default_factory=Trail)
    tales: tuple[Tale, ...] = ()

    @property
    def heroes(self) -> tuple[Hero, ...]:
        """The heroes in the fight, or the whole party when there is no fight."""
        return tuple(hero for hero in self.party if not self.fighting or hero.id in self.battle.heroes)

    @property
    def foes(self) -> tuple[Foe, ...]:
        """The enemies that are not yet defeated."""
        return tuple(foe for foe in self.battle.foes if foe.hp > 0) if self.fighting else ()

    def fighter(self, who: str) -> Fighter:
        foes = self.battle.foes if self.fighting else ()
        return next((foe for foe in foes if foe.id == who), None) or self.character(who)

    def combatant(self, who: str) -> Fighter:
        """As `fighter`, but it refuses a hero outside the fight, whose stance or ailment would never wear off."""
        fighter = self.fighter(who)
        if isinstance(fighter, Hero) and who not in self.battle.heroes:
            raise Refused("refused.not_in_fight")
        return fighter

    def with_fighter(self, fighter: Fighter) -> "Table":
        if isinstance(fighter, Hero):
            return self.with_character(fighter)
        return self.with_fight(foes=tuple(fighter if foe.id == fighter.id else foe for foe in self.battle.foes))
