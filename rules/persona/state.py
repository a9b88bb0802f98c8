"""Everything on the table: the heroes, the fight, and what the party has learnt of its enemies."""

from dataclasses import dataclass, field

from rules.fights import Ending, Fighting
from rules.held_rolls import HeldRoll
from rules.persona.fighters import Fighter, Foe, Hero
from rules.persona.tables import Element, HouseRules
from rules.roster import Roster
from rules.words import Refused


@dataclass(frozen=True)
class Fight:
    """`queue` is who has yet to act this round. The first one's turn has `begun` once its ailments have bitten.

    `spent` have given their next turn to an all-out attack. `waived`: the party let the chance of one go by.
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


@dataclass(frozen=True)
class Lore:
    """The elements that have been tried on each kind of enemy, in any fight."""

    id: str = "00000000-0000-4000-8000-000000000001"
    tried: dict[str, tuple[Element, ...]] = field(default_factory=dict)


@dataclass(frozen=True)
class HeldAttributeRoll(HeldRoll):
    """It `used` the ±10 that the sheet still shows for this attribute, and `left` another. Either may be 0."""

    who: str
    attribute: str
    used: int = 0
    left: int = 0


@dataclass(frozen=True)
class Table(Roster[Hero], Fighting[Fight]):
    fight: Fight | None = None
    lore: Lore = field(default_factory=Lore)
    house: HouseRules = field(default_factory=HouseRules)
    held_rolls: tuple[HeldAttributeRoll, ...] = ()

    @property
    def heroes(self) -> tuple[Hero, ...]:
        """Those in the fight, or outside one the whole party."""
        return tuple(hero for hero in self.party if not self.fighting or hero.id in self.battle.heroes)

    @property
    def foes(self) -> tuple[Foe, ...]:
        """Those that remain."""
        return tuple(foe for foe in self.battle.foes if foe.hp > 0) if self.fighting else ()

    def fighter(self, who: str) -> Fighter:
        foes = self.battle.foes if self.fighting else ()
        return next((foe for foe in foes if foe.id == who), None) or self.character(who)

    def combatant(self, who: str) -> Fighter:
        """One who is in the fight. On anyone else, a stance or an ailment would never wear off."""
        fighter = self.fighter(who)
        if isinstance(fighter, Hero) and who not in self.battle.heroes:
            raise Refused("refused.not_in_fight")
        return fighter

    def with_fighter(self, fighter: Fighter) -> "Table":
        if isinstance(fighter, Hero):
            return self.with_character(fighter)
        return self.with_fight(foes=tuple(fighter if foe.id == fighter.id else foe for foe in self.battle.foes))
