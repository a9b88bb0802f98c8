"""Everything on the table: the party, the journey, the day, the fight, the calendar and the story."""

from dataclasses import dataclass, field
from typing import Any

from rules.adventures import Adventuring
from rules.fights import Fighting
from rules.frozen import derived, replace
from rules.ryuutama.calendar import Calendar
from rules.ryuutama.day_state import Day
from rules.ryuutama.effects_in_force import Happening
from rules.ryuutama.fight_state import Combatant, Fight
from rules.ryuutama.goods import GOODS, Item, ItemKind
from rules.ryuutama.held_rolls import HeldCheck
from rules.ryuutama.journey_state import Journey
from rules.ryuutama.lands import TERRAINS, WEATHERS, Terrains, Weathers
from rules.ryuutama.library import NO_LIBRARY, Library
from rules.ryuutama.sheet_lists import STANDARD_LISTS, SheetLists
from rules.ryuutama.story import Ryuujin, Tale, Tally
from rules.ryuutama.tables import HouseRules, Role, Terrain, Weather
from rules.ryuutama.traveller import Traveller
from rules.spoils import Lot, Spoils
from rules.trail import Trail
from rules.words import Refused, Text


@dataclass(frozen=True)
class Sighting:
    """An encounter that the GM has drawn on this `day`, unknown to the players. `monster` is a bestiary id."""

    monster: str
    name: Text
    level: int
    count: int
    day: int
    id: str = "00000000-0000-4000-8000-000000000011"


@dataclass(frozen=True)
class Goods(Lot):
    item: Item = GOODS[ItemKind.OTHER]  # one of them


@dataclass(frozen=True)
class SpoilsOfGoods(Spoils):
    lots: tuple[Goods, ...] = ()


@dataclass(frozen=True)
class Ware:
    """Something that a town stocks, by its id in the catalogues. None is the town's usual price, and no limit."""

    id: str
    price: int | None = None
    left: int | None = None
    speciality: bool = False


@dataclass(frozen=True)
class Market:
    """A town's trade. Its `id` is that of the town's page, and its prices are a `percent` of the usual ones."""

    id: str
    percent: int = 100
    only_its_stock: bool = False
    wares: tuple[Ware, ...] = ()

    @derived("wares")
    def stock(self) -> dict[str, Ware]:
        return {ware.id: ware for ware in self.wares}


@dataclass(frozen=True)
class Table(Fighting[Fight], Adventuring[Tale]):
    travellers: tuple[Traveller, ...] = ()
    journey: Journey | None = None
    day: Day | None = None
    fight: Fight | None = None
    house: HouseRules = field(default_factory=HouseRules)
    calendar: Calendar = field(default_factory=Calendar)
    tally: Tally = field(default_factory=Tally)
    tales: tuple[Tale, ...] = ()
    ryuujin: Ryuujin | None = None
    held_rolls: tuple[HeldCheck, ...] = ()
    spoils: SpoilsOfGoods = field(default_factory=SpoilsOfGoods)
    sighting: Sighting | None = None
    markets: tuple[Market, ...] = ()
    lists: SheetLists = field(default=STANDARD_LISTS, compare=False)  # made anew each time the table is loaded
    trail: Trail = field(default_factory=Trail)
    happenings: tuple[Happening, ...] = ()  # never stored: `play.settle` follows them up
    library: Library = field(default=NO_LIBRARY, compare=False)
    terrains: Terrains = TERRAINS
    weathers: Weathers = WEATHERS

    def with_lists(self, lists: SheetLists) -> "Table":
        """The table under a campaign's own classes, skills and conditions, which every sheet is given."""
        table = replace(self, lists=lists, travellers=tuple(one.with_lists(lists) for one in self.travellers))
        fight = self.fight and replace(self.fight, combatants=tuple(c.with_lists(lists) for c in self.fight.combatants))
        return replace(table, fight=fight)

    def traveller(self, traveller_id: str) -> Traveller:
        for traveller in self.travellers:
            if traveller.id == traveller_id:
                return traveller
        raise Refused("refused.traveller_gone")

    def with_traveller(self, traveller: Traveller) -> "Table":
        travellers, who = list(self.travellers), traveller.id
        for index, old in enumerate(travellers):
            if old.id == who and old is not traveller:
                travellers[index] = traveller
                return replace(self, travellers=tuple(travellers))
        return self

    @property
    def characters(self) -> tuple[Traveller, ...]:
        """The travellers, under the name that code shared by every game knows them by."""
        return self.travellers

    with_character = with_traveller

    @derived("travellers")
    def present(self) -> tuple[Traveller, ...]:
        """Those whose goods and animals go with the party, the dead included."""
        return tuple([traveller for traveller in self.travellers if not traveller.away])

    @derived("travellers")
    def party(self) -> tuple[Traveller, ...]:
        return tuple([traveller for traveller in self.travellers if not traveller.away and not traveller.dead])

    @derived("travellers")
    def conscious(self) -> tuple[Traveller, ...]:
        """The party without those who have fainted. It includes anyone whom an effect has put to sleep."""
        return tuple([traveller for traveller in self.travellers if not traveller.away and traveller.standing])

    @derived("travellers")
    def awake(self) -> tuple[Traveller, ...]:
        """Those who can make checks."""
        return tuple([traveller for traveller in self.conscious if not traveller.helpless])

    @property
    def protagonists(self) -> tuple[str, ...]:
        """The ids of the party without its allies."""
        return tuple([traveller.id for traveller in self.party if not traveller.ally])

    def acting_as(self, role: Role) -> tuple[Traveller, ...]:
        """A role's holders, or everyone who can stand in when they are all out or absent (R8)."""
        return tuple(traveller for traveller in self.awake if role in traveller.roles) or self.awake

    @property
    def on_the_road(self) -> bool:
        return self.journey is not None and not self.journey.arrived

    @property
    def today(self) -> Day:
        if self.day is None:
            raise Refused("refused.no_day")
        return self.day

    def require_no_fight(self) -> None:
        if self.fighting:
            raise Refused("refused.fight_first")

    def topography_of(self, terrain: Terrain, weather: Weather) -> int:
        return max(self.terrains[terrain].difficulty + self.weathers[weather].adds, 1)

    @property
    def topography(self) -> int:
        """Today's, or before the first day that of grassland in clear weather."""
        day = self.day
        return self.topography_of(day.terrain, day.weather) if day else self.terrains[Terrain.GRASSLAND].difficulty

    @property
    def road(self) -> Journey:
        if self.journey is None:
            raise Refused("refused.no_journey")
        return self.journey

    def with_tally(self, **changes: Any) -> "Table":
        return replace(self, tally=replace(self.tally, **changes))

    def with_party_recorded(self) -> "Table":
        """Record who is with the party now, so that the adventure lists them even if they later die or leave."""
        return self.with_tally(company=tuple(dict.fromkeys((*self.tally.company, *self.protagonists))))

    def with_day(self, **changes: Any) -> "Table":
        return replace(self, day=replace(self.today, **changes))

    def with_combatant(self, combatant: Combatant) -> "Table":
        if combatant.conditions:
            combatant = combatant.with_lists(self.lists)
        return self.with_fight(
            combatants=tuple([combatant if c.id == combatant.id else c for c in self.battle.combatants])
        )
