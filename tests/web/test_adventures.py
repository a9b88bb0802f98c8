"""Adventures and their scenes, the Ryuujin, prepared fights, and time."""

import re

import pytest

from campaign.catalogues.ryuutama.catalogues import MONSTERS
from campaign.combats.ryuutama.setups import FIGHTS
from tests.web.deeds import undo
from tests.web.pages import errors, form_with


@pytest.fixture
def sample(cast):
    cast.gm.tap("Copy our ready first adventure", "adventures")
    return cast.campaign.adventures.get()


def test_the_ready_adventure_is_copied_once_in_any_language(cast, sample):
    cast.gm.client.post(cast.gm.url("copy_sample"), headers={"Accept-Language": "es"})

    assert (cast.campaign.adventures.count(), sample.scenes.count()) == (1, 5)


def test_a_scene_is_secret_until_it_is_played_and_again_if_that_is_undone(cast, sample):
    assert cast.ana.get("adventure", sample.uuid).status_code == 404

    cast.gm.tap("Play it and set out", "adventure", sample.uuid)
    page = cast.ana.read("adventure", sample.uuid)
    assert ("baked apples" in page, "Whistling" in page, cast.state.road.km) == (True, False, 135)

    undo(cast)
    assert (cast.ana.get("adventure", sample.uuid).status_code, cast.state.journey) == (404, None)


def test_the_next_scene_starts_its_fight_from_the_table(cast, sample):
    cast.gm.tap("Play it and set out", "adventure", sample.uuid)

    cast.gm.tap("Play it and start the fight", "table")

    assert (len(cast.state.battle.combatants), cast.state.battle.topography, len(cast.state.battle.props)) == (4, 9, 5)


def test_writing_an_adventure_stirs_no_players_page(cast):
    revision = cast.ana.revision()

    cast.gm.tap("Save", "new_adventure", title="The well")
    adventure = cast.campaign.adventures.get()
    for title in ("Last", "First"):
        cast.gm.tap("Save", "new_scene", adventure.uuid, title=title, number=1)
    scene = adventure.scenes.first()
    cast.gm.tap("Save", "scene_fight", adventure.uuid, scene.uuid, typed="2 sapos tetera", front_limit=1)
    cast.gm.tap(
        "Save", "scene_journey", adventure.uuid, scene.uuid, origin="A", destination_name="B", terrain_0="hills", km_0=9
    )

    assert (list(adventure.scenes.values_list("number", "title")), cast.ana.revision()) == (
        [(1, "First"), (2, "Last")],
        revision,
    )
    cast.gm.tap("Play it", "adventure", adventure.uuid)
    assert (cast.state.road.km, cast.state.battle.front_limit) == (9, 1)


def test_two_gms_never_overwrite_a_scene_unseen(cast, sample):
    scene = sample.scenes.first()
    action, stale = form_with(cast.gm.read("edit_scene", sample.uuid, scene.uuid), "Save")
    cast.gm.tap("Save", "edit_scene", sample.uuid, scene.uuid, title="Theirs")

    assert cast.gm.client.post(action, stale | {"title": "Mine"}).status_code == 409
    assert sample.scenes.first().title == "Theirs"


def test_a_prepared_fight_keeps_a_removed_monster_and_hides_another_until_it_appears(cast):
    wolf, boar = (cast.listed(MONSTERS, name) for name in ("Wolf", "Moss boar"))
    assert "typed" in errors(cast.gm.tap("Save", "prepare_fight", **{f"hide_{boar}": 1}))
    cast.gm.tap("Save", "prepare_fight", grounds="ledge", **{f"count_{wolf}": 1, f"hide_{boar}": 1})
    cast.gm.post("remove_listed", "monsters", boar, confirmed="yes")
    cast.gm.tap("Save", "prepare_fight", *FIGHTS.read(cast.campaign), name="Ambush")

    cast.gm.tap("Begin", "fight")
    assert "Creature B" not in cast.ana.read("fight")
    cast.gm.tap("Appears: ledge", "fight")

    assert ("Creature B" in cast.ana.read("fight"), cast.state.battle.combatant("B").ground) == (True, 1)


def test_the_ryuujin_is_written_unseen_introduced_and_blesses_one_traveller(cast):
    revision = cast.ana.revision()
    cast.gm.tap("Save", "ryuujin", name="Orvalle", colour="red")
    cast.gm.tap("Save", "ryuujin", within="Write a new one", name="Iron skin", effects="defence +1 (this adventure)")
    assert ("Orvalle" in cast.ana.read("ryuujin"), cast.ana.revision()) == (False, revision)

    cast.gm.tap("Introduce", "ryuujin")
    assert [words in cast.ana.read("ryuujin") for words in ("battles and dungeons", "Iron skin")] == [True, False]

    cast.gm.tap("On Benito", "ryuujin")
    assert ("Iron skin" in cast.ana.read("ryuujin"), [len(t.effects) for t in cast.state.party]) == (True, [0, 1])


def test_closing_shows_each_line_takes_the_gms_changes_and_drafts_a_summary(cast):
    cast.set_out()
    cast.gm.do("day.finish")
    cast.fight("moss boar")
    cast.gm.do("fight.end", ending="victory")
    _action, shown = form_with(cast.gm.read("close_adventure"), "Award")
    assert [shown[line] for line in ("road", "blessings", "monster")] == [["200"], ["0"], ["40"]]

    cast.gm.tap("Award", "close_adventure", title="The boar", road=150, extra=5, earners=[cast.ana.traveller])

    assert [sheet.xp for sheet in cast.state.party] == [195, 0]
    assert cast.gm.send("adventure.close", **shown | {"title": "Again", "key": "new"}).status_code == 409
    assert "summary of “The boar”" in cast.ben.read("table")
    page = cast.ben.read("new_entry", summary="")
    assert ("We covered 30 km." in page, "boar" in page.partition("<textarea")[2].partition("</textarea")[0]) == (
        True,
        False,
    )
    cast.ben.client.post(*form_with(page, "Save the entry"))
    assert "summary of" not in cast.ana.read("diary")


@pytest.mark.parametrize(("midway", "names"), [(True, "Anabel and Benito"), (False, "Anabel")])
@pytest.mark.parametrize("prepared", [True, False])
def test_the_summary_names_whoever_took_part_even_if_they_were_set_aside_later(cast, sample, prepared, midway, names):
    cast.gm.do("character.aside", character=cast.ben.traveller, away=not midway)
    if prepared:
        cast.gm.do("adventure.play", scene=sample.scenes.first().uuid)
    else:
        cast.set_out()
    cast.gm.do("character.aside", character=cast.ben.traveller, away=True)

    cast.gm.tap("Award", "close_adventure", title="The bell", extra=10)

    assert [sheet.xp for sheet in cast.state.travellers] == [10, 0]
    assert f"This is the tale of {names}." in cast.ana.read("new_entry", summary="")


def test_the_gm_names_the_date_and_passes_an_hour_or_days(cast):
    cast.gm.tap("Save", "calendar", season="winter", day=30, month="Frost", year="year 9", months="Thaw, Frost")
    cast.gm.do("day.begin", kind="town", weather="snow")

    cast.gm.tap("An hour passes", "table")
    assert "07:00" in re.sub("<time.*?</time>", "", cast.ana.read("table"))  # those tell the real hour
    cast.gm.tap("Days", "table", count=2)

    assert ("2 Thaw, year 10" in cast.ana.read("table"), cast.state.today.number) == (True, 3)


@pytest.mark.parametrize(
    ("command", "field"), [("adventure.close", "title"), ("adventure.close", "reason"), ("check.call", "purpose")]
)
def test_a_line_that_players_read_as_typed_takes_no_secret(cast, command, field):
    response = cast.gm.send(command, **{"title": "The end", "tap": "negotiate", field: "{{He lied}}"})

    assert "cannot hold a secret" in errors(response)[field]


@pytest.mark.parametrize("what", ["adventure", "scene"])
def test_a_stale_page_removes_nothing_that_has_been_played(cast, sample, what):
    ids = (sample.uuid, sample.scenes.first().uuid) if what == "scene" else (sample.uuid,)
    action, stale = form_with(cast.gm.read(f"edit_{what}", *ids), "Remove")
    cast.gm.tap("Play it and set out", "adventure", sample.uuid)

    reply = cast.gm.client.post(action, stale, follow=True)

    assert "baked apples" in cast.ana.get("adventure", sample.uuid).text
    assert "so it was not removed" in reply.text
