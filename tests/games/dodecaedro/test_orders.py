"""Turns that are declared ahead, and what waits for a player."""

from campaign.core.visibility import Viewer
from campaign.games.dodecaedro.pacing import moves
from campaign.play_by_post.orders.moves import take_turn
from campaign.play_by_post.orders.running import Plan
from tests.builders import Faces
from tests.web.by_post import declare, played, waited
from tests.web.deeds import undo
from tests.web.test_deadlines import leave_for_a_day, missed


def test_a_declared_check_in_the_dodecaedro_ends_the_turn_and_is_undone_with_it(company):
    company.gm.do("fight.begin", name="Guards", count=2, skills="Parry 4", secret=True)
    before = company.state

    declare(company.ana, move="check:Attack", target="A:Parry")
    assert played(company, 2) == [("ana", "check", "declared"), ("ana", "fight.end_turn", "declared")]

    undo(company)
    assert (company.state, company.campaign.events.filter(undone=True).count()) == (before, 2)


def test_with_every_enemy_out_standing_orders_stop(company):
    company.gm.do("fight.begin", name="Guard", count=1)
    for person in (company.ana, company.ben):
        declare(person, move="pass", repeat="always")

    company.gm.do("fight.mark", who=["A1"], status="out")

    assert (company.state.battle.round, waited(company)) == (2, ["GM: the end of the fight"])


def test_the_fallback_opposes_the_same_skill(company):
    company.gm.do("fight.begin", name="Guards", count=2, skills="Attack 9, Parry 4")

    plan = Plan(Viewer(company.ben.member), {"move": "check:Parry", "target": "B:Parry", "fallback": "*"})

    assert take_turn(moves, company.state, company.ben.character, plan).commands[0][1]["against"] == "A:Parry"


def test_a_declared_check_has_odds_and_can_single_out_one_of_a_group(company):
    company.gm.do("fight.begin", name="Guards", count=3, skills="Attack 2, Parry 4")
    ana = company.ana

    assert "67%" in ana.read("declare", ana.character, move="check:Attack", target="12")
    ana.tap("Declare", "declare", ana.character, target="A2:Parry")
    assert "the better of Guards 2." in ana.read("table")


def test_with_no_turn_of_the_story_the_latest_results_are_told(company):
    leave_for_a_day(company, company.ben)

    company.ana.do("check", Faces(7), roller=f"{company.ana.character}:Climb", against=15)

    assert missed(company.ben) == "Anabel · Climb: 17 vs 15, success."


def test_a_wait_takes_a_new_name_and_keeps_its_clock(company):
    company.gm.do("fight.begin", name="Guard", count=1)
    since = company.campaign.waits.get().since

    company.ana.do("sheet.write", character=company.ana.character, part="name", text="Nabel")

    assert (waited(company), company.campaign.waits.get().since) == (["Nabel: a turn in round 1"], since)
