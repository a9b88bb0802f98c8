"""Sharing out what a victory leaves, in Ryuutama."""

import pytest

from campaign.core.wording import word
from tests.web.deeds import undo


@pytest.fixture
def won(cast):
    cast.fight()
    cast.gm.do("fight.set", who="A", figure="hp", value=0)
    cast.gm.do("fight.end", ending="victory")
    return cast


def held(cast, person, name):
    return sum(item.quantity for item in cast.sheet(person).items if word(item.label) == name)


def test_a_victory_opens_the_spoils_and_only_the_gm_sees_what_the_fallen_yield(won):
    assert "The spoils" in won.ana.read("fight")
    assert "Grey pelt" not in won.ana.read("fight")

    won.gm.tap("Grey pelt", "table")
    won.ana.tap("Take", "table")

    assert (held(won, won.ana, "Grey pelt"), won.state.spoils.lots) == (1, ())
    assert won.gm.send("spoils.add_material", who="A").status_code == 422


def test_two_people_cannot_take_one_thing_and_undo_puts_it_back(won):
    lot = won.gm.do("spoils.add", name="Silver spoon", price=30).new_id
    before = won.state

    first, second = (one.send("spoils.take", character=one.character, lot=lot) for one in (won.ana, won.ben))

    assert (first.status_code < 400, "got there first" in second.text) == (True, True)
    assert [held(won, one, "Silver spoon") for one in (won.ana, won.ben)] == [1, 0]
    undo(won)
    assert won.state == before


def test_gold_is_split_evenly_and_the_odd_coin_goes_to_the_poorer(won):
    won.gm.do("sheet.set", character=won.ana.character, figure="gold", value=50)
    won.gm.do("sheet.set", character=won.ben.character, figure="gold", value=0)
    won.gm.do("spoils.set_gold", value=111)
    assert "All that is left is 111 G" in won.ben.send("spoils.take_gold", character=won.ben.character, amount=112).text
    won.ben.do("spoils.take_gold", character=won.ben.character, amount=10)

    won.ana.tap("Split among 2", "table")

    assert [won.sheet(one).gold for one in (won.ana, won.ben)] == [100, 61]
    assert won.ben.send("spoils.split").status_code == 422


def test_players_neither_adjust_them_nor_take_for_others(won):
    lot = won.gm.do("spoils.add", name="Silver spoon").new_id
    sent = {"name": "x", "value": 9, "lot": lot, "who": "A", "character": won.ben.character, "amount": 1}

    for command in ("add", "add_material", "set", "set_gold", "close", "take", "take_gold"):
        assert won.ana.send(f"spoils.{command}", **sent).status_code == 403


def test_the_gms_edit_does_not_bring_back_what_was_taken_meanwhile(won):
    lot = won.gm.do("spoils.add", name="Silver spoon", quantity=3).new_id
    won.ana.do("spoils.take", character=won.ana.character, lot=lot, quantity=2)

    assert won.gm.send("spoils.set", lot=lot, was=3, value=4).status_code == 409


def test_what_is_left_outlasts_the_dawn_until_the_gm_agrees_to_leave_it(won):
    won.gm.do("spoils.add", name="Silver spoon")
    won.set_out()
    assert "Silver spoon" in won.gm.send("spoils.close").text

    won.gm.do("spoils.close")

    assert 'id="spoils"' not in won.gm.read("table")
