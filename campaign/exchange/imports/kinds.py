"""What each game can import, besides a diary. No two games give one name to their kinds."""

from campaign.core.games import installed_games

KINDS = {kind.name: kind for game in installed_games().values() for kind in game.imports}
