"""Whether pieces that are each well formed make a game that can be played."""

import random
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from campaign.core.dice import ServerDice
from campaign.core.games import GAMES
from campaign.table.games import KITS
from rules.dodecaedro import fight as dodecaedro_fight
from rules.dodecaedro import state as dodecaedro
from rules.persona import state as persona
from rules.persona import tables as persona_tables
from rules.roster import MAX_CHARACTERS
from rules.ryuutama import packing
from rules.ryuutama import state as ryuutama
from rules.ryuutama.tables import STEPS, Stat
from rules.words import Refused

SHEETS = {"ryuutama": "traveller", "persona": "hero", "dodecaedro": "adventurer"}


def _ryuutama(table: ryuutama.Table) -> bool:
    return all(
        traveller.classes
        and traveller.archetypes
        and all(traveller.stats.get(stat) in STEPS for stat in Stat)
        and _well_packed({item.id: item.inside for item in traveller.items})
        and len({item.id for item in traveller.items}) == len(traveller.items) <= 2 * packing.MAX_ITEMS
        for traveller in table.travellers
    )


def _well_packed(holders: Mapping[int, int | None]) -> bool:
    """Everything lies in something that exists, and nothing in itself."""
    outer = set(holders)
    for _ in range(2 * packing.MAX_DEPTH):
        outer = {holder for item in outer if (holder := holders[item]) is not None}
    return not outer


def _persona(table: persona.Table) -> bool:
    fighters = (*table.characters, *(table.fight.foes if table.fight else ()))
    return all(fighter.stats.keys() == set(persona_tables.Stat) for fighter in fighters)


def _dodecaedro(table: dodecaedro.Table) -> bool:
    groups = table.fight.groups if table.fight else ()
    return sum(abs(rank.size) for group in groups for rank in group.ranks) <= dodecaedro_fight.MAX_ENEMIES


VALIDATORS: dict[str, Callable[[Any], bool]] = {"ryuutama": _ryuutama, "persona": _persona, "dodecaedro": _dodecaedro}


def playable(game_name: str, pieces: Sequence[Any], house_rules: Mapping[str, Any]) -> bool:
    """It asks the rules what every command asks them."""
    game, pacing = GAMES[game_name], KITS[game_name].pacing
    try:
        state = game.assemble(pieces, house_rules)
        if len(game.characters(state)) > MAX_CHARACTERS or not VALIDATORS[game_name](state):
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
