"""A seeded Dodecaedro game of random legal actions, with the invariants checked after each."""

import pytest
from django.db import connection

from campaign.core.dice import ServerDice
from campaign.core.log import notes_of
from campaign.core.wording import wordings
from rules.dodecaedro import fight, meters
from rules.meters import MAX_VALUE, MeterKind
from tests.games.dodecaedro.player import RandomPlayer
from tests.web.deeds import undo

ACTIONS = 350
UNDO_ONE_IN = 8


def check_fight(before, after):
    battle = after.battle
    assert sorted(battle.order) == sorted({*(one.id for one in after.party), *(unit.turn for unit in after.units)})
    assert len(set(battle.acted)) == len(battle.acted), "acted twice"
    assert fight.actor(after) or all(fight.is_out(after, who) for who in battle.order), "it is nobody's turn"
    for who in (*(one.id for one in after.party), *(who for group in battle.groups for who in group.members)):
        assert all(0 <= value <= MAX_VALUE for value in meters.stored(after, who)[0].values())
    if before.fighting and battle.round != before.battle.round:
        owed = {who for who in battle.order if who not in before.battle.acted and not fight.is_out(after, who)}
        assert owed <= {fight.actor(before)}, "skipped"


def check_no_value_is_lost(before, after, key):
    """Only a track that becomes a pool, or the reverse, changes values: its own, which then show the same harm."""
    old, new = before.meters.get(key), after.meters.get(key)
    if not (old and new and {old.kind, new.kind} == {MeterKind.TRACK, MeterKind.POOL}):
        assert (after.characters, after.groups) == (before.characters, before.groups), "a value was lost"
        return
    for who in (*(one.id for one in before.characters), *(who for unit in before.units for who in unit.members)):
        was, now = ({**meters.stored(table, who)[0], key: None} for table in (before, after))
        assert was == now, "another meter's value was lost"
        sides = [meters.gauge(before, who, old), meters.gauge(after, who, new)]
        pool, track = sides if old.kind is MeterKind.POOL else reversed(sides)
        if pool.maximum is not None:
            harm = pool.maximum - pool.value
            assert min(harm, track.highest) == min(track.value, pool.maximum), "the harm changed"


@pytest.mark.parametrize("seed", [2 if connection.vendor == "postgresql" else 1])
def test_random_play_keeps_the_invariants_and_undo_restores_the_earlier_state(company, seed):
    game, seen = RandomPlayer(company, seed), set()
    company.gm.do("character.create", name="Cora")

    for _ in range(ACTIONS):
        before = company.state
        name, args = game.next_command(before)
        event = company.gm.do(name, ServerDice(game.random), **args).event
        after = company.state

        seen.update(note.text.code for note in (notes_of(event) if event else ()) if wordings(note.text))
        if after.fighting:
            check_fight(before, after)
        if name.startswith("meter.") and name != "meter.change":
            check_no_value_is_lost(before, after, args["meter"])
        if after != before and game.random.randrange(UNDO_ONE_IN) == 0:
            undo(company)
            assert company.state == before

    assert {"fight.began", "fight.enemies_joined", "fight.out", "fight.back", "turn.done", "turn.reordered"} <= seen
    assert {"meter.added", "meter.removed", "fight.counter_renamed", "weapon.saved"} <= seen
