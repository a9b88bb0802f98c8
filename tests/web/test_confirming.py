"""A command that asks before it loses something."""

import pytest

from campaign.core.commands import CommandForm
from campaign.core.games import installed_games
from rules.notes import Result, note
from tests.web.pages import form_with


class Spill(CommandForm):
    def apply(self, play):
        play.confirm(f"This loses {play.state.travellers[0].hp} <water>.")
        return Result.of(play.state, note("log.corrected", text="spilt"))


@pytest.fixture(autouse=True)
def _spilling(monkeypatch):
    monkeypatch.setitem(installed_games()["ryuutama"].commands, "spill", Spill)


def spills(cast):
    return cast.campaign.events.filter(command="spill").count()


def go_on(person, question):
    action, data = form_with(f"<main>{question.text}</main>", "Go on")
    return person.client.post(action, data)


@pytest.mark.parametrize(("htmx", "status"), [(True, 200), (False, 428)])
def test_nothing_is_written_until_the_answer_which_counts_once(cast, htmx, status):
    question = cast.ana.post("do", "spill", htmx=htmx)

    assert (question.status_code, spills(cast)) == (status, 0)
    assert "This loses 12 &lt;water&gt;." in question.text
    assert [go_on(cast.ana, question).status_code for _ in range(2)] == [303, 303]
    assert spills(cast) == 1


def test_it_asks_again_if_the_loss_has_changed(cast):
    question = cast.ana.send("spill")
    cast.gm.do("sheet.set", character=cast.ana.traveller, figure="hp", value=7)

    again = go_on(cast.ana, question)

    assert "This loses 7" in again.text
    assert spills(cast) == 0
    assert go_on(cast.ana, again).status_code == 303


def test_a_script_confirms_ahead_and_a_command_without_a_request_is_not_asked(cast):
    cast.ana.send("spill", confirmed="yes")
    cast.ana.do("spill")

    assert spills(cast) == 2
