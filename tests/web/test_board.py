"""The board: its scenery, its figures as targets, the blows that it tells of, and who sees which picture."""

import pytest
from bs4 import BeautifulSoup
from django.test import Client

from campaign.catalogues.ryuutama.catalogues import MONSTERS
from campaign.combats.emblems import creatures
from rules.frozen import replace
from tests.builders import Faces
from tests.web.deeds import undo
from tests.web.diary import upload
from tests.web.inputs import picture
from tests.web.pages import errors, form_with
from tests.web.regions import OpenPage
from tests.web.test_correcting_fights import correcting
from tests.web.test_television import make_link


def board(page):
    return BeautifulSoup(page, "html.parser").select_one("#board")


def pictures_seen(cast, link):
    """How many pictures the board shows to Ana and on the television. Each of them must open."""
    counts = []
    for client, url in ((cast.ana.client, cast.ana.url("table")), (Client(), link)):
        addresses = [image["src"] for image in board(client.get(url).text).select("img")]
        assert {client.get(address).status_code for address in addresses} <= {200}
        counts.append(len(addresses))
    return counts


def opens(cast, link, code):
    return [cast.ana.get("illustration", code).status_code, Client().get(f"{link}pictures/{code}/").status_code]


def give_the_wolf(cast, **changes):
    uuid = cast.listed(MONSTERS, "Wolf")
    MONSTERS.write(cast.campaign, uuid, replace(MONSTERS.read(cast.campaign)[uuid], **changes))
    return uuid


def blows(person):
    return [(one["data-on"], one["data-blow"]) for one in board(person.read("table")).select("[data-blow]")]


@pytest.mark.parametrize(
    ("name", "emblem"), [("Lobos de fuego", "paw-print"), ("Arañas", "bug"), ("Fire rat", "rat"), ("Ratchet", "other")]
)
def test_an_emblem_is_guessed_from_whole_words_in_either_language(name, emblem):
    assert creatures.guess(name, "other") == emblem


def test_the_board_has_the_days_ground_its_objects_and_allies(cast):
    cast.set_out()
    cast.gm.do("fight.begin", typed="wolf", props="un tronco, a teapot")
    cast.gm.do("fight.reinforce", typed="wolf", side="party")

    drawn, day = board(cast.ana.read("fight")), cast.state.day

    assert {day.terrain, f"weather-{day.weather}"} <= set(drawn.select_one(".scenery")["class"])
    assert len({str(drawing) for drawing in drawn.select(".props svg")}) == 2
    assert [one["data-token"] for one in drawn.select(".ally")] == ["B"]


def test_creatures_that_nobody_has_recognised_all_look_alike(cast):
    cast.fight("wolf, moss boar")

    tokens = board(cast.ana.read("fight")).select(".foe")

    assert len({str(token.select_one(".portrait")) for token in tokens}) == 1
    assert [(token.select_one("[data-hp]"), token.get("data-wounds")) for token in tokens] == [(None, None)] * 2


def test_a_figure_sends_the_attack_with_no_script(any_cast):
    cast = any_cast
    cast.kit.fight(cast, count=2)
    page = cast.ana.read("table")
    aim = board(page).select(".aim:not([hidden])")[-1]

    reply = cast.ana.client.post(*form_with(page, aim["aria-label"]))

    assert reply.status_code == 303
    assert {who for who, _kind in blows(cast.ben)} == {aim["value"]}
    assert board(cast.reader.read("table")).select(".aim") == []


@pytest.mark.parametrize(("faces", "kind"), [((5, 5, 4), "hit"), ((1, 2), "miss")])
def test_a_blow_on_secret_figures_is_told_without_them_until_it_is_undone(cast, faces, kind):
    cast.fight()

    cast.ana.do("fight.act", Faces(*faces), action="attack", target="B")

    assert blows(cast.ben) == [("B", kind)]
    assert board(cast.ben.read("table")).select_one("[data-blow]")["data-damage"] == ""
    undo(cast)
    assert blows(cast.ben) == []


def test_a_blow_sends_only_the_figure_that_it_changed(cast):
    cast.fight("3 × wolf")
    page = OpenPage(cast.gm, cast.gm.url("fight"))

    cast.ana.do("fight.act", Faces(5, 5, 4), action="attack", target="B")

    page.refresh()
    assert [name for name in page.sent if name.startswith("token-")] == ["token-B"]


def test_the_last_fall_stays_on_the_table_and_the_television_until_something_else_happens(any_cast):
    cast, link = any_cast, make_link(any_cast)
    cast.kit.fight(cast)

    cast.gm.do("fight.end", ending="victory")
    assert None not in (board(cast.ana.read("table")), board(Client().get(link).text))

    cast.gm.send("dice", dice="d6")
    assert (board(cast.ana.read("table")), board(Client().get(link).text)) == (None, None)


@pytest.mark.parametrize(("shown", "before", "after"), [("", 0, 2), ("at_once", 2, 2), ("never", 0, 0)])
def test_the_gm_chooses_when_a_monsters_picture_is_seen(cast, shown, before, after):
    link, code = make_link(cast), upload(cast.gm)
    cast.fight()
    revision = cast.ana.revision()

    correcting(cast)(picture=code, picture_shown=shown)

    assert (pictures_seen(cast, link), cast.ana.revision() > revision) == ([before] * 2, bool(before))
    assert (opens(cast, link, code), code in cast.ana.read("table")) == ([200 if before else 404] * 2, bool(before))
    cast.gm.do("fight.reveal", who="A", knowledge="rough")
    assert (pictures_seen(cast, link), opens(cast, link, code)) == ([after] * 2, [200 if after else 404] * 2)


def test_an_enemy_takes_a_picture_in_a_fight_and_it_can_be_hidden_again(any_cast):
    cast, link = any_cast, make_link(any_cast)
    cast.kit.fight(cast, count=2)

    correcting(cast)(**{"picture-upload": picture((60, 60)), "picture_shown": "at_once"})
    code = cast.campaign.illustrations.get(fresh=False).code
    assert pictures_seen(cast, link) == [2, 2]

    correcting(cast)(picture_shown="never", picture_secret="on")
    assert (pictures_seen(cast, link), opens(cast, link, code)) == ([0, 0], [404, 404])
    assert code not in cast.ana.read("table") + cast.ana.read("log")


def test_the_gms_picture_goes_behind_the_board_until_it_is_undone(any_cast):
    cast, link = any_cast, make_link(any_cast)
    cast.kit.fight(cast)

    assert errors(cast.gm.send("fight.backdrop", picture="0123456789")).keys() == {"picture"}
    cast.gm.send("fight.backdrop", **{"picture-upload": picture((60, 40))})
    assert pictures_seen(cast, link) == [1, 1]

    undo(cast)
    assert (pictures_seen(cast, link), opens(cast, link, cast.campaign.illustrations.get().code)) == ([0, 0], [404] * 2)


def test_a_picture_that_is_no_code_is_left_out(cast):
    cast.fight()
    piece = cast.campaign.pieces.get(kind="fight")
    piece.data["backdrop"] = piece.data["combatants"][-1]["monster"]["picture"] = "../x y"
    piece.save()

    assert board(cast.gm.read("fight")).select("img") == []


def test_an_entry_takes_a_picture_and_tells_of_a_file_that_is_none(cast):
    uuid = cast.listed(MONSTERS, "Wolf")
    action, data = form_with(cast.gm.read("edit_listed", "monsters", uuid), "Save")
    text = picture((9, 9))
    text.truncate(5)

    assert "not a picture" in cast.gm.client.post(action, data | {"picture-upload": text}).text
    cast.gm.client.post(action, data | {"picture-upload": picture((60, 60))})

    assert MONSTERS.read(cast.campaign)[uuid].picture == cast.campaign.illustrations.get(fresh=False).code
