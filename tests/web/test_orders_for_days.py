"""A whole day declared ahead. Ana is the guide, and Ben the quartermaster."""

import pytest

from tests.builders import Always
from tests.web.by_post import declare, played, rolling, waited
from tests.web.casts import PICKS
from tests.web.deeds import undo
from tests.web.pages import errors, text_of


def next_day(cast, **options):
    with rolling():
        return cast.gm.do("day.begin", **{"kind": "travel", "weather": "clear"} | options)


def test_each_player_declares_once_and_the_day_runs_to_the_night(cast):
    cast.set_out()
    assert waited(cast) == ["Anabel: day 1, health", "Benito: day 1, health"]

    declare(cast.ana)
    assert waited(cast) == ["Benito: day 1, health"]
    declare(cast.ben, camps="on")

    assert (cast.state.today.step, waited(cast)) == ("night", ["GM: the dawn of day 2"])
    assert [(name, command) for name, command, _how in played(cast, 7)] == [
        *[("ana", "day.roll"), ("ben", "day.roll")] * 2,
        *[("ana", "day.roll"), ("ben", "day.supper"), ("ben", "day.roll")],
    ]
    assert "declared ahead" in cast.reader.read("table")


def test_a_plan_is_for_one_day_and_standing_orders_for_every_day_that_the_gm_opens(cast):
    cast.set_out()
    declare(cast.ana)
    declare(cast.ben, repeat="always")
    next_day(cast)
    assert waited(cast) == ["Anabel: day 2, health"]

    declare(cast.ana, repeat="always")
    assert (cast.state.today.number, cast.state.today.step) == (2, "night")
    next_day(cast)

    assert (cast.state.today.number, cast.state.today.step, played(cast, 1)[0][2]) == (3, "night", "standing")


def test_a_plan_made_at_night_is_for_the_next_day(cast):
    cast.set_out()
    cast.gm.do("day.finish")
    declare(cast.ana, scope="2")

    assert declare(cast.ben, scope="1").status_code == 409
    next_day(cast)
    assert waited(cast) == ["Benito: day 2, health"]


@pytest.mark.parametrize(
    ("face", "plan", "field", "value"),
    [
        (5, {"boost": "spi"}, "boost", "spi"),
        (5, {}, "boost", "int"),
        (1, {"condition": "dazed", "boost": "spi"}, "conditions", {"dazed": 4}),
        (1, {}, "conditions", {"tired": 4}),
    ],
)
def test_the_dawns_choice_is_the_declared_one_or_the_default(cast, face, plan, field, value):
    cast.set_out()

    declare(cast.ana, dice=Always(face), **plan)

    assert getattr(cast.sheet(cast.ana), field) == value


def test_concentration_help_and_foraging_reach_their_rolls(cast):
    cast.set_out()
    declare(cast.ana, mind="direction", forage="water")
    declare(cast.ben, helps=cast.ana.traveller)

    log = text_of(cast.reader.read("log"))
    assert (cast.sheet(cast.ana).mp, cast.state.today.foraged) == (6, True)
    assert [log.count("Benito · helping Anabel"), log.count("Anabel · helping")] == [4, 0]


def test_skills_are_used_once_at_their_moment_and_only_if_there_is_call_for_them(cast):
    picks = PICKS | {"name": "Cora", "traveller_class": "healer"}
    healer, hunter = (
        cast.ana.do("traveller.create", **p).new_id for p in (picks, picks | {"traveller_class": "hunter"})
    )
    cast.set_out()
    cast.set_house_rules(heal_needs_herb="")
    cast.gm.do("sheet.set", character=cast.ben.traveller, figure="hp", value=2)
    cast.gm.do("sheet.set", character=cast.ana.traveller, figure="hp", value=11)

    declare(cast.ana, healer, skills=["heal", "first_aid"])
    declare(cast.ana, hunter, skills=["hunt"], camps="on")
    declare(cast.ana)
    declare(cast.ben)

    used = [(event.args["what"], event.args["target"]) for event in cast.campaign.events.filter(command="skill.use")]
    assert (used, cast.state.today.step) == ([("heal", cast.ben.traveller), ("hunt", "")], "night")


def test_whoever_offered_goes_hungry_first(cast):
    cast.set_out()
    for traveller in cast.state.travellers:
        for item in (item for item in traveller.items if item.kind == "ration"):
            cast.gm.do("item.drop", character=traveller.id, item=item.id)
    cast.gm.do("item.add", character=cast.ana.traveller, kind="ration", quantity=1)

    declare(cast.ana)
    declare(cast.ben, hungry=cast.ben.traveller)

    assert [traveller.hungry_days for traveller in cast.state.travellers] == [0, 1]
    assert declare(cast.ana, hungry=cast.ben.traveller).status_code == 422, "only the quartermaster names others"


def test_what_is_no_longer_legal_waits_and_says_why_to_its_player_alone(cast):
    cast.fight()
    declare(cast.ben, move="attack", target="A", fallback="-")
    cast.gm.do("fight.set", who="A", figure="hp", value=0)
    declare(cast.ana, move="defend")

    why = "Its target has fallen"
    assert waited(cast) == ["Benito: a turn in round 1"]
    assert [why in person.read("fight") for person in (cast.ben, cast.gm, cast.ana)] == [True, True, False]

    with rolling():
        cast.gm.do("fight.set", who="A", figure="hp", value=9)
    assert (cast.state.battle.current.id, why in cast.ben.read("fight")) == ("A", False)


def test_supper_and_camp_wait_for_whoever_has_not_had_their_say(cast):
    cast.set_out()
    declare(cast.ben)
    with rolling():
        for _ in range(3):
            cast.ana.do("day.roll", character=cast.ana.traveller)
        assert waited(cast) == ["Anabel: day 1, foraging"]
        cast.ana.do("day.roll", character=cast.ana.traveller)

    assert waited(cast) == ["Anabel: day 1, camp"]


def test_the_free_hours_in_town_wait_for_the_gm(cast):
    next_day(cast, kind="town")
    declare(cast.ana)
    declare(cast.ben)

    assert waited(cast) == ["GM: day 1, the free hours in town"]


def test_the_gm_holds_the_day_after_a_step_and_then_nothing_moves(cast):
    cast.set_out()
    cast.gm.do("day.hold", holds=["health", "direction"])
    declare(cast.ana)
    declare(cast.ben)
    assert (cast.state.today.step, waited(cast)) == ("march", ["GM: narration"])
    assert errors(cast.ana.send("day.roll", character=cast.ana.traveller)) == {
        "__all__": "The GM is holding the day, to narrate."
    }

    with rolling():
        cast.gm.tap("Go on with the day", "table")
        assert (cast.state.today.step, cast.state.today.held) == ("forage", True)
        cast.gm.tap("Go on with the day", "table")
        cast.gm.tap("Begin the day's travel", "table")

    assert (cast.state.today.number, cast.state.today.holds) == (2, ("health", "direction"))


def test_the_rest_of_the_day_goes_through_holds(cast):
    cast.set_out()
    cast.gm.do("day.hold", holds=["march"], now=True)

    cast.gm.do("day.finish")

    assert (cast.state.today.step, cast.state.today.held, cast.state.today.holds) == ("night", False, ("march",))


def test_undo_takes_back_all_that_followed_and_pauses_the_orders(cast):
    cast.set_out()
    declare(cast.ana, repeat="always")
    declare(cast.ben, repeat="always")
    night = cast.state
    next_day(cast)

    undo(cast)
    assert cast.state == night
    next_day(cast, weather="rain")
    assert waited(cast) == ["Anabel: day 2, health", "Benito: day 2, health"]

    with rolling():
        cast.ana.tap("Resume", "table")
        assert waited(cast) == ["Benito: day 2, health"]
        cast.gm.tap("Resume", "table")
    assert cast.state.today.step == "night"


def test_an_undo_within_a_fight_leaves_the_orders_for_the_day_running(cast):
    cast.set_out()
    declare(cast.ana, repeat="always")
    declare(cast.ben, repeat="always")
    cast.fight()
    cast.ana.do("fight.act", action="defend")

    undo(cast)
    cast.gm.do("fight.end", ending="parley")
    next_day(cast)

    assert (cast.state.today.number, cast.state.today.step) == (2, "night")


def test_withdrawn_orders_do_nothing(cast):
    cast.set_out()
    declare(cast.ana, repeat="always")

    cast.ana.tap("Withdraw", "declare", cast.ana.traveller)
    declare(cast.ben)

    assert waited(cast) == ["Anabel: day 1, march"]


def test_others_know_that_a_plan_exists_and_not_what_it_is(cast):
    cast.set_out()
    declare(cast.ana, camps="on")

    assert ["making camp" in person.read("table") for person in (cast.ana, cast.gm, cast.ben)] == [True, True, False]
    assert "Have declared: Anabel" in text_of(cast.ben.read("table"))
    for person in (cast.ben, cast.reader):
        replies = [person.get("declare", cast.ana.traveller), declare(person, cast.ana.traveller)]
        assert [reply.status_code for reply in (*replies, person.post("withdraw", cast.ana.traveller))] == [403] * 3


def test_orders_end_with_the_right_to_give_them(cast):
    cast.set_out()
    declare(cast.ana, repeat="always")
    cast.gm.post("remove_member", cast.ana.member.uuid)

    declare(cast.ben)

    assert (waited(cast), "(1)" in cast.gm.read("table")) == (["Anabel: day 1, march"], True)


@pytest.mark.parametrize("junk", ["", "x", "-1", "\x00", "é" * 700])
def test_junk_in_a_plan_is_never_a_server_error(cast, junk):
    names = "repeat boost condition mind fumble_point helps hungry forage camps move target fallback text ticks kind"
    cast.set_out()
    for _ in range(2):
        for data in (dict.fromkeys(names.split(), junk), {"scope": junk}, {"move": "attack", "target": junk}):
            assert declare(cast.ana, **data).status_code in (200, 409, 422)
            assert cast.ana.post("declare", cast.ana.traveller, **data).status_code in (303, 409, 422)
        assert cast.gm.post("withdraw", junk or "A", kind=junk).status_code == (422 if "\0" in junk else 303)
        if not cast.state.fighting:
            cast.fight()


def test_a_healer_with_no_herb_does_not_hold_up_the_night(cast):
    healer = cast.ana.do("traveller.create", **PICKS | {"name": "Cora", "traveller_class": "healer"}).new_id
    cast.set_out()
    cast.gm.do("sheet.set", character=cast.ben.traveller, figure="hp", value=2)

    declare(cast.ana, healer, skills=["heal"])
    declare(cast.ana)
    declare(cast.ben)

    assert waited(cast) == ["GM: the dawn of day 2"]


def test_withdrawn_orders_can_be_given_again_from_the_same_form(cast):
    cast.set_out()
    declare(cast.ana, key="same")
    cast.ana.post("withdraw", cast.ana.traveller, kind="day")

    declare(cast.ana, key="same")

    assert "Declare day 1" not in cast.ana.read("table")


def test_a_player_resumes_what_the_gm_declared_for_them(cast):
    cast.set_out()
    declare(cast.gm, cast.ana.traveller)
    undo(cast)

    with rolling():
        cast.ana.tap("Resume", "table")

    assert waited(cast) == ["Benito: day 1, health"]


@pytest.mark.parametrize(("hp", "songs"), [(1, 0), (2, 1)])
def test_a_minstrel_does_not_play_until_they_drop(cast, hp, songs):
    who = cast.ana.do("traveller.create", **PICKS | {"name": "Cora", "traveller_class": "minstrel"}).new_id
    cast.set_out()
    cast.gm.do("skill.learn_song", character=who, place="woods")
    cast.gm.do("sheet.set", character=who, figure="hp", value=hp)

    declare(cast.ana, who, music="march")
    declare(cast.ana)
    declare(cast.ben)

    assert cast.campaign.events.filter(command="skill.use").count() == songs
