"""Everything on the table: the characters and the fight."""

from dataclasses import dataclass, field
from typing import ClassVar

from rules.adventures import Adventuring, Tale
from rules.calendar import Calendar
from rules.dice import Favourite
from rules.fights import Ending, Fighting
from rules.roster import Roster
from rules.trail import Trail
from rules.words import Phrase, Text

DIFFICULTIES = range(9, 31, 3)
USUAL_LADDER = tuple(Phrase(f"difficulty.{number}") for number in DIFFICULTIES)


@dataclass(frozen=True)
class HouseRules:
    """`ladder` names the difficulties (D4)."""

    ladder: tuple[Text, ...] = USUAL_LADDER

    @property
    def difficulties(self) -> list[tuple[int, Text]]:
        return list(zip(DIFFICULTIES, self.ladder, strict=True))


@dataclass(frozen=True)
class Adventurer:
    """A character's sheet. Its `counters`, such as wounds, are kept after a fight."""

    id: str
    name: str
    about: str = ""
    skills: dict[str, int] = field(default_factory=dict)
    abilities: str = ""
    spells: str = ""
    gear: str = ""
    counters: dict[str, int] = field(default_factory=dict)
    away: bool = False
    favourite_rolls: tuple[Favourite, ...] = ()
    secret: ClassVar[bool] = False  # a group's figures may be, and a character's never are


@dataclass(frozen=True)
class Rank:
    name: str
    size: int


@dataclass(frozen=True)
class Group:
    """Enemies that take their turn together, numbered from the front.

    A group's `id` is a letter, and a member's is like `A7`. Players see none of the figures of a `secret` group.
    """

    id: str
    name: str
    ranks: tuple[Rank, ...]
    skills: dict[str, int] = field(default_factory=dict)
    secret: bool = False
    counters: dict[str, dict[str, int]] = field(default_factory=dict)
    picture: str = ""
    picture_secret: bool = False

    @property
    def members(self) -> tuple[str, ...]:
        return tuple(f"{self.id}{number}" for number in range(1, sum(rank.size for rank in self.ranks) + 1))


@dataclass(frozen=True)
class Fight:
    """`order` has characters and groups. Those in `acted` have had their turn this round, wherever they now stand."""

    id: str
    counters: tuple[str, ...] = ()
    groups: tuple[Group, ...] = ()
    order: tuple[str, ...] = ()
    round: int = 1
    acted: tuple[str, ...] = ()
    out: tuple[str, ...] = ()
    letters_used: int = 0
    ending: Ending | None = None
    backdrop: str = ""


@dataclass(frozen=True)
class Table(Roster[Adventurer], Fighting[Fight], Adventuring[Tale]):
    fight: Fight | None = None
    house: HouseRules = field(default_factory=HouseRules)
    trail: Trail = field(default_factory=Trail)
    calendar: Calendar = field(default_factory=Calendar)
    tales: tuple[Tale, ...] = ()

    @property
    def skill_names(self) -> list[str]:
        return sorted({name for sheet in self.party for name in sheet.skills})

    def group(self, who: str) -> Group | None:
        """The group that has this id, or that has a member with this id."""
        groups = self.battle.groups if self.fighting else ()
        return next((group for group in groups if who == group.id or who in group.members), None)

    def owner(self, who: str) -> Adventurer | Group:
        """The sheet whose skills `who` rolls: a character's own, or that of a member's group."""
        return self.group(who) or self.character(who)

    def with_group(self, group: Group) -> "Table":
        return self.with_fight(groups=tuple(group if old.id == group.id else old for old in self.battle.groups))
