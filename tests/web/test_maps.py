"""Maps, pins and roads, as a GM draws them and a player finds them."""

from xml.etree import ElementTree

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaign.exchange.archives.unpacking import Unreadable
from campaign.maps import pins
from tests.web import archiving
from tests.web.diary import save_page
from tests.web.maps import cleared, give_picture, make_map, make_pin, make_road, save_map, seen


@pytest.fixture
def vale(cast):
    return make_map(cast.campaign, km_across=512)  # 16 units to the km


def drop(gm, row, name, **typed):
    return gm.post("new_pin", row.uuid, htmx=True, **{"name": name, "symbol": "town", "x": 25, "y": 50, **typed})


def test_a_gm_of_any_game_starts_from_parchment_and_draws_a_road(any_cast):
    gm, terrains = any_cast.gm, list(any_cast.campaign.game.terrains)
    assert "There is no map yet." in any_cast.ana.read("maps")

    save_map(gm, km_across=400)
    row = any_cast.campaign.maps.get()
    drop(gm, row, "Alba", x=25)
    drop(gm, row, "Brea", x=75)
    start, end = row.pins.all()
    terrain = str(terrains[0]) if terrains else ""
    gm.post("new_road", row.uuid, start=start.uuid, end=end.uuid, bends=f"3072,3072,{terrain}", terrain=terrain)

    (road,) = seen(any_cast.ana, row).roads
    assert [(stretch.terrain or "", stretch.km) for stretch in road.stretches] == [(terrain, 50), (terrain, 150)]
    assert "Road to Brea" in any_cast.ana.read("map_pin", row.uuid, start.uuid)
    assert "200 km" in any_cast.ana.read("map_road", row.uuid, road.id)


def test_a_typed_distance_outlasts_a_new_scale_and_a_blank_one_follows_it(cast, vale):
    ends = make_pin(vale, "A", 0, 0), make_pin(vale, "B", 3200, 0)
    road = make_road(*ends, "woods", "hills", bends=[(1600, 0)])

    cast.gm.post("edit_road", road.uuid, terrain0="swamp", km0="12,5", terrain1="hills", km1="")
    save_map(cast.gm, vale, km_across=1024)

    assert [(one.terrain, one.km) for one in seen(cast.ana, vale).roads[0].stretches] == [
        ("swamp", 12.5),
        ("hills", 200),
    ]


@pytest.mark.parametrize("km", ["1.200", "0", "nan", "far", "1e99"])
def test_an_unclear_distance_is_refused(cast, vale, km):
    road = make_road(make_pin(vale, "A", 0, 0), make_pin(vale, "B", 3200, 0), "woods")

    assert cast.gm.post("edit_road", road.uuid, htmx=True, terrain0="woods", km0=km).status_code == 422


@pytest.mark.parametrize("bends", ["x", "1,2,lava", "1,2,woods " * 30, "1.5,2,woods"])
def test_a_road_with_bad_bends_is_refused(cast, vale, bends):
    ends = {"start": make_pin(vale, "A", 0, 0).uuid, "end": make_pin(vale, "B", 900, 0).uuid}

    assert cast.gm.post("new_road", vale.uuid, htmx=True, bends=bends, terrain="woods", **ends).status_code == 422


def test_a_road_needs_two_pins_of_its_own_map(cast, vale):
    here, elsewhere = make_pin(vale, "A", 0, 0), make_pin(make_map(cast.campaign), "B", 0, 0)

    for end in (here.uuid, elsewhere.uuid, "nowhere"):
        assert cast.gm.post("new_road", vale.uuid, start=here.uuid, end=end, terrain="woods").status_code == 422


def test_a_pin_finds_or_makes_its_page_and_follows_its_renaming(cast, vale):
    mill = save_page(cast.gm, name="El Molino", kind="place")
    drop(cast.gm, vale, "el molino")
    drop(cast.gm, vale, "Alba", make_page="on", key="once")
    drop(cast.gm, vale, "Alba", make_page="on", key="once")
    drop(cast.gm, vale, "Lair", make_page="on", secret="on", symbol="cave")
    save_page(cast.gm, mill, name="The Mill")

    assert [pin.name for pin in seen(cast.ana, vale).pins] == ["The Mill", "Alba"]
    made = cast.campaign.topics.exclude(pk=mill.pk).values_list("name", "kind", "secret")
    assert list(made) == [("Alba", "town", False), ("Lair", "place", True)]
    assert "On the map: The Vale" in cast.ana.read("topic", mill.uuid)


def test_the_pin_of_a_page_for_some_is_seen_by_them_alone_and_moves_only_their_view(cast, vale):
    page = save_page(cast.gm, name="Hideout", secret="some", readers=cast.ben.member.uuid)
    before = cast.ben.revision()

    drop(cast.gm, vale, "Hideout")

    assert cast.ben.revision() > before
    assert [len(seen(person, vale).pins) for person in (cast.ben, cast.ana)] == [1, 0]
    cast.gm.post("remove_topic", page.uuid)
    assert [len(seen(person, vale).pins) for person in (cast.ben, cast.gm)] == [0, 1]


def test_secret_work_changes_nothing_that_a_player_gets(cast, vale):
    """Not a tree either, though scenery grows around pins and roads."""
    vale.fog, vale.cleared = True, cleared((1000, 1000), radius=2000)
    vale.save()
    home = make_pin(vale, "Home", 1000, 1000)

    def got():
        return cast.ana.read("map", vale.uuid).split('id="atlas"')[1].split("</main>")[0], cast.ana.revision()

    before = got()
    drop(cast.gm, vale, "Tarn", symbol="lake", secret="on", x=20, y=20)
    drop(cast.gm, vale, "Far wood", symbol="forest", x=40, y=20)
    cast.gm.post("new_road", vale.uuid, start=home.uuid, end=vale.pins.get(name="Tarn").uuid, terrain="jungle")

    assert (vale.pins.count(), cast.campaign.roads.count()) == (3, 1)
    assert got() == before


def test_a_road_into_the_fog_is_only_glimpsed(cast, vale):
    make_road(make_pin(vale, "Home", 1000, 1000), make_pin(vale, "Far", 7000, 1000), "woods", name="King's Way")
    save_map(cast.gm, vale, fog="on")

    cast.gm.post("map_fog", vale.uuid, strokes="clear 640 1000,1000 2000,1000")

    view = seen(cast.ana, vale)
    assert ([pin.name for pin in view.pins], view.roads) == (["Home"], ())
    assert 2500 < max(x for _terrain, line in view.glimpses for x, _y in line) < 2700
    cast.gm.post("map_fog", vale.uuid, strokes="cover 2000 1500,1000")
    assert (seen(cast.ana, vale).pins, seen(cast.ana, vale).glimpses) == ((), ())


def test_lifting_all_the_fog_asks_first(cast, vale):
    make_pin(vale, "Corner", 8191, 6143)
    save_map(cast.gm, vale, fog="on")

    question = cast.gm.post("map_fog", vale.uuid, everywhere="clear")
    assert (question.status_code, seen(cast.ana, vale).pins) == (428, ())

    cast.gm.post("map_fog", vale.uuid, **dict(question.context["sent"]))
    assert len(seen(cast.ana, vale).pins) == 1


def test_a_stale_form_cannot_reveal_a_pin_that_another_gm_has_hidden(cast, vale):
    pin = make_pin(vale, "Lair", 900, 900)
    was = cast.gm.get("map_pin", vale.uuid, pin.uuid).context["form"].initial["was"]
    fields = {"name": "Lair", "symbol": "cave", "x": 11, "y": 11, "was": was}
    cast.gm.post("edit_pin", pin.uuid, secret="on", **fields)

    assert cast.gm.post("edit_pin", pin.uuid, htmx=True, **fields).status_code == 409
    assert seen(cast.ana, vale).pins == ()


def test_what_is_deleted_comes_back_with_what_hung_on_it(cast, vale):
    road = make_road(make_pin(vale, "Alba", 0, 0), make_pin(vale, "Brea", 900, 0), "woods")

    for route, thing in (("remove_road", road), ("remove_pin", road.start), ("remove_map", vale)):
        cast.gm.post(route, thing.uuid)
        assert "data-road" not in cast.ana.read("maps")
        assert cast.gm.url(route, thing.uuid) in cast.gm.read("deleted")
        cast.gm.post(route, thing.uuid, restore=1)
        assert len(seen(cast.ana, vale).roads) == 1


def test_a_full_map_takes_no_more_pins(cast, vale, monkeypatch):
    monkeypatch.setattr(pins, "MAX_PINS", 1)
    gone = make_pin(vale, "Gone", 0, 0, removed=True)
    drop(cast.gm, vale, "One")

    assert "pins at most" in drop(cast.gm, vale, "Two").text
    assert "pins at most" in cast.gm.post("remove_pin", gone.uuid, restore=1).text


def test_a_crowded_map_takes_no_more_queries(cast, vale):
    def queries(count):
        for number in range(count):
            page = cast.campaign.topics.create(kind="town", name=f"Town {number}")
            make_road(make_pin(vale, "A", number, 0, topic=page), make_pin(vale, "B", 900, number), "woods")
        cast.gm.read("maps"), cast.ana.read("maps")
        with CaptureQueriesContext(connection) as made:
            cast.gm.read("maps"), cast.ana.read("maps")
        return len(made)

    assert queries(1) == queries(20)


def test_an_archive_keeps_maps_whole_and_refuses_impossible_ones(cast, vale):
    give_picture(inner := make_map(cast.campaign, "Inside", fog=True, cleared=cleared((900, 900))))
    page = save_page(cast.gm, name="Alba")
    make_road(make_pin(vale, "A", 0, 0, topic=page, opens=inner), make_pin(vale, "B", 900, 0), "woods")
    files = archiving.files_of(data := archiving.exported(cast.campaign))

    original, copy = archiving.stored(cast.campaign), archiving.stored(archiving.imported(data))

    assert all(original[model] == copy[model] != [] for model in ("Map", "Tile", "Pin", "Road"))
    spoilt = (("maps", "width", 0), ("maps", "cleared", "AAAA"), ("maps", "km_across", 0), ("pins", "x", 9000))
    for part, name, value in (*spoilt, ("roads", "stretches", []), ("roads", "stretches", [["woods", "9"]])):
        lines = [line | {name: value} for line in archiving.lines_of(files, f"{part}.jsonl")]
        with pytest.raises(Unreadable):
            archiving.imported(archiving.packed(archiving.with_lines(files, f"{part}.jsonl", lines)))


def test_a_players_copy_has_each_map_as_they_see_it(cast, vale):
    make_road(make_pin(vale, "Fish & <chips>", 900, 900), make_pin(vale, "Lair", 2000, 900, secret=True), "woods")

    files = archiving.files_of(cast.ana.post("export").getvalue())

    words = "".join(ElementTree.fromstring(files["maps/1-the-vale.svg"]).itertext())
    assert ("Fish & <chips>" in words, "Lair" in words) == (True, False)


def test_search_finds_the_pins_that_the_reader_sees(cast, vale):
    save_map(cast.gm, vale, fog="on")
    cast.gm.post("map_fog", vale.uuid, strokes="clear 640 900,900")
    make_pin(vale, "Old mill", 900, 900)
    make_pin(vale, "Old lair", 900, 950, secret=True)
    make_pin(vale, "Old tower", 7000, 900)

    for person, count in ((cast.ana, 1), (cast.gm, 3)):
        assert person.read("search", q="old").count(f"{vale.uuid}/pins/") == count


def test_a_blank_map_is_drawn_on_its_games_own_paper(any_cast):
    page = any_cast.ana.read("map", make_map(any_cast.campaign).uuid)

    assert f'stop-color="{any_cast.campaign.game.map_paper.corners}"' in page
