"""What fights have in common, whatever the game."""

from collections import Counter
from collections.abc import Sequence
from enum import StrEnum
from string import ascii_uppercase
from typing import Any, Generic, Self, TypeVar

from rules.frozen import derived, replace
from rules.notes import Result, note
from rules.words import Refused, Text, say

F = TypeVar("F", bound=Any)
T = TypeVar("T", bound="Fighting[Any]")


class Ending(StrEnum):
    VICTORY = "victory"
    DEFEAT = "defeat"
    PARTY_RETREATED = "party_retreated"
    ENEMIES_RETREATED = "enemies_retreated"
    PARLEY = "parley"
    CALLED_OFF = "called_off"


GM_ENDINGS = (
    Ending.PARLEY,
    Ending.VICTORY,
    Ending.DEFEAT,
    Ending.PARTY_RETREATED,
    Ending.ENEMIES_RETREATED,
    Ending.CALLED_OFF,
)
ENDING_NOTES = {
    Ending.VICTORY: "fight.victory",
    Ending.DEFEAT: "fight.defeat",
    Ending.PARTY_RETREATED: "fight.party_retreated",
    Ending.ENEMIES_RETREATED: "fight.enemies_retreated",
    Ending.PARLEY: "fight.parley",
    Ending.CALLED_OFF: "fight.called_off",
}


class Fighting(Generic[F]):
    """A mixin for a state with a `fight`: a dataclass with an `ending`, which stays in the state once it is over."""

    fight: F | None

    @derived("fight")
    def fighting(self) -> bool:
        return self.fight is not None and self.fight.ending is None

    @property
    def battle(self) -> F:
        """The fight that is going on."""
        if self.fight is None or self.fight.ending:
            raise Refused("refused.no_fight")
        return self.fight

    def with_fight(self, **changes: Any) -> Self:
        return replace(self, fight=replace(self.battle, **changes))  # type: ignore[type-var]


def set_backdrop(table: T, picture: str) -> Result[T]:
    """Put a picture behind the board, or with none go back to the game's own ground."""
    if picture == table.battle.backdrop:
        return Result.of(table)
    return Result.of(table.with_fight(backdrop=picture), note("fight.backdrop" if picture else "fight.no_backdrop"))


class Wounds(StrEnum):
    UNHURT = "unhurt"
    HURT = "hurt"
    BADLY_HURT = "badly_hurt"
    DEFEATED = "defeated"


def wounds(hp: int, max_hp: int) -> Wounds:
    if hp <= 0:
        return Wounds.DEFEATED
    return Wounds.UNHURT if hp >= max_hp else Wounds.HURT if hp * 2 > max_hp else Wounds.BADLY_HURT


def counted(names: Sequence[Text | None]) -> tuple[Text, ...]:
    """Each distinct name with its count, as "3 × wolf".

    None stands for creatures that the players have not identified.
    """
    counts = Counter(map(names.index, names))  # a phrase has no hash
    return tuple(
        say("foe.count", count=count, name=name) if (name := names[first]) else say("foe.unknown_count", count=count)
        for first, count in counts.items()
    )


def letter(index: int) -> str:
    high, low = divmod(index, len(ascii_uppercase))
    return (letter(high - 1) if high else "") + ascii_uppercase[low]
