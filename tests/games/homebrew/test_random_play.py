"""A seeded game of random legal actions on each starting point, with the invariants checked after each."""

import pytest
from django.db import connection

from campaign.core.dice import ServerDice
from campaign.core.log import notes_of
from campaign.core.wording import wordings
from campaign.games.homebrew.starters import STARTERS
from rules.homebrew import turns
from rules.homebrew.definition import TurnOrder
from rules.homebrew.state import PARTY
from tests.games.homebrew.deeds import company_of
from tests.games.homebrew.player import RandomPlayer
from tests.web.deeds import undo

ACTIONS = 130
UNDO_ONE_IN = 8


def check_sheets(table):
    for who in (PARTY, *(one.id for one in (*table.characters, *table.foes))):
        figures = table.figures(who)
        assert all(
            figures.gauge(one.key).value >= figures.gauge(one.key).minimum for one in figures.fields if one.is_meter
        )
        assert len({item.key for item in figures.sheet.items if item.count > 0}) == len(figures.sheet.items)


def check_fight(before, after):
    battle, due = after.battle, turns.due(after)
    assert sorted(battle.order) == sorted(one.id for one in (*after.party, *battle.foes))
    assert len(set(battle.acted)) == len(battle.acted), "acted twice"
    assert set(battle.out) == {who for who in battle.order if who in battle.marked or after.figures(who).is_out}
    assert due or set(battle.order) == set(battle.out), "it is nobody's turn"
    if after.definition.turns.order is not TurnOrder.FREE:
        assert len({bool(after.foe(who)) for who in due}) <= 1, "both sides at once"
    if before.fighting and battle.round != before.battle.round:
        assert len((set(turns.TURNS.waiting(before)) & set(battle.order)) - set(battle.out)) <= 1, "skipped"


@pytest.mark.parametrize("starter", STARTERS)
def test_random_play_keeps_the_invariants_and_undo_restores_the_earlier_state(db, starter):
    cast = company_of(STARTERS[starter]())
    game, seen = RandomPlayer(cast, 2 if connection.vendor == "postgresql" else 1), set()

    after = cast.state
    for _ in range(ACTIONS):
        before = after
        name, args = game.next_command(before)
        event = cast.gm.do(name, ServerDice(game.random), **args).event
        after = cast.state

        seen.update(note.text.code for note in (notes_of(event) if event else ()) if wordings(note.text))
        check_sheets(after)
        if after.fighting:
            check_fight(before, after)
        if after != before and game.random.randrange(UNDO_ONE_IN) == 0:
            undo(cast)
            after = cast.state
            assert after == before

    assert {"fight.began", "turn.lands", "turn.done", "homebrew.rolls", "sheet.edited", "item.added"} <= seen
