from campaign.characters.homebrew.creation import Create
from campaign.core import store
from campaign.core.runner import announce
from campaign.core.visibility import Viewer
from rules.frozen import replace
from tests.web.casts import seat


def define(cast, definition=None, **changes):
    """Puts a game in place, or changes the one that is."""
    before = cast.state
    after = replace(before, definition=replace(definition or before.definition, **changes))
    announce(Viewer(cast.gm.member), (), changes=store.diff(cast.campaign, before, after))


def company_of(definition):
    """A cast that plays this game, whose characters are made with the form as it opens."""
    cast = seat("homebrew")
    define(cast, definition)
    for person, name in ((cast.ana, "Anabel"), (cast.ben, "Benito")):
        person.character = person.do("character.create", **Create(campaign=cast.campaign).initial, name=name).new_id
    return cast


def values(**typed):
    """As the forms of creation and correction name them."""
    return {f"v-{key.replace('_max', '.max')}": value for key, value in typed.items()}


def figure(cast, who, key):
    return cast.state.figures(getattr(who, "character", who)).value(key)
