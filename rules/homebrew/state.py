"""Everything on the table: the game's definition, the characters, what they share, and the fight."""

from dataclasses import dataclass, field

from rules.adventures import Adventuring, Tale
from rules.calendar import Calendar
from rules.dice import Favourite
from rules.fights import Ending, Fighting
from rules.frozen import replace
from rules.held_rolls import HeldRoll
from rules.homebrew.definition import Definition, Field, Holder
from rules.homebrew.figures import Figures
from rules.homebrew.sheets import Item, Sheet, Value
from rules.notes import Audience, Note
from rules.roster import Roster
from rules.trail import Trail
from rules.words import Text, say

PARTY = "party"  # stands for the sheet that the party shares, wherever a character's id or an enemy's letter can


@dataclass(frozen=True)
class HouseRules:
    """There are none: every rule is in the definition, where undo reaches it."""


@dataclass(frozen=True)
class Character:
    id: str
    name: str
    about: str = ""
    sheet: Sheet = field(default_factory=Sheet)
    away: bool = False
    favourite_rolls: tuple[Favourite, ...] = ()


@dataclass(frozen=True)
class Foe:
    """An enemy in a fight, whose `id` is a letter. Players see none of the figures of a `secret` one."""

    id: str
    species: str
    sheet: Sheet = field(default_factory=lambda: Sheet(enemy=True))
    text: str = ""
    secret: bool = True
    picture: str = ""
    picture_secret: bool = False

    @property
    def name(self) -> Text:
        return say("foe.named", name=self.species, letter=self.id)


@dataclass(frozen=True)
class Fight:
    """`out` are those whom their sheets have taken out of the fight, with those that a GM has `marked` as out.

    Where several may act, the `spotlight` is on the one who has stepped forward. `expiring` has the conditions that
    each fighter loses when their turn ends.
    """

    id: str
    foes: tuple[Foe, ...] = ()
    order: tuple[str, ...] = ()
    initiative: dict[str, int] = field(default_factory=dict)
    round: int = 1
    acted: tuple[str, ...] = ()
    spotlight: str = ""
    out: tuple[str, ...] = ()
    marked: tuple[str, ...] = ()
    expiring: dict[str, tuple[str, ...]] = field(default_factory=dict)
    letters_used: int = 0
    ending: Ending | None = None
    backdrop: str = ""


@dataclass(frozen=True)
class Edit:
    """A change to a value of a sheet or of its `item`, or to a `skill`. A condition goes between 0 and 1.

    `full` is what the value was before any harm. An edit that adds an item has it in `gained`, and has no `key`.
    One that uses an item up is the same, with a negative count.
    """

    who: str
    item: str
    key: str
    before: Value
    after: Value
    skill: str = ""
    full: int | None = None
    gained: Item | None = None


@dataclass(frozen=True)
class HeldCheck(HeldRoll):
    """The `edits` to an enemy count only in the `fight` where it was rolled, since letters are used again."""

    edits: tuple[Edit, ...] = ()
    fight: str = ""


class SharedFigures(Figures):
    """The party's own sheet."""

    @property
    def fields(self) -> tuple[Field, ...]:
        return self.definition.fields_of(Holder.PARTY)


@dataclass(frozen=True)
class Table(Roster[Character], Fighting[Fight], Adventuring[Tale]):
    definition: Definition = field(default_factory=Definition)
    shared: Sheet = field(default_factory=Sheet)
    fight: Fight | None = None
    held_rolls: tuple[HeldCheck, ...] = ()
    tales: tuple[Tale, ...] = ()
    house: HouseRules = field(default_factory=HouseRules)
    trail: Trail = field(default_factory=Trail)
    calendar: Calendar = field(default_factory=Calendar)

    @property
    def foes(self) -> tuple[Foe, ...]:
        return self.battle.foes if self.fighting else ()

    @property
    def fighters(self) -> tuple[Character | Foe, ...]:
        """The party, and then any enemies."""
        return (*self.party, *self.foes)

    def foe(self, who: str) -> Foe | None:
        return next((foe for foe in self.foes if foe.id == who), None)

    def with_foe(self, foe: Foe) -> "Table":
        return self.with_fight(foes=tuple(foe if old.id == foe.id else old for old in self.foes))

    def fighter(self, who: str) -> Character | Foe:
        return self.foe(who) or self.character(who)

    def name_of(self, who: str) -> Text:
        return say("homebrew.the_party") if who == PARTY else self.fighter(who).name

    def sheet_of(self, who: str) -> Sheet:
        return self.shared if who == PARTY else self.fighter(who).sheet

    def with_sheet(self, who: str, sheet: Sheet) -> "Table":
        if who == PARTY:
            return replace(self, shared=sheet)
        if foe := self.foe(who):
            return self.with_foe(replace(foe, sheet=sheet))
        return self.with_character(replace(self.character(who), sheet=sheet))

    def figures(self, who: str) -> Figures:
        if who == PARTY:
            return SharedFigures(self.definition, self.shared)
        return Figures(self.definition, self.sheet_of(who), self.shared)

    def sides(self, who: str) -> tuple[list[str], list[str]]:
        """Everyone on this fighter's side, and everyone on the other."""
        party, foes = [one.id for one in self.party], [one.id for one in self.foes]
        return (foes, party) if who in foes else (party, foes)

    def is_secret(self, who: str) -> bool:
        """Whether they are an enemy whose figures only GMs see."""
        return (foe := self.foe(who)) is not None and foe.secret

    def about(self, who: str, *notes: Note) -> tuple[Note, ...]:
        """Notes that tell someone's figures. Only GMs read those of a secret enemy."""
        return tuple(said.only_for(Audience.GMS) for said in notes) if self.is_secret(who) else notes
