"""Turns that are declared ahead."""

from bs4 import BeautifulSoup

from campaign.catalogues.persona.catalogues import SKILLS
from tests.builders import Always
from tests.web.by_post import declare, played, waited
from tests.web.diary import shown
from tests.web.pages import text_of
from tests.web.scenes import open_scene, soup, words
from tests.web.test_deadlines import leave_for_a_day, missed


def fire(heroes, person, target, **more):
    move = f"skill.use:{heroes.listed(SKILLS, 'Match flare')}"
    return declare(person, dice=Always(1), move=move, target=target, fallback="*", **more)


def test_declared_turns_in_persona_go_on_to_the_all_out_attack(heroes):
    heroes.gm.do("fight.begin", typed="2 late homework")

    fire(heroes, heroes.ben, "B")
    fire(heroes, heroes.ana, "A")

    assert [command for _name, command, _how in played(heroes, 3)] == ["skill.use", "skill.use", "fight.all_out"]


def test_if_nobody_wants_the_all_out_attack_the_enemies_get_up(heroes):
    heroes.gm.do("fight.begin", typed="2 late homework")

    fire(heroes, heroes.ben, "B", ticks="no_all_out")
    fire(heroes, heroes.ana, "A", ticks="no_all_out")

    assert (played(heroes, 1)[0][1], waited(heroes)) == ("fight.waive", ["Anabel: a turn in round 2"])


def test_a_skill_that_can_no_longer_be_paid_waits_and_says_why(heroes):
    heroes.gm.do("fight.begin", typed="2 late homework")
    fire(heroes, heroes.ben, "B")
    heroes.gm.do("sheet.set", character=heroes.ben.character, figure="sp", value=0)

    declare(heroes.ana, move="pass")

    assert "Benito does not have the SP for that." in heroes.ben.read("table")


def test_the_page_says_when_a_declared_turn_would_run_at_once(heroes):
    heroes.gm.do("fight.begin", typed="late homework")

    assert ["runs at once" in one.read("declare", one.character) for one in (heroes.ana, heroes.ben)] == [True, False]


def test_a_move_has_its_odds_ahead_of_its_turn_and_only_for_who_may_know_them(heroes):
    heroes.gm.do("fight.begin", typed="late homework")
    asked = {"move": "fight.attack:", "target": "A"}

    gms, own = (text_of(one.read("declare", heroes.ben.character, **asked)) for one in (heroes.gm, heroes.ben))

    assert ("Chance of success: 93%" in gms, "Chance of success" in own) == (True, False)
    assert heroes.gm.read("declare", heroes.ben.character, move="nonsense") == ""


def test_the_panel_repeats_nothing_of_the_turn_above_it_and_says_it_all_in_a_scene(heroes):
    scene = open_scene(heroes.gm)
    heroes.gm.do("fight.begin", typed="late homework")

    def unfolded(person, *page):
        return shown(person, "#orders-panel > a, #orders-panel > .waits li > span", *page)

    assert [unfolded(one, "table") for one in (heroes.ana, heroes.ben)] == [[], ["Benito · Declare the next turn"]]
    assert unfolded(heroes.ana, "thread", scene.uuid) == ["Anabel · Your turn", "Anabel · a turn in round 1"]


def test_whoever_comes_back_to_a_fight_is_told_who_did_what_without_the_sums(heroes):
    heroes.gm.do("fight.begin", typed="2 late homework")
    leave_for_a_day(heroes, heroes.reader)
    heroes.ana.do("fight.attack", Always(1), character=heroes.ana.character, target="A")
    heroes.ben.do("fight.pass", character=heroes.ben.character)

    told = missed(heroes.reader)

    assert (told.startswith("Anabel attacks Late homework A"), "Benito lets the turn pass." in told) == (True, True)
    assert "to hit" not in told


def test_a_round_of_declared_turns_folds_around_the_action_that_set_it_off_and_an_improvised_move(heroes):
    heroes.gm.do("fight.begin", typed="4 late homework")
    declare(heroes.ben, move="other", text="I hand it in")
    for letter in "ABCD":
        heroes.gm.post("declare", letter, move="pass")
    heroes.gm.post("table_post", text="They rustle.")

    heroes.ana.do("fight.attack", Always(1), character=heroes.ana.character, target="A")

    page = soup(heroes.reader, "table")
    in_view = " ".join(words(page.select("#timeline > .event")))
    assert ("Anabel attacks" in in_view, "I hand it in" in in_view) == (True, True)
    assert (
        words(page.select(".run summary"))[-1]
        == "Late homework A lets the turn pass. Late homework B lets the turn pass."
    )


def test_the_attribute_rolls_of_several_characters_are_folded_under_their_names(heroes):
    assert soup(heroes.ana, "table").select("#rolls") == []

    heroes.campaign.memberships.exclude(pk=heroes.gm.member.pk).delete()

    assert words(soup(heroes.gm, "table").select("#rolls > .folds > details > summary")) == ["Anabel", "Benito"]


def test_a_reply_marks_the_players_own_result_only_when_declared_moves_follow_it(heroes):
    heroes.gm.do("fight.begin", typed="2 late homework")
    fire(heroes, heroes.ben, "B")

    def own_result(command, **fields):
        reply = heroes.ana.send(command, next=heroes.campaign.get_absolute_url(), **fields)
        return [line.text for line in BeautifulSoup(reply.text, "html.parser").select("#own-event .line > p")]

    assert own_result("dice", dice="d6") == []
    [passed] = own_result("fight.pass", character=heroes.ana.character)
    assert ("Anabel" in passed, played(heroes, 1)[0][2]) == (True, "declared")
