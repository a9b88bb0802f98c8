"""What the table remembers of its adventures, and the Ryuujin who feeds on them (R80–R82)."""

from dataclasses import dataclass, field
from enum import StrEnum

from rules import adventures
from rules.ryuutama.effects import Effect
from rules.ryuutama.tables import Terrain, Weather
from rules.words import Refused, Text


@dataclass(frozen=True)
class Tally:
    """What has happened since the last adventure was closed. It holds nothing that the players have not seen."""

    id: str = "00000000-0000-4000-8000-000000000002"
    days: int = 0
    km: int = 0
    reached: tuple[str, ...] = ()
    terrain: Terrain | None = None
    weather: Weather = Weather.CLEAR
    monster: Text = ""
    monster_level: int = 0
    blessings: tuple[str, ...] = ()
    company: tuple[str, ...] = ()  # the ids of those who were with the party at some dawn or scene


@dataclass(frozen=True)
class Tale(adventures.Tale):
    """Once closed, it keeps what happened in it and what it earned."""

    tally: Tally = field(default_factory=Tally)
    xp: int = 0
    travellers: tuple[str, ...] = ()
    grown: tuple[str, ...] = ()


class Colour(StrEnum):
    GREEN = "green"
    BLUE = "blue"
    RED = "red"
    BLACK = "black"


class GiftKind(StrEnum):
    ARTEFACT = "artefact"
    BLESSING = "blessing"
    AWAKENING = "awakening"


@dataclass(frozen=True)
class Gift:
    """An artefact, a blessing or an awakening. `chosen` and `used` are for the current adventure.

    The players know of every artefact, and of any other gift once it is `seen`.
    """

    id: str
    kind: GiftKind
    name: str
    text: str = ""
    effects: tuple[Effect, ...] = ()
    cost: int = 0
    chosen: bool = False
    used: bool = False
    seen: bool = False


@dataclass(frozen=True)
class Ryuujin:
    """The GM's character. Its level follows from `told`, the number of adventures that it has told."""

    name: str
    colour: Colour
    id: str = "00000000-0000-4000-8000-000000000003"
    told: int = 0
    life: int = 0
    shape: str = ""
    appearance: str = ""
    home: str = ""
    goal: str = ""
    gifts: tuple[Gift, ...] = ()
    introduced: bool = False

    def gift(self, gift_id: str) -> Gift:
        for gift in self.gifts:
            if gift.id == gift_id:
                return gift
        raise Refused("refused.gone")

    def gifts_of(self, kind: GiftKind) -> tuple[Gift, ...]:
        return tuple(gift for gift in self.gifts if gift.kind is kind)
