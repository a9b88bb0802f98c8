"""Everything on the table: the characters, the meters and the fight."""

from dataclasses import dataclass, field
from itertools import islice
from typing import ClassVar

from rules.adventures import Adventuring, Tale
from rules.calendar import Calendar
from rules.dice import Favourite
from rules.fights import Ending, Fighting
from rules.meters import Meter
from rules.roster import Roster
from rules.trail import Trail
from rules.words import NameIndex, Phrase, Text, say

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
class CampaignMeter(Meter):
    """A `removed` meter is hidden and keeps its values. Dice and the bestiary still know it by its `former` names."""

    takes_damage: bool = False
    puts_out: bool = False
    removed: bool = False
    former: tuple[str, ...] = ()


@dataclass(frozen=True)
class Meters:
    """Every meter that the GM has named, with the removed ones."""

    every: tuple[CampaignMeter, ...] = ()
    id: str = "00000000-0000-4000-8000-000000000012"

    @property
    def in_use(self) -> tuple[CampaignMeter, ...]:
        return tuple(meter for meter in self.every if not meter.removed)

    @property
    def for_damage(self) -> CampaignMeter | None:
        return next((meter for meter in self.in_use if meter.takes_damage), None)

    def get(self, key: str) -> CampaignMeter | None:
        """The meter with this key, if it is in use."""
        return next((meter for meter in self.in_use if meter.key == key), None)

    def named(self, name: str) -> CampaignMeter | None:
        present = ((meter.name, meter) for meter in (*self.in_use, *self.every))
        return NameIndex((*present, *((old, meter) for meter in self.every for old in meter.former))).find(name)


@dataclass(frozen=True)
class Weapon:
    """A weapon or a spell. `damage` is dice as typed, and `meter` the key of the meter that pays its `cost`."""

    name: str
    skill: str = ""
    damage: str = ""
    cost: int = 0
    meter: str = ""


@dataclass(frozen=True)
class Adventurer:
    """A character's sheet. By each meter's key, `counters` has its value and `maxima` this character's own maximum.

    A meter that is at its starting value has no entry in `counters`.
    """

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
    maxima: dict[str, int] = field(default_factory=dict)
    weapons: tuple[Weapon, ...] = ()
    secret: ClassVar[bool] = False  # a group's figures may be, and a character's never are


@dataclass(frozen=True)
class Rank:
    """Its `skills` are added to its group's, and win over them."""

    name: str
    size: int
    skills: dict[str, int] = field(default_factory=dict)
    own_turn: bool = False


@dataclass(frozen=True)
class Unit:
    """The members of a group who roll alike: its ranks of one name that have their own skills or turn, or all the rest.

    Its `id` is like `A-3` for such ranks, and is the group's for the rest. `turn` is its entry in the turn order.
    """

    id: str
    name: Text
    turn: str
    members: tuple[str, ...]
    skills: dict[str, int]
    weapons: tuple[Weapon, ...]
    secret: bool


@dataclass(frozen=True)
class Group:
    """Enemies of one kind, numbered from the front. `counters` has the meters of each member, as a sheet has them.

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
    maxima: dict[str, int] = field(default_factory=dict)
    weapons: tuple[Weapon, ...] = ()

    @property
    def members(self) -> tuple[str, ...]:
        return tuple(f"{self.id}{number}" for number in range(1, sum(rank.size for rank in self.ranks) + 1))

    @property
    def rank_labels(self) -> list[str]:
        """Each rank's name, or else its number."""
        return [rank.name or str(number) for number, rank in enumerate(self.ranks, 1)]

    @property
    def units(self) -> list[Unit]:
        units: dict[str, Unit] = {}
        labels, waiting = self.rank_labels, iter(self.members)
        for label, rank in zip(labels, self.ranks, strict=True):
            apart = rank.skills or rank.own_turn
            key = f"{self.id}-{labels.index(label) + 1}" if apart else self.id
            name = (
                say("rank.named", name=self.name, rank=rank.name or say("rank.numbered", number=label))
                if apart
                else self.name
            )
            members = (*(units[key].members if key in units else ()), *islice(waiting, rank.size))
            turn = key if rank.own_turn else self.id
            units[key] = Unit(key, name, turn, members, self.skills | rank.skills, self.weapons, self.secret)
        return list(units.values())

    @property
    def turns(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(unit.turn for unit in self.units))

    def unit(self, who: str) -> Unit | None:
        """The unit with this id or this member. The group's own id has one even if every rank stands apart."""
        found = next((unit for unit in self.units if who == unit.id or who in unit.members), None)
        if found is None and who == self.id:
            return Unit(self.id, self.name, self.id, self.members, self.skills, self.weapons, self.secret)
        return found


@dataclass(frozen=True)
class Fight:
    """`order` has characters, groups and ranks. Those in `acted` have had their turn this round, wherever they stand.

    `counters` is only set in fights that were stored before campaigns had meters: see `Table.meters`.
    """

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
    named_meters: Meters | None = None

    @property
    def meters(self) -> Meters:
        """The GM's meters. A campaign stored before there were any gets one for each counter in its fight or sheets."""
        if self.named_meters is not None:
            return self.named_meters
        names = (*(self.fight.counters if self.fight else ()), *(n for one in self.characters for n in one.counters))
        return Meters(tuple(CampaignMeter(name, name) for name in dict.fromkeys(names)))

    @property
    def skill_names(self) -> list[str]:
        return sorted({name for sheet in self.party for name in sheet.skills})

    @property
    def groups(self) -> tuple[Group, ...]:
        """The enemies of the fight that is under way, if there is one."""
        return self.battle.groups if self.fighting else ()

    @property
    def units(self) -> list[Unit]:
        return [unit for group in self.groups for unit in group.units]

    def group(self, who: str) -> Group | None:
        """The group that has this id, or that has a unit or a member with this id."""
        return next((group for group in self.groups if who.startswith(group.id) and group.unit(who)), None)

    def owner(self, who: str) -> Adventurer | Unit:
        """Whose skills and weapons `who` rolls: a character's own, or those of an enemy's unit."""
        group = self.group(who)
        return (group and group.unit(who)) or self.character(who)

    def with_group(self, group: Group) -> "Table":
        return self.with_fight(groups=tuple(group if old.id == group.id else old for old in self.battle.groups))
