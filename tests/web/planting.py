from tests.web import adventuring
from tests.web.walking import plant_what_every_game_has


def plant(cast):
    """Puts a marker in every secret field. Returns the cast, whose `values` are for each kind of route parameter."""
    cast.values = plant_what_every_game_has(cast, cast.ana.character)
    cast.values |= adventuring.plant(cast)
    cast.values |= cast.kit.plant(cast)
    return cast
