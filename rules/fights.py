"""What fights have in common, whatever the game."""

from enum import StrEnum
from string import ascii_uppercase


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


class Wounds(StrEnum):
    UNHURT = "unhurt"
    HURT = "hurt"
    BADLY_HURT = "badly_hurt"
    DEFEATED = "defeated"


def wounds(hp: int, max_hp: int) -> Wounds:
    if hp <= 0:
        return Wounds.DEFEATED
    return Wounds.UNHURT if hp >= max_hp else Wounds.HURT if hp * 2 > max_hp else Wounds.BADLY_HURT


def letter(index: int) -> str:
    high, low = divmod(index, len(ascii_uppercase))
    return (letter(high - 1) if high else "") + ascii_uppercase[low]
