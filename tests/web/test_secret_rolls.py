"""A secret roll changes nothing that others see until the GM releases it, and its costs are paid exactly once."""

import re

import pytest

from campaign.core import store
from campaign.core.visibility import Viewer
from campaign.table.odds import odds_of
from rules.frozen import replace
from rules.ryuutama import lasting
from rules.words import Refused
from tests.builders import Always
from tests.rules.test_held_checks import SONG
from tests.web.archiving import exported, imported
from tests.web.deeds import undo
from tests.web.pages import text_of

FUMBLE = Always(1)


def roll(person, dice=FUMBLE, **options):
    return person.do("check", dice, character=person.traveller, tap="str+dex", **options)


def answer(cast, heard):
    call = cast.gm.do("check.call", who=[cast.ana.traveller], tap="str+dex", heard=heard).event
    return lambda: cast.ana.do("check.answer", FUMBLE, call=call.uuid, character=cast.ana.traveller)


def release(cast, index=0):
    return cast.gm.do("roll.release", roll=cast.state.held_rolls[index].id)


def points(cast):
    return [traveller.fumble_points for traveller in cast.state.travellers]


def as_seen_by(cast, person):
    pages = [person.read("table"), person.read("sheet", cast.ana.traveller), person.read("log")]
    return person.revision(), [re.sub(r"\s+", " ", text_of(page)) for page in pages]


@pytest.mark.parametrize("way", ["private", "blind", "called private", "called blind"])
def test_a_hidden_fumble_shows_nowhere_until_it_is_released(cast, way):
    called, _, heard = way.rpartition(" ")
    fumble = answer(cast, heard) if called else lambda: roll(cast.ana, **{heard: True})
    before = as_seen_by(cast, cast.ben)

    fumble()

    assert (as_seen_by(cast, cast.ben), points(cast)) == (before, [0, 0])
    assert "Release its effects" not in cast.ana.read("table")
    assert ("fumble point." in cast.ana.read("log")) == (heard == "private")

    cast.gm.tap("Release its effects", "table")

    assert (points(cast), cast.state.held_rolls) == ([1, 1], ())
    log = cast.ben.read("log")
    assert "Every traveller gains a fumble point." in log
    assert "STR+DEX" not in log


def test_another_players_odds_do_not_show_that_a_bonus_was_spent(cast):
    sung = lasting.add(cast.state, cast.ana.traveller, "song", SONG).state
    store.write(cast.campaign, store.diff(cast.campaign, cast.state, sung))

    def chances():
        pairs = ((cast.ana, cast.ben), (cast.ben, cast.ana))
        asked = (
            (one, {"character": one.traveller, "tap": "str+dex", "opponent": other.traveller}) for one, other in pairs
        )
        return [odds_of(Viewer(one.member), cast.state, "check", args).success for one, args in asked]

    own, others = chances()
    roll(cast.ana, Always(4), private=True)

    assert (chances()[0] < own, chances()[1]) == (True, others)


def test_a_roll_with_no_effects_waits_for_nothing(cast):
    roll(cast.ana, Always(4), private=True)

    assert cast.state.held_rolls == ()


def test_it_is_released_once_by_a_gm_onto_the_sheets_as_they_are_and_undo_holds_it_again(cast):
    roll(cast.ana, private=True)
    held = cast.state.held_rolls[0].id
    cast.gm.do("sheet.set", character=cast.ben.traveller, figure="fumble_points", value=4)

    assert cast.ana.send("roll.release", roll=held).status_code == 403
    assert [cast.gm.send("roll.release", roll=held).status_code for _ in range(2)] == [303, 409]
    assert points(cast) == [1, 5]

    undo(cast)
    assert (points(cast), len(cast.state.held_rolls)) == ([0, 4], 1)


def test_dismissing_or_undoing_it_stirs_nobody_else(cast):
    before = cast.state, cast.ben.revision()

    roll(cast.ana, private=True, mind=True)
    undo(cast)
    roll(cast.ana, private=True, mind=True)
    cast.gm.tap("Dismiss them", "table")

    assert (cast.state, cast.ben.revision()) == before


def test_a_fumble_point_is_not_spent_twice(cast):
    roll(cast.ben)
    roll(cast.ana, Always(4), private=True, fumble_point=True)

    for private in (True, False):
        with pytest.raises(Refused, match="no_fumble_points"):
            roll(cast.ana, Always(4), private=private, fumble_point=True)
    assert points(cast) == [1, 1]
    release(cast)
    assert points(cast) == [0, 1]


@pytest.mark.parametrize("private", [True, False])
def test_concentrating_twice_leaves_a_quarter(cast, private):
    roll(cast.ana, Always(4), private=True, mind=True)
    assert cast.sheet(cast.ana).mp == 12
    roll(cast.ana, Always(4), private=private, mind=True)
    assert cast.sheet(cast.ana).mp == (12 if private else 6)

    while cast.state.held_rolls:
        release(cast, -1)

    assert cast.sheet(cast.ana).mp == 3


def test_a_tool_wears_on_release_and_a_deleted_traveller_is_passed_over(cast):
    tool = next(item for item in cast.sheet(cast.ana).items if item.wears_out)
    roll(cast.ana, private=True, tool=tool.id)
    roll(cast.ben, private=True, mind=True)
    assert cast.sheet(cast.ana).item(tool.id) == tool
    cast.gm.do("traveller.remove", character=cast.ben.traveller)

    release(cast)
    release(cast)

    assert (cast.sheet(cast.ana).item(tool.id), points(cast)) == (replace(tool, durability=tool.durability - 1), [2])


def test_it_survives_an_archive(cast):
    roll(cast.ana, private=True, mind=True)

    copy = imported(exported(cast.campaign), cast.outsider.user)

    assert store.load(copy).held_rolls == cast.state.held_rolls != ()


def test_only_so_many_wait(cast, monkeypatch):
    monkeypatch.setattr("campaign.core.commands.MAX_HELD", 1)
    roll(cast.ana, private=True)

    with pytest.raises(Refused, match="too_many_held"):
        roll(cast.ana, Always(4), blind=True)


@pytest.mark.parametrize("tick", ["private", "blind"])
def test_the_tick_stays_without_javascript_until_it_is_unticked(cast, tick):
    def ticked():
        return set(re.findall(r'name="(private|blind)" checked', cast.ana.read("table")))

    cast.ana.send("dice", htmx=False, dice="d6", offers_secrecy=1, **{tick: "on"})
    cast.ana.send("sheet.set", character=cast.ana.traveller, figure="hp", value=3)
    assert ticked() == {tick}

    cast.ana.send("dice", htmx=False, dice="d6", offers_secrecy=1)
    assert ticked() == set()
