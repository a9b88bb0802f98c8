"""All that shared tests know of a game. Each installed game has its `KIT` in `tests/games/<name>/kit.py`."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from importlib import import_module

from django.conf import settings


@dataclass(frozen=True, kw_only=True)
class Kit:
    # The cast. Ana's and Ben's characters are made from `picks`, each with their own changes.
    create: str = "character.create"
    remove: str = "character.remove"
    picks: Callable = lambda cast: {}
    anas_picks: Mapping = field(default_factory=dict)
    bens_picks: Mapping = field(default_factory=dict)

    # Fights. The first two are arguments for `fight.begin`.
    enemies: Callable  # given how many
    varied_enemies: Mapping  # with something in each field of an enemy's form
    listed_enemy: Callable = lambda cast: cast.kit.enemies(1)  # one from the bestiary, for a prepared fight
    roll_initiative: Callable = lambda cast: None
    bestiary: object = None  # the catalogue from which enemies are picked, if there is one

    # Commands and routes.
    players_commands: str  # separated by spaces; every other command is the GM's
    access: Mapping = field(default_factory=dict)  # for the routes that no other game has, as in tests/web/access.py
    called_check: Mapping  # arguments for `check.call`, named "The ford", which both pass if each die shows 9
    valid_arguments: Callable = lambda cast: {}  # by field name, to take a command past its form
    furnish: Callable  # fills the cast's campaign, and returns a value for each parameter of the game's routes
    furnish_sample: Callable = lambda cast: {}  # the same, for the game's campaign in the demo

    # Secrets.
    plant: Callable  # plants the game's own, and returns lists of values for the parameters of its routes
    markers: set  # what follows the marker in each of them
    public_words: Sequence  # planted beside them, for every member to read

    # What its pages say.
    own_words: Sequence  # in no other game's pages
    roll_button: str  # rolls a check for Ana from a scene
    book_line: str  # introduces Ana's character in the book
    keyed_moves: Sequence  # in the demo: the controls that the GM presses for each move, then what is announced

    # Replies. Each of these fills Ana's sheet, and returns edits of it that can be sent again in the same order.
    heavy_sheets: Mapping[str, Callable]

    # Random play.
    random_player: type  # made from a cast and a seed; has `random` and `next_command(state)`
    mishaps: Callable = lambda table, character, secrecy, chance: ()  # commands that it seldom or never sends
    untidy_fields: str  # separated by spaces; random play must put each of these fields of the state to use

    def fight(self, cast, count=1):
        """Begins a fight in which Ana acts first, then Ben, then the enemies."""
        cast.gm.do("fight.begin", **self.enemies(count))
        self.roll_initiative(cast)


@cache
def kits():
    return {name: import_module(f"tests.games.{name}.kit").KIT for name in settings.GAMES}
