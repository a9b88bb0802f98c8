"""A campaign's own terrains and weathers, from their catalogues to the day, the map and the book."""

import pickle

import pytest
from django.template import Context, Template
from django.utils import translation

from campaign.catalogues import spreadsheet
from campaign.catalogues.ryuutama.catalogues import GOODS, MONSTERS
from campaign.catalogues.ryuutama.lands import TERRAINS, WEATHERS
from campaign.core import lists, store
from campaign.core.wording import word
from campaign.exchange.imports.plans import Choices, Fate, Unreadable
from campaign.games.ryuutama.chronicle.scenery import across, under
from campaign.games.ryuutama.imports import KINDS
from campaign.journeys import dawn
from campaign.table.demo_maps import parchment, pin, road
from rules.frozen import replace
from rules.ryuutama import day, fieldcraft, journey_forecast, provisions, route, weather, wildlife
from rules.ryuutama.day_state import Step
from rules.ryuutama.tables import Season, Terrain, Weather
from rules.words import term
from tests.builders import item, traveller
from tests.web.archiving import exported, imported
from tests.web.deeds import undo
from tests.web.pages import form_with, text_of

SEA, ASH = Terrain("terrain:Open <sea>"), Weather("weather:Ash (hot)")


def edit(cast, shelf, called, **changes):
    uuid = cast.listed(shelf, called)
    _action, data = form_with(cast.gm.read("edit_listed", shelf.kind, uuid), "Save")
    assert cast.gm.post("edit_listed", shelf.kind, uuid, **data | changes).status_code == 302


def remove(cast, shelf, name, **answer):
    return cast.gm.post("remove_listed", shelf.kind, cast.listed(shelf, name), **answer)


def bring_in(cast, kind, text):
    plan = next(one for one in KINDS if one.name == kind).plan(text, cast.campaign)
    return [line.fate for line in plan.lines], plan


@pytest.fixture
def cast(cast):
    sea = {"name": "Open <sea>", "difficulty": 9, "speed": "double", "barren": "on", "scenery": "sea"}
    assert cast.gm.post("new_listed", "terrains", **sea).status_code == 302
    assert cast.gm.post("new_listed", "weathers", name="Ash (hot)", adds=4, sky="dark").status_code == 302
    cast.campaign.refresh_from_db()
    return cast


@pytest.fixture
def at_sea(cast):
    cast.gm.do("journey.plan", origin="Here", destination_name="There", terrain_0=SEA.value, km_0=200)
    cast.gm.do("day.begin", kind="travel", weather=ASH.value, meals_provided=True)
    return cast


def test_a_day_has_their_topography_and_speed_and_their_names_stay_text(at_sea):
    page = at_sea.ana.read("journey")

    assert (at_sea.state.topography, route.km_today(at_sea.state)) == (13, 60)
    assert "Open &lt;sea&gt;, Ash (hot)" in page
    assert "#scenery-sea" in page
    assert "<sea>" not in page


def test_gear_specialties_and_herbs_answer_to_them_and_a_mount_may_not(at_sea):
    edit(at_sea, TERRAINS, "Open <sea>", difficulty=6, no_riding="on")
    sailor = replace(traveller(goods=[replace(item("cape"), suits=ASH), "riding_animal"]), specialties=(SEA,))
    table = replace(at_sea.state, travellers=(sailor,)).with_day(step=Step.MARCH)
    kelp, moss = (replace(item("herb"), habitats=(terrain,)) for terrain in (SEA, Terrain.WOODS))

    assert sorted(bonus.value for bonus in day.current_check(table).bonuses(sailor)) == [1, 2]
    assert fieldcraft.growing(table, [kelp, moss]) == [kelp]


def test_no_animal_grazes_on_a_barren_one(at_sea):
    table = replace(at_sea.state, travellers=(traveller(goods=["pack_animal"]),))

    assert [len(provisions.mouths(table, terrain)) for terrain in (Terrain.WOODS, SEA)] == [1, 2]


def test_a_change_applies_at_once_and_a_new_name_reaches_old_lines(at_sea):
    assert "Topography 13" in text_of(at_sea.ana.read("table"))

    edit(at_sea, TERRAINS, "Open <sea>", name="The Grey", difficulty=11)

    page = text_of(at_sea.ana.read("table"))
    assert "Topography 15" in page
    assert "The Grey" in page
    assert "Open <sea>" not in page


def test_a_changed_starter_is_only_that_campaigns_and_keeps_its_languages(cast):
    cast.set_out()
    edit(cast, TERRAINS, "woods", difficulty=12)
    edit(cast, WEATHERS, "clear", name="Blue sky")

    assert cast.state.topography == 12
    assert "Woods, Blue sky" in cast.ana.read("table")
    with translation.override("es"):
        assert (across(term(Terrain.WOODS)), under(term(Weather.CLEAR))) == ("por el bosque", "con blue sky")
    assert dawn.weather_in("Clear, for once") is dawn.weather_in("Blue sky") is Weather.CLEAR
    assert "Clear" in cast.gm.read("catalogue_versions", "weathers")
    cast.gm.client.get("/")
    assert lists.active() is lists.STANDARD


def test_removing_one_asks_first_and_the_day_the_book_and_undo_go_on(at_sea):
    row = parchment(at_sea.campaign, "Coast", 200)
    road(pin(row, "Alba", "town", 900, 900), pin(row, "Brea", "town", 5000, 3000), (SEA.value, 50))
    at_sea.gm.do("day.finish")

    asked = remove(at_sea, TERRAINS, "Open <sea>")
    assert asked.status_code == 428
    assert "the day under way, the journey to There and the road from Alba to Brea" in text_of(asked.text)
    remove(at_sea, TERRAINS, "Open <sea>", confirmed="yes")
    remove(at_sea, WEATHERS, "Ash (hot)", confirmed="yes")

    assert SEA not in at_sea.state.terrains.offered
    assert 'value="weather:Ash (hot)" selected' in (page := at_sea.gm.read("journey"))
    assert 'name="weather" value="weather:Ash' not in page
    assert "#scenery-sea" in at_sea.ana.read("map", row.uuid)
    assert "Open &lt;sea&gt;" in at_sea.ana.get("book_route").getvalue().decode()
    undo(at_sea)
    assert (at_sea.state.road.position, at_sea.state.topography) == (0, 13)


def test_a_new_entry_never_takes_the_key_of_one_that_was_renamed(at_sea):
    edit(at_sea, TERRAINS, "Open <sea>", name="The Grey")
    at_sea.gm.post("new_listed", "terrains", name="Open <sea>", difficulty=2, speed="full", scenery="sea")

    assert (at_sea.state.topography, at_sea.state.terrains[Terrain("terrain1:Open <sea>")].difficulty) == (13, 2)


def test_a_new_entry_that_is_sent_twice_is_saved_once(cast):
    assert cast.gm.post("new_listed", "weathers", name="Ash (hot)", adds=4, sky="dark").status_code == 302
    assert len(WEATHERS.read(cast.campaign)) == len(Weather) + 1


def test_a_good_that_suits_a_removed_one_keeps_it_through_its_form_and_a_file(cast):
    remove(cast, TERRAINS, "swamp", confirmed="yes")
    cast.campaign.refresh_from_db()
    goods = GOODS.read(cast.campaign)

    edit(cast, GOODS, word(next(good.label for good in goods.values() if good.suits is Terrain.SWAMP)))

    assert GOODS.read(cast.campaign) == goods
    assert set(bring_in(cast, "goods", spreadsheet.write(GOODS, goods.values()))[0]) == {Fate.PRESENT}
    assert 'value="swamp"' not in str(GOODS.form(None, None)["suits"])


def test_a_list_holds_a_hundred(cast):
    with pytest.raises(Unreadable):
        bring_in(cast, "weathers", "\n".join(["Name,Modifier", *(f"Wind {n},1" for n in range(90))]).encode())


def test_the_starters_come_back_under_their_own_keys(cast):
    cast.gm.post("remove_starters", "terrains", confirmed="yes")
    assert cast.state.terrains.offered == (SEA,)

    cast.gm.post("copy_catalogue", "terrains")

    assert set(cast.state.terrains.offered) == {SEA, *Terrain}


def test_another_campaigns_key_is_refused(cast):
    sent = cast.gm.send("journey.plan", origin="Here", destination_name="There", terrain_0="terrain:Moon", km_0=9)

    assert sent.status_code == 422


def test_a_road_is_drawn_across_one(cast):
    row = parchment(cast.campaign, "Coast", 200)
    ends = {"start": pin(row, "Alba", "town", 900, 900).uuid, "end": pin(row, "Brea", "town", 5000, 3000).uuid}

    cast.gm.post("new_road", row.uuid, htmx=True, bends="30,30,terrain%3AOpen%20%3Csea%3E", terrain="hills", **ends)

    assert cast.campaign.roads.get().stretches == [[SEA.value, None], ["hills", None]]


def test_dawn_rolls_the_table_that_is_marked_for_one(cast):
    cast.gm.do("journey.plan", origin="Here", destination_name="There", terrain_0=SEA.value, km_0=200)
    cast.campaign.random_tables.create(name="At sea", text="ash (hot)\nMore ash (hot)", use=weather.use_for(None, SEA))

    assert 'value="weather:Ash (hot)" checked' in cast.gm.read("table")


def test_a_forecast_takes_them_to_its_process(at_sea):
    table = pickle.loads(pickle.dumps(journey_forecast.setting_out(at_sea.state)))

    assert (table.topography, route.days_to_go(table)) == (13, 4)


@pytest.mark.parametrize("language", ["en", "es"])
@pytest.mark.parametrize("shelf", [TERRAINS, WEATHERS], ids=lambda shelf: shelf.kind)
def test_a_csv_file_reads_back_equal(cast, shelf, language):
    with translation.override(language):
        fates, _plan = bring_in(cast, shelf.kind, spreadsheet.write(shelf, shelf.read(cast.campaign).values()))

    assert set(fates) == {Fate.PRESENT}


def test_a_monster_has_several_habitats_or_all(cast):
    text = 'Name,Level,HP,Habitat\nReed hog,2,12,"Woods, pantano, open <sea>"\nTin jay,1,8,All\n'
    bring_in(cast, "monsters", text.encode())[1].store(Choices(cast.gm.member, "key"))
    edit(cast, MONSTERS, "Reed hog", level=3)
    bestiary = MONSTERS.read(cast.campaign)

    assert bestiary[cast.listed(MONSTERS, "Reed hog")].habitats == (Terrain.WOODS, Terrain.SWAMP, SEA)
    assert [bestiary[key].name for key in wildlife.living_in(bestiary, SEA, Season.SPRING)] == ["Tin jay", "Reed hog"]
    assert set(bring_in(cast, "monsters", spreadsheet.write(MONSTERS, bestiary.values()))[0]) == {Fate.PRESENT}


def test_an_archive_brings_them_along(at_sea):
    copy = imported(exported(at_sea.campaign), at_sea.gm.user)

    assert store.load(copy).topography == 13


def test_a_cached_fragment_does_not_show_one_campaigns_names_in_another(cast):
    fragment = Template("{% load cache %}{% cache None sky %}{{ name }}{% endcache %}")
    edit(cast, WEATHERS, "drizzle", name="Mizzle")
    cast.campaign.refresh_from_db()
    lists.activate(cast.campaign)

    assert fragment.render(Context({"name": word(Weather.RAIN)})) == "Mizzle"
    with lists.standard():
        assert fragment.render(Context({"name": word(Weather.RAIN)})) == "drizzle"
