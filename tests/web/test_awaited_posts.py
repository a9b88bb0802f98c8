"""The GM waits for a post as for a roll, in every game."""

import pytest

from campaign.table import deadlines
from tests.web.by_post import hours_pass, waited
from tests.web.deeds import undo
from tests.web.pages import errors
from tests.web.scenes import open_scene, say, soup, words


@pytest.fixture
def table(any_cast):
    any_cast.scene = open_scene(any_cast.gm)
    return any_cast


def wait_for(table, *people, **more):
    return table.gm.tap("Wait for it", "table", who=[person.character for person in people], **more)


def notices(person):
    return words(soup(person, "table").select(".awaited-post p"))


def test_it_is_due_and_on_home_until_that_player_posts(table):
    wait_for(table, table.ana, table.ben, question="Which way?")
    assert waited(table) == ["Anabel: a post: Which way?", "Benito: a post: Which way?"]
    assert notices(table.ana) == ["The GM is waiting for your post Which way?"]
    assert "Anabel · a post: Which way?" in table.ana.client.get("/").text

    say(table.gm, table.scene, "Well?", voice=table.ana.character)
    say(table.ben, table.scene, "Left")
    assert (waited(table), notices(table.ben)) == (
        ["Anabel: a post: Which way?"],
        ["Waiting for a post from Anabel Which way?"],
    )

    table.ana.send("dice", dice="d6", **{"post-text": "Right"})
    assert (waited(table), notices(table.gm)) == ([], [])


def test_a_whisper_answers_only_a_secret_wait_and_nobody_else_learns_of_either(table):
    wait_for(table, table.ana)
    before = table.ben.revision
    wait_for(table, table.ana, question="Do you tell them?", private="on")
    assert "Do you tell" not in table.ben.read("table")

    say(table.ana, table.scene, "No", to=["gm"])
    assert (waited(table), table.ben.revision) == (["Anabel: a post"], before)


def test_the_deadline_lets_it_lapse_and_writes_nothing_for_them(table):
    table.gm.post("deadline", hours=24)
    wait_for(table, table.ana, table.ben)
    say(table.ben, table.scene, "Here")
    hours_pass(table, 25)

    assert deadlines.apply_deadline(table.campaign)
    table.campaign.refresh_from_db()
    assert (waited(table), table.campaign.deadline_at, table.scene.posts.count()) == ([], None, 1)
    assert "The deadline has passed with no post from Anabel." in table.ben.read("table")


def test_the_gm_can_stop_waiting_or_undo_it(table):
    wait_for(table, table.ana)
    table.gm.tap("Stop waiting", "table")
    assert waited(table) == []

    wait_for(table, table.ana)
    undo(table)
    assert (waited(table), notices(table.ana)) == ([], [])


def test_only_a_gm_waits_for_a_post_and_no_roll_answers_it(table):
    assert table.ana.send("post.call", who=table.ben.character).status_code == 403
    assert errors(table.gm.send("post.call")) == {"who": "Tick at least one."}

    wait_for(table, table.ana)
    call = table.campaign.events.first().uuid
    assert table.ana.send("check.answer", call=call, character=table.ana.character).status_code == 409


def test_a_question_is_in_plain_sight_so_it_takes_no_spoiler(cast):
    refused = cast.gm.send("post.call", who=cast.ana.character, question="Do you tell ||the ferryman||?")

    assert errors(refused) == {"question": "This is always in plain sight: it cannot hold a spoiler."}
