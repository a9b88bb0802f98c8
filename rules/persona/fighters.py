"""Heroes and enemies, with their weapons, skills and items (P1–P3)."""

from dataclasses import dataclass, field
from decimal import Decimal
from enum import StrEnum

from rules.dice import Favourite
from rules.frozen import derived, replace
from rules.persona.formulas import maximum
from rules.persona.tables import FATAL, PHYSICAL, Affinity, Ailment, Arcana, Element, Formula, HouseRules, Stance, Stat
from rules.words import Phrase, Text, term


@dataclass(frozen=True)
class Weapon:
    name: Text
    element: Element = Element.STRIKE
    accuracy: int = 80
    multiplier: Decimal = Decimal(1)
    text: Text = ""

    @property
    def label(self) -> Text:
        """The weapon's name, or its element if it has none, as an enemy's does not."""
        return self.name or term(self.element)


class Use(StrEnum):
    ATTACK = "attack"
    HEAL = "heal"
    RESTORE = "restore"
    REVIVE = "revive"
    CURE = "cure"
    AFFLICT = "afflict"


@dataclass(frozen=True)
class Skill:
    """A skill, or an item, which is a skill with no cost. `level` is the first at which it can be learnt.

    `amount` is what healing adds, or the percentage of HP that reviving gives. `probability` is the chance of an
    instant kill or of the `ailment`. If 0, a revival's amount and an ailment's chance come from the house rules.
    """

    name: Text
    use: Use = Use.ATTACK
    element: Element | None = None
    multiplier: Decimal = Decimal(0)
    all_targets: bool = False
    hp_cost: int = 0
    sp_cost: int = 0
    probability: int = 0
    ailment: Ailment | None = None
    amount: int = 0
    level: int = 1
    text: Text = ""

    @property
    def harms(self) -> bool:
        return self.use in (Use.ATTACK, Use.AFFLICT)

    @property
    def kills(self) -> bool:
        return self.use is Use.ATTACK and self.element in FATAL

    @property
    def mends(self) -> bool:
        return self.use in (Use.HEAL, Use.RESTORE)

    @property
    def cost(self) -> int:
        return self.hp_cost + self.sp_cost

    def costing(self, cost: int) -> "Skill":
        """A physical attack costs HP, and anything else SP (P3)."""
        return replace(self, hp_cost=cost) if self.element in PHYSICAL else replace(self, sp_cost=cost)

    def chance(self, house: HouseRules) -> int:
        """The percentage chance of its instant kill or of its ailment."""
        return self.probability if self.kills else self.probability or house.ailment_chance

    def revival_percent(self, house: HouseRules) -> int:
        return self.amount or house.revival_percent


@dataclass(frozen=True, kw_only=True)
class Fighter:
    """`skills` are ids in the campaign's catalogue. `ailments` count the fighter's own turns that are left.

    The two formulas are copies of the house rules', which `maxima` keeps. They are never stored with the fighter.
    """

    id: str
    name: Text
    arcana: Arcana
    stats: dict[Stat, int]
    hp: int
    sp: int
    weapon: Weapon
    level: int = 1
    affinities: dict[Element, Affinity] = field(default_factory=dict)
    skills: tuple[str, ...] = ()
    ailments: dict[Ailment, int] = field(default_factory=dict)
    stance: Stance = Stance.UP
    hp_formula: str = ""
    sp_formula: str = ""

    def stat(self, stat: Stat) -> int:
        """The stat's current value, which enervation halves (P35)."""
        return self.stats[stat] // (2 if Ailment.ENERVATION in self.ailments else 1)

    def affinity(self, element: Element) -> Affinity:
        return Affinity.NORMAL if element is Element.ALMIGHTY else self.affinities.get(element, Affinity.NORMAL)

    @derived("hp_formula", "stats", "level")
    def max_hp(self) -> int:
        return maximum(Formula.MAX_HP, self.hp_formula, self.stats, self.level)

    @derived("sp_formula", "stats", "level")
    def max_sp(self) -> int:
        return maximum(Formula.MAX_SP, self.sp_formula, self.stats, self.level)

    @property
    def able(self) -> bool:
        return self.hp > 0 and self.stance is Stance.UP


@dataclass(frozen=True, kw_only=True)
class Hero(Fighter):
    """A human, whose stats, affinities and skills are their Persona's.

    `pending` is each attribute's next ±10, and `items` are counted by their ids in the catalogue.
    """

    persona: str
    attributes: dict[str, int] = field(default_factory=dict)
    pending: dict[str, int] = field(default_factory=dict)
    xp: int = 0
    items: dict[str, int] = field(default_factory=dict)
    away: bool = False
    favourite_rolls: tuple[Favourite, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Foe(Fighter):
    """An enemy in a fight, with a letter for `id`. `kind` is its id in the catalogue, and `species` its name there."""

    kind: str
    species: Text
    xp: int
    picture: str = ""
    picture_secret: bool = False


@dataclass(frozen=True)
class Enemy:
    """An enemy as the catalogue has it. `skills` are names, not ids, so that it can be copied to another campaign."""

    name: Text
    arcana: Arcana
    level: int
    stats: dict[Stat, int]
    weapon: Weapon
    affinities: dict[Element, Affinity] = field(default_factory=dict)
    skills: tuple[Text, ...] = ()
    xp: int | None = None
    text: Text = ""
    picture: str = ""
    picture_secret: bool = False


def attribute_key(name: Text) -> str:
    return name.code if isinstance(name, Phrase) else name
