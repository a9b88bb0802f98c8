"""Seeded games of random legal actions, through the real commands, with the invariants checked after each."""

from collections import Counter

import pytest
from django.db import connection

from campaign.core.dice import ServerDice
from campaign.core.log import notes_of
from rules.ryuutama.tables import Archetype, TravellerClass
from rules.words import Refused
from tests.games.ryuutama.player import RandomPlayer
from tests.play.invariants import Rounds, check_figures, check_ledger
from tests.web.casts import PICKS
from tests.web.deeds import undo

ACTIONS = 400
UNDO_ONE_IN = 6
# What a page offers can still be refused for these, which depend on the target that is tapped.
OFFER_REFUSALS = ("refused.no_gold", "refused.dosed")


@pytest.mark.parametrize("seed", range(3, 6) if connection.vendor == "postgresql" else range(3))
def test_random_play_keeps_the_invariants_and_undo_restores_the_earlier_state(cast, seed):
    game, rounds, played = RandomPlayer(cast, seed), Rounds(), Counter()
    dice = ServerDice(game.random)
    for calling, archetype in zip(game.random.sample(list(TravellerClass), 3), Archetype, strict=True):
        picks = {"traveller_class": calling, "archetype": archetype, "second_weapon": "bow", "trained": "bow"}
        cast.gm.do("traveller.enter", name=calling, level=2, gold=9_000, **PICKS | picks)

    before = cast.state
    while played.total() < ACTIONS:
        name, args = game.next_command(before)
        try:
            event = cast.gm.do(name, dice, **args).event
        except Refused as refusal:
            if name in ("spell.cast", "skill.use", "item.use") and refusal.reason.code not in OFFER_REFUSALS:
                raise
            continue
        after = cast.state
        played[name] += event is not None
        check_figures(after)
        check_ledger(before, after, notes_of(event) if event else ())
        if after != before and game.random.randrange(UNDO_ONE_IN) == 0:
            undo(cast)
            assert cast.state == before
            continue
        rounds.check(name, before, after)
        before = after
        if played.total() % 40 == 0:
            cast.ana.read("table")
            cast.gm.read("sheet", args["character"])

    assert len(+played) >= 25, "the game got stuck in a few commands"
