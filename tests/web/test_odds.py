"""The odds on pages: who is told what."""

import json
from fractions import Fraction
from urllib.parse import urlencode

import pytest

from campaign.core.percentages import percent
from tests.games.ryuutama.planting import secret_monster
from tests.web.pages import text_of


def ask(person, command, *forms):
    reply = person.post("odds", questions=json.dumps([[command, *map(urlencode, forms)]]))
    return reply.json()["answers"][0]


def told(person, command, **args):
    return text_of(ask(person, command, args)).strip().removeprefix("Chance of success: ")


@pytest.mark.parametrize(
    ("chance", "shown"),
    [(0, "0%"), ("1/400", "<1%"), ("1/200", "1%"), ("7/12", "58%"), ("1/8", "13%"), ("399/400", ">99%"), (1, "100%")],
)
def test_rounding_is_only_for_display_and_never_makes_a_certainty(chance, shown):
    assert percent(Fraction(chance)) == shown


def test_the_days_roll_comes_with_its_odds_until_the_gm_turns_them_off(cast):
    cast.set_out()
    cast.gm.do("day.skip")
    assert "Chance of success: 42% critical 3% fumble 3%" in text_of(cast.ana.read("table"))

    cast.gm.post("settings", name="Quiet")

    assert ("data-odds" in cast.ana.read("table"), told(cast.ana, "day.roll", character=cast.ana.traveller)) == (
        False,
        "",
    )


def test_what_concentration_and_help_would_add_and_asking_changes_nothing(cast):
    check = {"character": cast.ana.traveller, "tap": "str+dex", "target": 8}
    before = (cast.state, cast.campaign.events.count(), cast.ben.revision())

    gains = [ask(cast.ana, "check", check | more, check) for more in ({"mind": "on"}, {"helper": cast.ben.traveller})]

    assert gains == ["+31%", "+14%"]  # 15/36 to 26/36 for a technical traveller, and 5/6 of 6/36
    assert (cast.state, cast.campaign.events.count(), cast.ben.revision()) == before


def test_against_a_secret_monster_a_player_gets_only_what_lies_in_their_own_dice(cast):
    cast.gm.post("new_listed", "monsters", **secret_monster("brute", initiative=7))
    cast.fight("brute")
    attack = {"action": "attack", "target": "A"}

    assert (told(cast.ana, "fight.act", **attack), ask(cast.ana, "fight.act", attack | {"mind": "on"}, attack)) == (
        "critical 3% fumble 3%",
        "",
    )
    assert (told(cast.gm, "fight.act", **attack)[:3], "data-secret" in ask(cast.gm, "fight.act", attack)) == (
        "58%",
        True,
    )
    cast.gm.do("fight.reveal", who="A", knowledge="figures")
    assert told(cast.ana, "fight.act", **attack) == "58% critical 3% fumble 3%"


def test_a_blind_call_keeps_its_odds_from_the_player(cast):
    call = cast.gm.do("check.call", who=[cast.ana.traveller], tap="str+dex", target=8, heard="blind").event
    answer = {"call": call.uuid, "character": cast.ana.traveller}

    assert [told(person, "check.answer", **answer)[:3] for person in (cast.ana, cast.gm)] == ["", "42%"]


@pytest.mark.parametrize(
    "junk", ["", "{}", "[1]", "[[]]", '[["check"]]', '[["undo", "a=\\u0000", 3]]', "[" * 5_000, "null"]
)
def test_junk_is_never_a_server_error(cast, junk):
    assert cast.gm.post("odds", questions=junk).status_code in (200, 400)
