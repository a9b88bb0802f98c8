"""A turn declared ahead, in each game."""

from tests.web.by_post import declare, rolling, waited
from tests.web.deeds import undo
from tests.web.pages import text_of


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


def test_a_turns_summary_says_what_was_ticked(cast):
    cast.fight()

    declare(cast.ben, move="attack", target="A", ticks="mind")

    assert "concentrating" in cast.ben.read("fight")


def test_a_traveller_gets_the_odds_of_an_attack_declared_before_their_turn(cast):
    cast.fight()
    cast.gm.do("fight.reveal", who="A", knowledge="figures")

    assert "%" in cast.ben.read("declare", cast.ben.traveller, move="attack", target="A")


def test_the_table_never_waits_for_a_sleeper(cast):
    cast.gm.do("effect.impose", who=[cast.ana.traveller], effects="sleep (6 hours)")
    cast.gm.do("fight.begin", typed="wolf")
    assert waited(cast) == ["Benito: initiative"]

    cast.ben.do("fight.initiative", who=cast.ben.traveller)
    assert waited(cast) == ["Benito: a turn in round 1"]

    cast.gm.do("effect.impose", who=[cast.ben.traveller, "A"], effects="sleep (3 rounds)")
    assert waited(cast) == ["GM: passing the turn, since nobody can act"]
