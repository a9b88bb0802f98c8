"""Whether pieces that are each well formed make a game that can be played."""

import random
from collections.abc import Mapping, Sequence
from typing import Any

from campaign.core.dice import ServerDice
from campaign.core.games import Game
from rules import calendar
from rules.roster import MAX_CHARACTERS
from rules.words import Refused


def playable(game: Game, pieces: Sequence[Any], house_rules: Mapping[str, Any]) -> bool:
    """It makes the calls to the rules that every command makes, and reports whether they all succeed."""
    pacing = game.pacing
    try:
        state = game.assemble(pieces, house_rules)
        if len(game.characters(state)) > MAX_CHARACTERS or not game.is_valid(state):
            return False
        if not calendar.is_valid(state.calendar):
            return False
        game.in_view(state)
        pacing.scope(state)
        pacing.dues(state, {})
        game.settle(state, ServerDice(random.Random(0)))
    except (
        Refused,
        LookupError,
        ValueError,
        TypeError,
        AttributeError,
        ArithmeticError,
        AssertionError,
        StopIteration,
    ):
        return False
    return True
