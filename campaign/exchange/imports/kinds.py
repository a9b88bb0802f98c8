"""Everything that can be imported, whatever the game. No two games give one name to their kinds."""

from campaign.core.games import installed_games
from campaign.exchange.imports import diary

KINDS = {kind.name: kind for game in installed_games().values() for kind in game.imports} | {"diary": diary.KIND}
