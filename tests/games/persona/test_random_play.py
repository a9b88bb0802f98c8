"""Seeded Persona fights in which whatever the board offers is tapped, with the invariants checked after each tap."""

from collections import Counter

import pytest
from django.db import connection

from campaign.catalogues.persona.catalogues import ITEMS, SKILLS
from campaign.core.dice import ServerDice
from campaign.core.log import notes_of
from campaign.core.wording import wordings
from tests.games.persona.deeds import hero_picks
from tests.games.persona.player import RandomPlayer
from tests.web.deeds import undo

TAPS = 350
UNDO_ONE_IN = 8


def items_in(table):
    return sum(lot.quantity for lot in table.spoils.lots) + sum(sum(hero.items.values()) for hero in table.characters)


@pytest.mark.parametrize("seed", [2 if connection.vendor == "postgresql" else 1])
def test_whatever_the_board_offers_works_and_keeps_the_invariants(heroes, seed):
    game = RandomPlayer(heroes, seed)
    chance, gm, seen = game.random, heroes.gm, Counter()
    for name in ("Cora", "Dario"):
        picks = hero_picks(heroes, name) | {"skills": list(SKILLS.read(heroes.campaign)), "magic": 16, "strength": 12}
        who = gm.do("character.create", **picks, unbound=True, weakness="strike").new_id
        for item in ITEMS.read(heroes.campaign):
            gm.do("item.add", character=who, item=item, count=3)

    for _ in range(TAPS):
        before = heroes.state
        name, args = game.next_command(before)
        event = gm.do(name, ServerDice(chance), **args).event
        table = heroes.state

        seen.update(note.text.code for note in notes_of(event) if wordings(note.text))
        for one in (*table.characters, *table.fight.foes) if table.fight else ():
            assert (0 <= one.hp <= one.max_hp, 0 <= one.sp <= one.max_sp) == (True, True)
            assert all(one.ailments.values())
        if name.startswith("spoils."):
            assert items_in(table) - items_in(before) == args.get("quantity", 0)
        if table.fighting:
            turns, standing = Counter((*table.battle.acted, *table.battle.queue)), (*table.heroes, *table.foes)
            assert {turns[one.id] for one in standing} == {1}, "everyone has one turn a round"
        if chance.randrange(UNDO_ONE_IN) == 0:
            undo(heroes)
            assert heroes.state == before

    assert {"turn.all_out", "ill.caught", "ill.gone", "blow.weak", "blow.odds", "fall.up", "xp.earned"} <= set(seen)
    assert seen["spoils.taken"]
