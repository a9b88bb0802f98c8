"""A turn declared ahead, in each game."""

from campaign.catalogues.persona.catalogues import SKILLS
from campaign.core.visibility import Viewer
from campaign.games.dodecaedro.pacing import moves
from campaign.play_by_post.orders.moves import take_turn
from campaign.play_by_post.orders.running import Plan
from tests.builders import Always
from tests.web.by_post import declare, played, rolling, waited
from tests.web.deeds import undo
from tests.web.diary import shown
from tests.web.pages import text_of
from tests.web.scenes import open_scene


def targets(cast, command="fight.act"):
    return [(e.actor_name, e.args["target"]) for e in cast.campaign.events.filter(command=command).reverse()]


def test_one_declaration_rolls_initiative_and_takes_the_turn_and_the_enemies_wait_for_the_gm(cast):
    cast.gm.do("fight.begin", typed="2 wolf")

    with rolling():
        cast.ben.tap("Declare", "declare", cast.ben.traveller, target="B")
        assert waited(cast) == ["Anabel: initiative"]
        cast.ana.tap("Declare", "declare", cast.ana.traveller)

    assert (targets(cast), waited(cast)) == ([("ana", "A"), ("ben", "B")], ["GM: the enemies' turn"])


def test_a_fallen_target_gives_way_to_the_fallback(cast):
    cast.fight("3 wolf")
    declare(cast.ben, move="attack", target="A", fallback="C")
    cast.gm.do("fight.set", who="A", figure="hp", value=0)

    declare(cast.ana, move="attack", target="B")

    assert targets(cast) == [("ana", "B"), ("ben", "C")]


def test_with_no_fallback_the_turn_waits_and_says_why(cast):
    cast.fight()
    declare(cast.ben, move="attack", target="A", fallback="-")
    cast.gm.do("fight.set", who="A", figure="hp", value=0)

    declare(cast.ana, move="defend")

    assert waited(cast) == ["Benito: a turn in round 1"]
    assert "Its target has fallen or is out of reach." in cast.ben.read("fight")


def test_a_double_tap_does_not_declare_the_next_turn_too(cast):
    cast.fight()

    for _ in range(2):
        declare(cast.ana, move="pass", key="same")

    assert "Declare the next turn" in cast.ana.read("fight")


def test_standing_orders_last_the_fight_and_each_round_waits_for_the_gm(cast):
    cast.fight("wolf")
    for person in (cast.ana, cast.ben):
        declare(person, move="pass", repeat="always")

    declare(cast.gm, "A", move="pass", repeat="always")
    assert (cast.state.battle.round, waited(cast)) == (2, ["GM: the enemies' turn"])

    cast.gm.do("fight.end", ending="parley")
    cast.gm.do("fight.begin", typed="wolf")
    assert waited(cast) == ["Anabel: initiative", "Benito: initiative"]


def test_an_enemys_orders_reach_no_player(cast):
    cast.fight()
    before = (cast.ana.revision(), text_of(cast.ana.read("fight")))

    declare(cast.gm, "A", move="attack", target=cast.ben.traveller)

    assert (cast.ana.revision(), text_of(cast.ana.read("fight"))) == before
    assert declare(cast.ana, "A", move="pass").status_code == 403


def test_an_undone_turn_is_not_taken_again_until_it_is_resumed(cast):
    cast.fight()
    declare(cast.ana, move="attack", target="A")

    undo(cast)
    cast.gm.do("fight.set", who="B", figure="hp", value=5)
    assert waited(cast) == ["Anabel: a turn in round 1"]

    cast.ana.tap("Resume", "fight")
    assert waited(cast) == ["Benito: a turn in round 1"]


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
    heroes.gm.do("sheet.set", character=heroes.ben.hero, figure="sp", value=0)

    declare(heroes.ana, move="pass")

    assert "Benito does not have the SP for that." in heroes.ben.read("table")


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

    assert take_turn(moves, company.state, company.ben.hero, plan).commands[0][1]["against"] == "A:Parry"


def test_a_turns_summary_says_what_was_ticked(cast):
    cast.fight()

    declare(cast.ben, move="attack", target="A", ticks="mind")

    assert "concentrating" in cast.ben.read("fight")


def test_the_page_says_when_a_declared_turn_would_run_at_once(heroes):
    heroes.gm.do("fight.begin", typed="late homework")

    assert ["runs at once" in one.read("declare", one.hero) for one in (heroes.ana, heroes.ben)] == [True, False]


def test_a_move_has_its_odds_ahead_of_its_turn_and_only_for_who_may_know_them(heroes):
    heroes.gm.do("fight.begin", typed="late homework")
    asked = {"move": "fight.attack:", "target": "A"}

    gms, own = (text_of(one.read("declare", heroes.ben.hero, **asked)) for one in (heroes.gm, heroes.ben))

    assert ("Chance of success: 93%" in gms, "Chance of success" in own) == (True, False)
    assert heroes.gm.read("declare", heroes.ben.hero, move="nonsense") == ""


def test_a_declared_check_has_odds_and_can_single_out_one_of_a_group(company):
    company.gm.do("fight.begin", name="Guards", count=3, skills="Attack 2, Parry 4")
    ana = company.ana

    assert "67%" in ana.read("declare", ana.hero, move="check:Attack", target="12")
    ana.tap("Declare", "declare", ana.hero, target="A2:Parry")
    assert "the better of Guards 2." in ana.read("table")


def test_a_traveller_gets_the_odds_of_an_attack_declared_before_their_turn(cast):
    cast.fight()
    cast.gm.do("fight.reveal", who="A", knowledge="figures")

    assert "%" in cast.ben.read("declare", cast.ben.traveller, move="attack", target="A")


def test_the_panel_repeats_nothing_of_the_turn_above_it_and_says_it_all_in_a_scene(heroes):
    scene = open_scene(heroes.gm)
    heroes.gm.do("fight.begin", typed="late homework")

    def unfolded(person, *page):
        return shown(person, "#pace > a, #pace > .waits li > span", *page)

    assert [unfolded(one, "table") for one in (heroes.ana, heroes.ben)] == [[], ["Benito · Declare the next turn"]]
    assert unfolded(heroes.ana, "thread", scene.uuid) == ["Anabel · Your turn", "Anabel · a turn in round 1"]
