"""The runner, through the door that every command uses."""

import re

import pytest

from campaign.characters.models import Character
from campaign.core.games import installed_games
from campaign.core.log import notes_of
from campaign.core.undo import undoable
from tests.builders import Always, Faces
from tests.web.casts import PICKS
from tests.web.deeds import undo
from tests.web.inputs import JUNK
from tests.web.pages import errors, form_with, hidden_fields


def test_a_double_tap_rolls_once(cast):
    before = cast.campaign.events.count()

    replies = [cast.ana.send("check", key="same", character=cast.ana.traveller, tap="str+dex") for _ in range(2)]

    assert ([reply.status_code for reply in replies], cast.campaign.events.count()) == ([303, 303], before + 1)


def test_a_double_tap_creates_one_traveller_and_leads_to_it_both_times(cast):
    first, second = (cast.ana.send("traveller.create", key="same", name="Second", **PICKS) for _ in range(2))

    assert first["HX-Redirect"] == second["HX-Redirect"] == cast.ana.url("sheet", cast.state.travellers[2].id)
    assert len(cast.state.travellers) == 3


def test_another_command_from_the_same_page_is_not_mistaken_for_a_repeat(cast):
    for figure in ("hp", "mp"):
        cast.ana.send("sheet.set", key="same", character=cast.ana.traveller, figure=figure, value=3)

    assert (cast.sheet(cast.ana).hp, cast.sheet(cast.ana).mp) == (3, 3)


def test_a_roll_meant_for_an_earlier_step_is_told_what_changed(cast):
    cast.set_out()
    cast.gm.do("day.finish_step")

    response = cast.ana.send("day.roll", character=cast.ana.traveller, at="1:health")

    assert (response.status_code, errors(response)) == (
        409,
        {"__all__": "The day has moved on: it is now day 1, march."},
    )
    assert cast.state.today.done == ()


def test_an_action_meant_for_an_earlier_turn_is_refused(cast):
    cast.fight()
    at = re.search(r'name="at" value="([^"]+)"', cast.gm.read("fight"))[1]
    cast.ana.do("fight.act", action="pass", at=at)

    response = cast.gm.send("fight.act", action="pass", at=at)

    assert (response.status_code, cast.state.battle.current.id) == (409, cast.ben.traveller)


def test_an_edit_never_overwrites_a_figure_that_its_author_has_not_seen(cast):
    edit = {"character": cast.ana.traveller, "figure": "hp"}
    cast.gm.do("sheet.set", value=7, **edit)

    stale = cast.ana.send("sheet.set", value=10, was=12, **edit)
    assert (stale.status_code, 'data-now="7"' in stale.text, cast.sheet(cast.ana).hp) == (409, True, 7)
    cast.ana.send("sheet.set", value=10, was=7, **edit)
    assert cast.sheet(cast.ana).hp == 10


def test_someones_fumble_does_not_spoil_an_open_edit(cast):
    cast.ben.do("check", Faces(1, 1), character=cast.ben.traveller, tap="str+str")

    assert cast.ana.send("sheet.set", character=cast.ana.traveller, figure="hp", value=5, was=12).status_code == 303


def test_a_command_that_changes_nothing_logs_nothing(cast):
    assert cast.ana.do("sheet.set", character=cast.ana.traveller, figure="hp", value=12).event is None


def test_undo_takes_back_each_command_exactly_with_all_that_followed(cast):
    states = [cast.state]
    for actor, name, dice, args in [
        (cast.gm, "journey.plan", None, {"origin": "A", "destination_name": "B", "terrain_0": "swamp", "km_0": 50}),
        (cast.gm, "day.begin", None, {"kind": "travel", "weather": "fog"}),
        (cast.gm, "day.finish", Always(1), {}),
        (cast.gm, "fight.begin", None, {"typed": "wolf"}),
        (cast.gm, "traveller.remove", None, {"character": cast.ana.traveller}),
        (cast.gm, "fight.set", None, {"who": "A", "figure": "hp", "value": 0}),
        (cast.gm, "journey.plan", None, {"origin": "C", "destination_name": "D", "terrain_0": "hills", "km_0": 9}),
        (cast.gm, "day.begin", None, {"kind": "town", "weather": "clear"}),
        (cast.ben, "traveller.create", None, {"name": "Late", **PICKS}),
    ]:
        actor.do(name, dice, **args)
        assert cast.state != states[-1]
        states.append(cast.state)

    for earlier in reversed(states[:-1]):
        undo(cast)
        assert cast.state == earlier


def test_an_undone_roll_stays_in_the_log_struck_through(cast):
    cast.ana.do("check", character=cast.ana.traveller, tap="str+dex")
    undo(cast)

    page = cast.ben.read("log")

    assert re.search(r'class="event undone".*Anabel · STR\+DEX', page, re.DOTALL)
    assert "Undid an action by ana." in page


def test_undoing_a_removal_brings_back_the_player_and_the_notes(cast):
    cast.ana.post("notes", cast.ana.traveller, text="Keep me")
    cast.gm.do("traveller.remove", character=cast.ana.traveller)
    undo(cast)

    character = Character.objects.get(piece__uuid=cast.ana.traveller)
    assert (character.notes, character.player) == ("Keep me", cast.ana.member)


def test_undo_refuses_when_something_newer_has_happened(cast):
    seen = str(undoable(cast.campaign).uuid)
    cast.ana.do("check", character=cast.ana.traveller, tap="str+dex")

    assert (cast.gm.send("undo", event=seen).status_code, len(cast.state.travellers)) == (409, 2)


def test_a_player_acts_for_nobody_elses_character(cast):
    cast.set_out()
    cast.fight()
    args = {"character": cast.ana.traveller, "who": cast.ana.traveller, "tap": "str+str", "figure": "hp", "value": 1}
    args |= {"condition": "sick", "severity": 9, "kind": "tent", "item": 1, "option": "str", "zone": "rear"}
    args |= {
        "to": cast.ben.traveller,
        "action": "pass",
        "name": "x",
        "first_class": "noble",
        "first_archetype": "magic",
    }
    names = "check sheet.set sheet.describe condition.add condition.cure item.add item.move item.equip item.drop"
    names += " item.give item.rename day.roll day.choose fight.join fight.initiative fight.place fight.study fight.act"
    names += " gold.give item.use spell.cast spell.learn skill.learn_song skill.abandon shop.buy shop.sell"
    names += " town.serve town.treat town.repair traveller.carry traveller.choose traveller.level_up"
    args |= {"amount": 1, "what": 1, "spells": "x", "place": "woods", "service": "inn", "grade": "good", "hp": 1}
    args |= dict.fromkeys(("patient", "owner", "friend"), cast.ben.traveller) | {"trait": "craft"}
    before = cast.state

    statuses = {name: cast.ben.send(name, **PICKS | args).status_code for name in names.split()}
    statuses["skill.use"] = cast.ben.send("skill.use", **args | {"what": "craft"}).status_code
    statuses["item.set"] = cast.ben.send("item.set", **args | {"figure": "size"}).status_code

    assert (statuses, cast.state) == (dict.fromkeys(statuses, 403), before)


@pytest.mark.parametrize(("junk", "htmx"), JUNK, ids=lambda value: repr(value)[:9])
def test_junk_in_any_field_is_never_a_server_error(cast, junk, htmx):
    cast.set_out()
    cast.fight()
    sound = {"character": cast.ana.traveller, "who": cast.ana.traveller, "item": 1, "action": "attack", "target": "A"}
    for name, form in installed_games()["ryuutama"].commands.items():
        junk_fields = dict.fromkeys([*form(campaign=cast.campaign).fields, "next", "thrown", "face"], junk)
        for data in (junk_fields, junk_fields | sound):
            assert cast.gm.send(name, htmx=htmx, **data).status_code in (200, 303, 409, 422), name


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("0d6", "Una tirada son dos"),
        ("d7", "No existe el d7"),
        ("FUE+DES+dos:8", "«dos» no es"),
        ("DES:8", "DES:8 es una"),
    ],
)
def test_bad_dice_get_a_clear_refusal_and_no_event_and_the_next_roll_is_right(cast, typed, message):
    cast.ana.client.post("/accounts/language/", {"language": "es"})
    before = cast.campaign.events.count()

    response = cast.ana.send("check", character=cast.ana.traveller, notation=typed)
    assert (response.status_code, cast.campaign.events.count()) == (422, before)
    assert errors(response)["notation"].startswith(message)

    roll = notes_of(cast.ana.do("check", Faces(3, 4), character=cast.ana.traveller, notation="fue + des +1 : 8").event)[
        0
    ].roll
    assert (roll.total, roll.target, roll.outcome) == (8, 8, "success")


def test_without_javascript_bad_input_comes_back_as_typed_beside_its_message(cast):
    response = cast.ana.send("check", htmx=False, character=cast.ana.traveller, notation="FUE+XYZ", purpose="To climb")

    assert re.search(r'value="FUE\+XYZ"[^>]*>\s*<p class="error"', response.text)
    assert 'value="To climb"' in response.text


def test_dice_thrown_by_hand_are_asked_for_one_throw_at_a_time(cast):
    cast.fight()
    before = cast.campaign.events.count()

    to_hit = cast.ana.send("fight.act", action="attack", target="A", by_hand=1)
    impossible = cast.ana.send("fight.act", **hidden_fields(to_hit), face=["9", "3"])
    damage = cast.ana.send("fight.act", **hidden_fields(impossible), face=["5", "3"])
    assert "A d6 shows a number from 1 to 6." in impossible.text
    assert ("Anabel · damage" in damage.text, cast.campaign.events.count()) == (True, before)

    cast.ana.send("fight.act", **hidden_fields(damage), face=["4"])
    assert cast.state.battle.combatant("A").hp == 6
    assert cast.ben.read("log").count("thrown by hand") == 2


def test_being_asked_for_damage_does_not_tell_a_player_whether_they_hit(cast):
    cast.fight()

    def asked(*faces):
        reply = cast.ana.send("fight.act", key="k", action="attack", target="A", by_hand=1, face=faces)
        return reply.status_code, re.findall(r"<h2[^>]*>(.*)</h2>", reply.text)

    assert asked("3", "3") == asked("3", "2") == (200, ["Anabel · damage, if it hits"])
    assert asked("", "") == (303, [])


def test_a_face_that_the_server_drew_is_kept_and_not_called_hand_thrown(cast):
    asked = cast.ana.send("check", character=cast.ana.traveller, tap="str+dex", versus="d4", by_hand=1)
    second = hidden_fields(cast.ana.send("check", **hidden_fields(asked), face=["", "2"]))
    drawn = set()
    for attempt in range(12):
        cast.ana.send("check", **second | {"purpose": attempt}, face=["3"])
        drawn.add(tuple((die.face, die.by_hand) for die in notes_of(cast.campaign.events.first())[0].roll.dice))

    assert [[by_hand for _, by_hand in dice] for dice in drawn] == [[False, True]]


def test_the_gm_can_turn_hand_dice_off_for_players(cast):
    cast.gm.post("settings", name="x", day_km=30)
    roll = {"character": cast.ana.traveller, "tap": "str+dex", "by_hand": 1, "face": ["6", "6"]}

    assert [person.send("check", **roll).status_code for person in (cast.ana, cast.gm)] == [403, 303]


def test_the_poll_is_empty_until_this_member_has_something_to_see(cast, django_assert_num_queries):
    def polling(person):
        revision, url = re.search(r'data-revision="(\d+)".*?data-poll="([^"]+)"', person.read("table")).groups()
        return lambda: person.client.get(url, {"revision": revision})

    gm, ana, ben = map(polling, (cast.gm, cast.ana, cast.ben))
    with django_assert_num_queries(1):
        assert ana().status_code == 204

    cast.gm.do("check", notation="d20", private=True)
    assert [poll().status_code for poll in (gm, ana, ben)] == [205, 204, 204]
    cast.ana.do("check", notation="d20", private=True)
    assert [poll().status_code for poll in (ana, ben)] == [205, 204]
    cast.ana.do("check", notation="d20")
    assert (ben().status_code, ben().content) == (205, b"")


def test_the_log_pages_through_what_the_reader_may_see(cast):
    for number in range(45):
        cast.ana.do("check", notation="d6", purpose=f"seen {number}.")
        cast.gm.do("check", notation="d6", private=True)

    first = cast.ben.get("log")
    second = cast.ben.read("log", first.context["older"])

    assert (first.text.count("· seen "), second.count("· seen ")) == (40, 5)


def test_a_fragment_that_is_reused_carries_each_readers_own_token_and_page(cast):
    def item_form(person, **query):
        page = person.read("sheet", cast.ana.traveller, **query)
        return form_with(page, "Drop")[1]

    first, second = item_form(cast.gm), item_form(cast.gm, other="<&>")

    assert (first["key"] != second["key"], second["next"][0].endswith("?other=%3C%26%3E")) == (True, True)
    assert len(first["csrfmiddlewaretoken"][0]) == 64
    assert first["csrfmiddlewaretoken"] != second["csrfmiddlewaretoken"]
    assert "item.drop" not in cast.ben.read("sheet", cast.ana.traveller)


def test_a_players_log_pages_through_what_is_public_and_what_is_theirs(cast):
    for number in range(100):
        person, private = ((cast.gm, True), (cast.ana, True), (cast.ben, True), (cast.gm, False))[number % 4]
        person.do("dice", dice="d6", purpose=f"Roll {number};", private=private)

    first = cast.ana.get("log")
    pages = first.text + cast.ana.read("log", first.context["older"])

    assert [int(number) for number in re.findall(r"Roll (\d+);", pages)] == [*range(99, 0, -2)]
