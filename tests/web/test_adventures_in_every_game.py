import pytest

from rules.words import Refused
from tests.web import adventuring
from tests.web.deeds import undo
from tests.web.diary import upload
from tests.web.pages import text_of
from tests.web.walking import OutsideSecrets, leaks


@pytest.fixture
def fighters(any_cast):
    if not any_cast.campaign.game.prepared_fights:
        pytest.skip("it has no bestiary")
    return any_cast


def test_players_read_an_adventure_only_as_it_is_played_and_undo_hides_it_again(any_cast):
    gm, ana = any_cast.gm, any_cast.ana
    begun, future = adventuring.plant(any_cast)["adventure_id"]

    def read(person):
        found = (person.read("search", q=word) for word in ("public", "purpose", "inline", "future", "scene"))
        return [person.read("table"), person.read("adventures"), person.read("adventure", begun), *found]

    players, gms = read(ana), read(gm)
    assert ["Public scene" in text_of(page) for page in players] == [True, False, True, True, False, False, False, True]
    assert (leaks("".join(players)), ana.get("adventure", future).status_code) == ([], 404)
    assert [bool(leaks(text_of(page))) for page in gms] == [True, True, True, False, True, True, True, True]
    assert leaks("".join(OutsideSecrets(page).text for page in gms)) == []
    undo(any_cast)
    assert (ana.get("adventure", begun).status_code, 'id="story"' in ana.read("table")) == (404, False)


def test_a_closed_adventure_is_told_and_waits_to_be_summed_up(any_cast):
    adventuring.plant(any_cast)

    any_cast.gm.send("adventure.close")

    assert [tale.title for tale in any_cast.state.tales_told] == ["Public adventure"]
    assert "Told" in text_of(any_cast.ana.read("adventures"))
    draft = any_cast.ana.read("new_entry", summary="")
    assert ("1. Public scene" in draft, leaks(draft)) == (True, [])


def test_a_scenes_fight_and_a_prepared_one_each_begin_with_one_tap(fighters):
    adventuring.plant(fighters)
    before = fighters.state

    for button in ("Play it and start the fight", "scene's rival"):
        fighters.gm.tap(button, "table")
        assert fighters.state.fighting
        undo(fighters)
        assert fighters.state == before


def test_a_prepared_fight_outlives_its_enemies_entry_and_comes_back_from_the_trash(fighters):
    gm, fights = fighters.gm, fighters.campaign.game.prepared_fights
    key, bestiary = adventuring.prepare_fight(fighters, "Ambush"), fights.form.shelf
    if bestiary.kind not in fighters.campaign.game.catalogues:
        pytest.skip("its enemies are not removed on a catalogue's page")
    [enemy] = fights.shelf.read(fighters.campaign)[key].counts

    asked = gm.post("remove_listed", bestiary.kind, enemy)
    gm.post("remove_listed", bestiary.kind, enemy, confirmed="yes")
    gm.post("remove_fight", key)
    with pytest.raises(Refused):
        gm.do("fight.begin_prepared", fight=key)
    assert "Ambush" in gm.read("deleted")
    gm.post("remove_fight", key, restore=1)
    gm.do("fight.begin_prepared", fight=key)

    assert ("the prepared fight “Ambush”" in text_of(asked.text), fighters.state.fighting) == (True, True)


def test_a_fight_with_nobody_in_it_is_not_prepared(fighters):
    reply = fighters.gm.post("prepare_fight", name="Nobody")

    assert (reply.status_code, "Pick at least one creature." in reply.text) == (422, True)


@pytest.mark.parametrize("hidden", ["{{a trap}}", "{{a trap", "||a trap||"])
def test_a_line_that_players_read_as_typed_refuses_what_it_could_not_hide(cast, hidden):
    adventure = adventuring.furnish(cast)["adventure_id"]

    for field in ("title", "start", "destination"):
        assert "cannot hold" in cast.gm.post("new_adventure", **{"title": "Plain", field: hidden}).text
    for field in ("title", "time_of_day"):
        assert (
            "cannot hold" in cast.gm.post("new_scene", adventure, **{"title": "Plain", "number": 2, field: hidden}).text
        )


def test_a_picture_in_an_adventure_counts_as_saved(cast):
    code = upload(cast.gm)

    cast.gm.post("new_adventure", title="Plain", route=f"![](img:{code})")

    assert not cast.campaign.illustrations.get().fresh
