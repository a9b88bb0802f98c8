"""Everything that a GM defines. docs/homebrew.md describes it as a file.

Each part has a `key`, which never changes, and a `label`, which may. Formulas name things by key, as in
`2d6 + @{might}`, so a rename breaks none. `formulas.py` lists what they can name.
"""

from dataclasses import dataclass, field
from enum import StrEnum

from rules.dice import Outcome
from rules.effects import Whom
from rules.frozen import derived
from rules.homebrew.sheets import Sheet, Value

PIECE_ID = "00000000-0000-4000-8000-00000000def1"
USUAL_STEPS = (4, 6, 8, 10, 12)
Formula = str


class FieldKind(StrEnum):
    NUMBER = "number"
    DIE = "die"  # moves up and down its `steps`
    POOL = "pool"  # a meter that starts full and is spent
    TRACK = "track"  # a meter that starts empty and fills
    TICK = "tick"
    CHOICE = "choice"
    TEXT = "text"
    SKILLS = "skills"  # a list that each player names freely: numbers, or dice if it has `steps`
    DERIVED = "derived"  # worked out by its `formula`
    DICE = "dice"  # each holder has a formula of its own, such as a weapon's `d6 + Might`


METERS = (FieldKind.POOL, FieldKind.TRACK)


class Holder(StrEnum):
    EVERYONE = "everyone"  # characters and enemies
    CHARACTERS = "characters"
    ENEMIES = "enemies"
    ITEMS = "items"
    PARTY = "party"


class Creation(StrEnum):
    """How a new character gets a field's value."""

    TYPED = "typed"  # or picked, for a die or a choice; `start` is offered
    FIXED = "fixed"  # it is `start`
    ROLLED = "rolled"  # `start` is rolled; a choice is drawn at random
    ASSIGNED = "assigned"  # from its section's `array`


@dataclass(frozen=True)
class Section:
    """A heading on the sheet. At creation its assigned fields share out `array`, and its typed numbers add up to at
    most `points`."""

    key: str
    label: str
    array: tuple[int, ...] = ()
    points: int | None = None


@dataclass(frozen=True)
class Option:
    """One of a choice's options. In a formula the choice is worth its `value`."""

    key: str
    label: str
    value: int = 0


@dataclass(frozen=True)
class Field:
    """Something on a sheet.

    `formula` is a derived value, or a meter's maximum. A meter without one has its maximum on each sheet, which is
    what `start` and `creation` then give. Harm that a meter cannot take goes to `overflow`, and its holder then makes
    the check `save`. With no `overflow`, the save comes when harm exhausts it.
    An exhausted meter gives `condition`, and with `takes_out` it ends its holder's fight.
    An item's field may have a `limit`: the formula for how much of it, as slots or weight, a character can carry.
    """

    key: str
    label: str
    kind: FieldKind = FieldKind.NUMBER
    holder: Holder = Holder.EVERYONE
    section: str = ""
    text: str = ""
    start: Formula = ""
    creation: Creation = Creation.TYPED
    minimum: int | None = None
    maximum: int | None = None
    steps: tuple[int, ...] = ()
    options: tuple[Option, ...] = ()
    formula: Formula = ""
    overflow: str = ""
    save: str = ""
    condition: str = ""
    takes_out: bool = False
    limit: Formula = ""

    @property
    def is_meter(self) -> bool:
        return self.kind in METERS

    def bounded(self, value: int) -> int:
        """The nearest value within its bounds."""
        value = value if self.maximum is None else min(value, self.maximum)
        return value if self.minimum is None else max(value, self.minimum)

    @property
    def is_changeable(self) -> bool:
        """Whether an effect can change it."""
        return self.is_meter or self.kind in (FieldKind.NUMBER, FieldKind.DIE, FieldKind.TICK)

    @property
    def sizes(self) -> tuple[int, ...]:
        """The dice that it can be, from the smallest. A field of plain numbers has none."""
        if self.kind is FieldKind.DIE:
            return self.steps or USUAL_STEPS
        return self.steps if self.kind is FieldKind.SKILLS else ()


class SheetChange(StrEnum):
    HARM = "harm"  # lowers a pool or a number, fills a track, or steps a die down
    HEAL = "heal"  # the reverse
    SPEND = "spend"  # as harm, but refused if there is not enough
    RAISE = "raise"  # adds to any figure, whatever that means
    LOWER = "lower"
    SET = "set"
    RESTORE = "restore"  # refills a pool, clears a track, or gives any other figure back what harm took
    GIVE = "give"  # a condition
    LIFT = "lift"
    GAIN = "gain"  # a copy of some gear
    USE_UP = "use_up"  # one item that has some gear's name
    ROLL = "roll"  # another check is made at once


OF_GEAR = (SheetChange.GAIN, SheetChange.USE_UP)
WITH_AMOUNT = (
    SheetChange.HARM,
    SheetChange.HEAL,
    SheetChange.SPEND,
    SheetChange.RAISE,
    SheetChange.LOWER,
    SheetChange.SET,
)


@dataclass(frozen=True)
class Effect:
    """`what` is the key of a field, a condition, a check or some gear, or `ask.<key>` for the stat that was chosen.

    To restore all of a section's figures, it is `section.<key>`.
    In a check that is aimed at nobody, the target is whoever makes it.
    """

    change: SheetChange
    what: str
    amount: Formula = ""
    whom: Whom = Whom.TARGET


class AskKind(StrEnum):
    STAT = "stat"  # one of the fields in `among`, or any skill of a list that is among them
    TARGET_STAT = "target_stat"  # the same, from the target's sheet
    NUMBER = "number"
    CHOICE = "choice"
    ADVANTAGE = "advantage"  # one die more, of which the best or the worst are kept


STAT_ASKS = (AskKind.STAT, AskKind.TARGET_STAT)


@dataclass(frozen=True)
class Ask:
    """A question for whoever rolls. Formulas name its answer as `ask.<key>`."""

    key: str
    label: str
    kind: AskKind = AskKind.NUMBER
    among: tuple[str, ...] = ()
    options: tuple[Option, ...] = ()
    default: int = 0


class Sign(StrEnum):
    AT_LEAST = ">="
    AT_MOST = "<="
    EQUAL = "="
    ABOVE = ">"
    BELOW = "<"
    OTHER = "!="


@dataclass(frozen=True)
class Comparison:
    """`name` is one that a formula could have, such as `roll.total`."""

    name: str
    sign: Sign
    value: Formula


@dataclass(frozen=True)
class CheckOutcome:
    """It happens when all of `when` hold, unless an earlier outcome does. `tone` gives its colour."""

    key: str
    label: str
    when: tuple[Comparison, ...] = ()
    tone: Outcome = Outcome.SUCCESS
    text: str = ""
    effects: tuple[Effect, ...] = ()


@dataclass(frozen=True)
class Variant:
    """Other dice, for when a comparison holds before the throw."""

    when: Comparison
    dice: Formula


@dataclass(frozen=True)
class Check:
    """A roll, or with no `dice` an action such as resting.

    `against` is a target, or an opposing roll if it has dice. `effects` apply whatever the outcome. With `low_is_good`,
    advantage keeps the lowest dice. One that is `aimed` has a target, as has an `attack`, which the board offers.
    """

    key: str
    label: str
    text: str = ""
    dice: Formula = ""
    against: Formula = ""
    asks: tuple[Ask, ...] = ()
    variants: tuple[Variant, ...] = ()
    outcomes: tuple[CheckOutcome, ...] = ()
    effects: tuple[Effect, ...] = ()
    watched: Formula = ""  # a face, whose dice `roll.watched` counts
    low_is_good: bool = False
    aimed: bool = False
    attack: bool = False
    holder: Holder = Holder.EVERYONE

    @property
    def every_effect(self) -> tuple[Effect, ...]:
        return (*self.effects, *(effect for outcome in self.outcomes for effect in outcome.effects))


@dataclass(frozen=True)
class Shift:
    """What a condition adds to a field, in steps for a die, or to the total of a check."""

    what: str
    amount: int


class Lasts(StrEnum):
    UNTIL_LIFTED = "until_lifted"
    FIGHT = "fight"
    TURN = "turn"  # to the end of its holder's next turn


@dataclass(frozen=True)
class Condition:
    """In a formula it is worth 1 while it is held."""

    key: str
    label: str
    text: str = ""
    shifts: tuple[Shift, ...] = ()
    lasts: Lasts = Lasts.UNTIL_LIFTED
    takes_out: bool = False


class Starting(StrEnum):
    NO = "no"
    ALWAYS = "always"
    PICKED = "picked"  # a new character picks `Definition.picks` of these


@dataclass(frozen=True)
class Gear:
    """A ready-made item, which is copied to a sheet."""

    key: str
    label: str
    text: str = ""
    values: dict[str, Value] = field(default_factory=dict)
    starting: Starting = Starting.NO


@dataclass(frozen=True)
class Enemy:
    """A ready-made enemy, which only GMs see. It is copied into a fight, with the `gear` that it lists."""

    key: str
    label: str
    text: str = ""
    values: dict[str, Value] = field(default_factory=dict)
    skills: dict[str, dict[str, int]] = field(default_factory=dict)
    gear: tuple[str, ...] = ()
    picture: str = ""
    picture_secret: bool = False

    @property
    def sheet(self) -> Sheet:
        """Without its gear, which `belongings.enemy_sheet` adds."""
        return Sheet(self.values, self.skills, enemy=True)


class TurnOrder(StrEnum):
    SIDES = "sides"
    ROLL = "roll"
    FREE = "free"


@dataclass(frozen=True)
class Turns:
    """By a roll, each fighter throws `initiative`. By sides, the party goes first unless `enemies_first`."""

    order: TurnOrder = TurnOrder.SIDES
    initiative: Formula = ""
    lowest_first: bool = False
    enemies_first: bool = False


@dataclass(frozen=True)
class Definition:
    """No two of its fields, checks and conditions have one key. A campaign whose `name` is empty has not chosen yet."""

    id: str = PIECE_ID
    name: str = ""
    text: str = ""
    sections: tuple[Section, ...] = ()
    fields: tuple[Field, ...] = ()
    checks: tuple[Check, ...] = ()
    conditions: tuple[Condition, ...] = ()
    gear: tuple[Gear, ...] = ()
    picks: int = 0
    enemies: tuple[Enemy, ...] = ()
    turns: Turns = Turns()
    retired: tuple[Field, ...] = ()  # removed fields, whose values sheets keep in case they are brought back

    @derived("fields")
    def field(self) -> dict[str, Field]:
        return {one.key: one for one in self.fields}

    @derived("checks")
    def check(self) -> dict[str, Check]:
        return {one.key: one for one in self.checks}

    @derived("conditions")
    def condition(self) -> dict[str, Condition]:
        return {one.key: one for one in self.conditions}

    @derived("gear")
    def gear_by_key(self) -> dict[str, Gear]:
        return {one.key: one for one in self.gear}

    def checks_for(self, sheet: Sheet) -> list[Check]:
        """Those that the holder of this sheet can make."""
        the_other_side = Holder.CHARACTERS if sheet.enemy else Holder.ENEMIES
        return [check for check in self.checks if check.holder is not the_other_side]

    def is_secret(self, part: object) -> bool:
        """Whether only GMs know of it: an enemy, or gear that only enemies are given."""
        if isinstance(part, Gear):
            carried = part.starting is Starting.NO and any(part.key in enemy.gear for enemy in self.enemies)
            effects = (effect for check in self.checks for effect in check.every_effect)
            return carried and not any(one.change in OF_GEAR and one.what == part.key for one in effects)
        return isinstance(part, Enemy)

    def fields_of(self, holder: Holder) -> tuple[Field, ...]:
        """Characters and enemies also have those of everyone."""
        holders = (holder, Holder.EVERYONE) if holder in (Holder.CHARACTERS, Holder.ENEMIES) else (holder,)
        return tuple(one for one in self.fields if one.holder in holders)
