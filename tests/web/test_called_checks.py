"""Called checks, free dice, hidden rolls and corrections, in every game."""

import pytest

from campaign.core.log import notes_of
from campaign.table import deadlines
from tests.builders import Always, Faces
from tests.web.by_post import hours_pass, played, rolling, waited
from tests.web.deeds import undo
from tests.web.pages import errors, text_of


@pytest.fixture
def table(any_cast):
    people = any_cast
    people.call = lambda **more: people.gm.tap("Call for it", "table", **people.kit.called_check | more)
    people.ids = [people.ana.character, people.ben.character]
    with rolling(Always(9)):
        yield people


def panel(person):
    return text_of(person.read("table").partition('class="panel step call"')[2].partition("</section>")[0])


def test_each_gets_a_button_and_the_answers_collect_in_one_place(table):
    table.call()
    assert [wait.partition(" (")[0] for wait in waited(table)] == ["Anabel: The ford", "Benito: The ford"]
    assert ("Roll for Anabel" in panel(table.ana), "Roll for Benito" in panel(table.ana)) == (True, False)

    table.ana.tap("Roll for Anabel", "table")
    table.gm.tap("Roll for Benito", "table")

    assert (waited(table), "Successes: 2 of 2." in panel(table.reader)) == ([], True)
    table.gm.tap("Close this check", "table")
    assert panel(table.reader) == ""


def test_a_call_is_answered_once_and_only_by_those_called(table):
    table.call(who=table.ids[0])
    call = table.campaign.events.first().uuid

    replies = [
        table.ben.send("check.answer", call=call, character=table.ids[0]),
        table.ben.send("check.answer", call=call, character=table.ids[1]),
        *(table.ana.send("check.answer", call=call, character=table.ids[0]) for _ in range(2)),
    ]

    assert [reply.status_code for reply in replies] == [403, 409, 303, 409]


def test_undo_reopens_an_answer_and_then_takes_back_the_call(table):
    table.call(who=table.ids[0])
    table.ana.tap("Roll for Anabel", "table")

    undo(table)
    assert "Roll for Anabel" in panel(table.ana)
    undo(table)
    assert (panel(table.ana), waited(table)) == ("", [])


@pytest.mark.parametrize(("heard", "seen"), [("private", [True, True]), ("blind", [True, False])])
def test_a_hidden_call_reaches_nobody_else(table, heard, seen):
    before = (table.ben.revision(), text_of(table.ben.read("table")))

    table.call(who=table.ids[0], heard=heard)
    assert (table.ben.revision(), text_of(table.ben.read("table"))) == before
    table.ana.tap("Roll for Anabel", "table")

    assert ['class="die ' in person.read("table") for person in (table.gm, table.ana)] == seen
    assert (table.ben.revision(), text_of(table.ben.read("table"))) == before


def test_a_deadline_answers_for_a_silent_player(table):
    table.gm.post("deadline", hours=2)
    table.call()
    table.ana.tap("Roll for Anabel", "table")

    hours_pass(table, 2)
    deadlines.tick()

    assert (played(table, 1), waited(table)) == ([("ben", "check.answer", "late_default")], [])


def test_an_answer_takes_concentration_and_nothing_that_the_gm_set(cast):
    call = cast.gm.do("check.call", who=[cast.ana.traveller], tap="str+dex", target=9).event

    done = cast.ana.do("check.answer", call=call.uuid, character=cast.ana.traveller, mind=True, target=2, modifier=9)

    roll = notes_of(done.event)[0].roll
    assert (roll.total, roll.target, cast.sheet(cast.ana).mp) == (10, 9, 6)


def test_a_blind_roll_shows_nothing_to_its_roller_not_even_on_the_sheet(cast):
    before = cast.state

    cast.ana.do("check", Faces(1, 1), character=cast.ana.traveller, tap="str+dex", blind=True)

    own, gms, others = (text_of(person.read("log")) for person in (cast.ana, cast.gm, cast.ben))
    assert ("rolls blind" in own, "Fumble" in own, "blind" in others) == (True, False, False)
    assert cast.state.travellers == before.travellers
    assert ("Fumble" in gms, "No sheet changes until the GM releases" in gms) == (True, True)


@pytest.mark.parametrize(
    ("typed", "sides", "total"),
    [
        ("2d6+1", [6, 6], 9),
        ("d100", [100], 4),
        ("D%", [100], 4),
        (" 3d8 + d3 − 2 ", [8, 8, 8, 3], 13),
        ("50d2", [2] * 50, 100),
    ],
)
def test_free_dice(cast, typed, sides, total):
    roll = notes_of(cast.ana.do("dice", dice=typed).event)[0].roll

    assert ([die.sides for die in roll.dice], roll.total) == (sides, total)


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        *((typed, "Write dice such as") for typed in ("5", "")),
        ("2d6+", "Dice such as 2d6, or a number, should go at the ▸: 2d6+▸"),
        ("d6 d6", "This cannot be read from the ▸ on: d6 ▸d6"),
        ("2d6+two", "“two” is not on the sheet"),
        *((typed, "Roll 1 to 50 dice") for typed in ("0d6", "51d6", "26d6+25d6", "d1", "d1001")),
    ],
)
def test_bad_free_dice_get_a_clear_refusal_and_no_event(cast, typed, message):
    before = cast.campaign.events.count()

    assert errors(cast.ana.send("dice", dice=typed))["dice"].startswith(message)
    assert cast.campaign.events.count() == before


def test_a_correction_is_linked_from_the_old_event_and_undoes_nothing(cast):
    old = cast.ana.do("sheet.set", character=cast.ana.traveller, figure="hp", value=3).event
    cast.ben.do("sheet.set", character=cast.ben.traveller, figure="hp", value=4)
    before = cast.state

    cast.gm.tap("Post the correction", "event", old.uuid, text="The trap had missed.")

    correction, page = cast.campaign.events.first(), cast.ben.read("log")
    assert (cast.state, page.count("A correction: The trap had missed.")) == (before, 2)
    assert f'class="correction" href="{cast.ben.url("event", correction.uuid)}"' in page
    assert f'class="correction" href="{cast.ben.url("event", old.uuid)}"' in page
    undo(cast)
    assert cast.ben.read("log").count("A correction:") == 1


def test_a_correction_has_the_readers_of_what_it_corrects(cast):
    old = cast.ana.do("dice", dice="d20", private=True).event

    cast.gm.do("correct", event=old.uuid, text="It was a d12.")

    assert ["It was a d12." in person.read("log") for person in (cast.ana, cast.ben)] == [True, False]
    assert [person.get("event", old.uuid).status_code for person in (cast.ana, cast.ben)] == [200, 404]


def test_the_correction_of_a_blind_roll_does_not_reach_its_roller(cast):
    rolled = cast.ana.do("check", character=cast.ana.traveller, tap="str+dex", blind="on").event

    cast.gm.do("correct", event=rolled.uuid, text="It was 12")

    pages = [person.read("log") + person.read("event", rolled.uuid) for person in (cast.gm, cast.ana)]
    assert ["It was 12" in page for page in pages] == [True, False]
