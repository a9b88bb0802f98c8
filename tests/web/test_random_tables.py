"""Writing random tables and rolling on them, and what Ryuutama's dawn and bestiary make of them."""

import pytest
from django.utils import translation

from campaign.core.wording import word
from campaign.journal.random_tables.library import Library
from rules.ryuutama import weather
from rules.ryuutama.tables import Season, Terrain, Weather
from tests.builders import Always, Faces
from tests.web.deeds import undo
from tests.web.diary import save_page
from tests.web.random_tables import last_lines, save_table, send_table


def starter(cast, name):
    return Library(cast.campaign).named(name).id


def opened(cast, table):
    return cast.gm.get("edit_random_table", table).context["form"].initial


def test_every_starter_rolls_and_reaches_each_reader_in_their_language(any_cast):
    for table in Library(any_cast.campaign).listed():
        assert "Chance" in any_cast.gm.read("random_table", table.id)
        any_cast.gm.do("table.roll", table=table.id)

    any_cast.gm.do("table.roll", Faces(2, 6), table=starter(any_cast, "Rumours"))

    assert last_lines(any_cast.ana) == ["Rumours", "Old Fennel pays for everything with wet coins."]
    with translation.override("es"):
        assert last_lines(any_cast.ana) == ["Rumores", "El viejo Hinojo lo paga todo con monedas mojadas."]


def test_a_roll_from_the_table_is_logged_and_can_be_secret_or_undone(cast):
    table = save_table(cast.gm, "Beasts", "**1d4** wolves near [[Saltmere]] {{hungry}}.")
    assert cast.gm.tap("Beasts", "table").status_code < 400
    cast.gm.do("table.roll", Always(3), table=table)
    assert last_lines(cast.gm) == ["Beasts", "3 wolves near Saltmere.", "Hungry", "1d4"]

    cast.gm.do("table.roll", Always(2), table=table, private=True)
    assert last_lines(cast.ana) == ["Beasts", "3 wolves near Saltmere.", "1d4"]

    undo(cast)
    assert cast.campaign.events.filter(command="table.roll").first().undone
    assert cast.ana.send("table.roll", table=table).status_code == 403


def test_players_get_no_name_of_a_secret_page_even_a_removed_one(cast):
    save_page(cast.gm, name="Odo", secret="on")
    cast.gm.post("remove_topic", save_page(cast.gm, name="Brin", secret="on").uuid)
    table = save_table(cast.gm, "Met", "[[Odo|A rower]] greets [[Odo]], [[Brin]] and [[Anabel]]")

    cast.gm.do("table.roll", table=table)

    assert last_lines(cast.ana) == ["Met", "A rower greets (…), (…) and Anabel"]


def test_rows_keep_to_a_table_that_is_renamed_or_removed(cast):
    inner = save_table(cast.gm, "Birds", "An owl")
    outer = save_table(cast.gm, "Sights", "[[birds]] flies by")

    save_table(cast.gm, "Fowl", "An owl", inner)
    save_table(cast.gm, "Birds", "A crow")
    cast.gm.post("remove_random_table", inner)
    cast.gm.do("table.roll", table=outer)

    assert opened(cast, outer)["text"] == "[[table: Fowl]] flies by"
    assert last_lines(cast.ana) == ["Sights", "An owl flies by"]


def test_a_renamed_starter_keeps_its_rows_in_both_languages_and_its_place_in_others(cast):
    names = starter(cast, "Names")
    save_table(cast.gm, "Folk", opened(cast, names)["text"], names)

    cast.gm.do("table.roll", Faces(2, 6), table=starter(cast, "Rumours"))

    with translation.override("es"):
        assert last_lines(cast.gm) == ["Rumores", "El viejo Hinojo lo paga todo con monedas mojadas.", "Folk"]


def test_a_loop_and_too_deep_a_chain_are_refused_by_name(cast):
    first = save_table(cast.gm, "A", "Leaf")
    for outer, inner in ("BA", "CB", "DC", "ED"):
        save_table(cast.gm, outer, f"[[table: {inner}]]")

    assert "for ever: A → C → B → A." in send_table(cast.gm, "A", "[[table: C]]", first).text
    assert "for ever: F → F." in send_table(cast.gm, "F", "[[table: F]]").text
    assert "deeper: F → E → D → C → B → A." in send_table(cast.gm, "F", "[[table: E]]").text


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("Beasts", "1-2 Wolf\n4 Fox", "Line 2, “4 Fox”: before it, no row has 3."),
        ("Beasts", "Fox\n[[table: Wolf]]", "No table is called “Wolf”."),
        ("rumores", "Wolf", "already has that name"),
    ],
)
def test_a_bad_table_comes_back_as_it_was_typed(cast, name, text, message):
    reply = send_table(cast.gm, name, text)

    assert (reply.status_code, message in reply.text, text in reply.text) == (422, True, True)
    assert not cast.campaign.random_tables.exists()


def test_two_gms_edits_are_merged_and_a_version_can_be_restored(cast):
    table = save_table(cast.gm, "Beasts", "A wolf.\nA bear.\nA fox.")
    was = opened(cast, table)["was"]

    save_table(cast.gm, "Beasts", "A grey wolf.\nA bear.\nA fox.", table, was=was)
    save_table(cast.gm, "Beasts", "A wolf.\nA bear.\nA fox.\nAn owl.", table, was=was)
    assert opened(cast, table)["text"] == "A grey wolf.\nA bear.\nA fox.\nAn owl."

    oldest = cast.campaign.versions.filter(subject=f"table:{table}").last()
    sent = cast.gm.get("random_table_history", table, version=oldest.uuid).context["sent"]
    cast.gm.post("edit_random_table", table, **dict(sent))
    assert opened(cast, table)["text"] == "A wolf.\nA bear.\nA fox."


def test_a_removed_starter_comes_back_beside_its_namesake_and_search_finds_it(cast):
    rumours = starter(cast, "Rumours")
    cast.gm.post("remove_random_table", rumours)
    assert "wet coins" not in cast.gm.read("search", q="pays")
    save_table(cast.gm, "Rumours", "None")

    cast.gm.tap("Restore", "deleted")

    assert opened(cast, rumours)["name"] == "Rumours (2)"
    assert "wet coins" in cast.gm.read("search", q="pays")
    assert "wet coins" not in cast.ana.read("search", q="pays")


def plan(cast, terrain):
    cast.gm.do("journey.plan", origin="Here", destination_name="There", terrain_0=terrain, km_0=900)


def offered(cast):
    return cast.gm.get("table").context["today"]["weather"]


def test_dawn_offers_the_same_weather_each_time_and_one_tap_takes_it(cast):
    plan(cast, "woods")
    (offer,) = {offered(cast) for _ in range(3)}

    cast.gm.tap("Begin the day's travel", "table")

    assert cast.state.day.weather is offer


def test_the_gms_own_weather_table_outranks_the_seasons(cast):
    plan(cast, "alpine")
    spring = starter(cast, "Weather in spring")
    save_table(cast.gm, "Spring", "Drizzle, all day", spring, use=weather.use_for(Season.SPRING, None))
    assert offered(cast) is Weather.SNOW

    peaks = weather.use_for(None, Terrain.ALPINE)
    assert "to name a weather" in send_table(cast.gm, "Peaks", "Frogs", use=peaks).text
    save_table(cast.gm, "Peaks", "Hard rain", use=peaks)
    assert offered(cast) is Weather.HARD_RAIN


def test_with_no_weather_table_dawn_offers_yesterdays(cast):
    plan(cast, "woods")
    cast.gm.post("remove_random_table", starter(cast, "Weather in spring"))
    cast.gm.do("day.begin", kind="travel", weather="fog")
    cast.gm.do("day.finish")

    assert offered(cast) is Weather.FOG


@pytest.mark.parametrize(("season", "name"), [("winter", "Wolf"), ("autumn", "Moss boar")])
def test_an_encounter_fits_the_place_and_the_season_and_is_one_tap_from_a_fight(cast, season, name):
    cast.gm.do("time.calendar", season=season)
    cast.set_out()
    revision = cast.ana.revision()

    cast.gm.tap("An encounter here", "table")
    assert (cast.ana.revision(), name in cast.ana.read("table")) == (revision, False)
    cast.gm.tap("Fight them", "table")

    assert [word(c.monster.name) for c in cast.state.battle.combatants if c.monster] == [name]
    assert cast.state.sighting is None


def test_a_tables_page_links_the_tables_in_its_rows_and_not_its_dice(cast):
    page = cast.gm.read("random_table", save_table(cast.gm, "Met", "[[2d6]] friends of [[tabla: nombres]]"))

    assert ("2d6 friends of" in page, cast.gm.url("random_table", starter(cast, "Names")) in page) == (True, True)


def test_a_roll_links_the_public_pages_of_its_row(cast):
    page = save_page(cast.gm, name="Odo")
    cast.gm.do("table.roll", table=save_table(cast.gm, "Met", "[[Odo|A rower]] waves"))

    assert cast.ana.url("topic", page.uuid) in cast.ana.read("log")
