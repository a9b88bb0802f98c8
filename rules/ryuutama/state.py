"""Everything on the table: the party, the journey, the day, the fight, the calendar and the story."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any

from rules.adventures import Adventuring
from rules.dice import Outcome
from rules.effects import When
from rules.fights import Ending, Fighting
from rules.frozen import derived, replace
from rules.ryuutama.calendar import Calendar
from rules.ryuutama.effects_in_force import Happening, Lasting, triggers_of, vigour
from rules.ryuutama.goods import GOODS, Item, ItemKind
from rules.ryuutama.held_rolls import HeldCheck
from rules.ryuutama.lands import TERRAINS, WEATHERS, Terrains, Weathers
from rules.ryuutama.library import NO_LIBRARY, Library
from rules.ryuutama.monsters import Monster
from rules.ryuutama.sheet_lists import STANDARD_LISTS, HasLists, SheetLists
from rules.ryuutama.story import Ryuujin, Tale, Tally
from rules.ryuutama.tables import Condition, HouseRules, Role, Terrain, Weather
from rules.ryuutama.traveller import Traveller
from rules.spoils import Lot, Spoils
from rules.trail import NOWHERE, Place, Trail
from rules.words import Refused, Text

Waypoint = tuple[int, int, int]  # metres from a journey's origin, and a point of the trail


@dataclass(frozen=True)
class Leg:
    """Of one that is `secret`, players know only what they have walked."""

    terrain: Terrain
    km: int
    known: bool = False
    name: str = ""
    secret: bool = False


@dataclass(frozen=True)
class Stop:
    day: int
    km: int


@dataclass(frozen=True)
class Course:
    """A journey's line on a map, copied from the roads as they were. The `points` may cover only a part, or none.

    `true_name` is that of a destination which players learn on arriving. Only GMs see a `secret` line ahead.
    """

    map: str = ""
    points: tuple[Waypoint, ...] = ()
    start: Place = NOWHERE
    end: Place = NOWHERE
    true_name: str = ""
    secret: bool = False


@dataclass(frozen=True)
class Journey:
    """A road and the party's place on it. `position` and the stops are kilometres from the origin.

    With `beds`, the party sleeps indoors on arrival. A journey that is `returning` has been reversed, so its origin is
    a place that the party never reached.
    """

    id: str
    origin: str
    destination: str
    legs: tuple[Leg, ...]
    position: int = 0
    beds: bool = False
    returning: bool = False
    stops: tuple[Stop, ...] = ()
    course: Course | None = None

    @derived("legs")
    def km(self) -> int:
        return sum(leg.km for leg in self.legs)

    @property
    def km_left(self) -> int:
        return self.km - self.position

    @property
    def arrived(self) -> bool:
        return self.km_left <= 0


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
        biting = [one for one, severity in self.conditions.items() if lists.bites(one, severity, health, had)]
        return lists.effects_of(biting) + had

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
    lists: SheetLists = STANDARD_LISTS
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
    def awake(self) -> tuple[Traveller, ...]:
        return tuple([traveller for traveller in self.travellers if not traveller.away and traveller.standing])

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
