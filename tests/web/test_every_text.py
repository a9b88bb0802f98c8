"""Texts outside the diary take the same markup, links, secrets and pictures."""

from django import forms

from campaign.catalogues.ryuutama.catalogues import GOODS
from rules.frozen import replace
from tests.web.diary import save_entry, save_page, shown, upload
from tests.web.maps import make_map, make_pin, make_road, save_map
from tests.web.pages import errors, form_with
from tests.web.scenes import soup

TEXT = "**Ask** [[Mayor]]. {{XYZZY}}"


def assert_marked_up(cast, *page):
    mayor = cast.ana.url("topic", cast.campaign.topics.get(name="Mayor").uuid)
    read = soup(cast.ana, *page)
    assert "Ask" in [one.text for one in read.select(".prose strong")]
    assert read.select(f'.prose a[href="{mayor}"]')
    assert "XYZZY" not in str(read)
    assert "XYZZY" in shown(cast.gm, ".prose [data-secret]", *page)


def test_a_player_edits_notes_around_the_gms_secret(any_cast):
    cast, who = any_cast, any_cast.ana.character
    save_page(cast.gm, name="Mayor")
    shown_code, hidden_code = upload(cast.gm), upload(cast.gm, size=(9, 9))
    cast.gm.post("notes", who, text=f"{TEXT} ![](img:{shown_code}) {{{{![](img:{hidden_code})}}}}")
    typed = soup(cast.ana, "sheet", who).select_one("#notes textarea").text

    cast.ana.post("notes", who, text=f"First.\n\n{typed}")

    assert_marked_up(cast, "sheet", who)
    assert [cast.ben.get("illustration", code).status_code for code in (shown_code, hidden_code)] == [200, 404]
    assert "not available" in cast.ana.post("notes", who, text=f"![](img:{hidden_code})").text
    assert "XYZZY" not in cast.ana.read("notes_history", who) + cast.ana.read("print_sheet", who)


def test_an_adventure_and_the_ryuujin_are_marked_up_and_the_log_has_their_public_words(cast):
    gm = cast.gm
    save_page(gm, name="Mayor")
    gm.post("new_adventure", title="North", goal=TEXT)
    adventure = cast.campaign.adventures.get()
    gm.post("new_scene", adventure.uuid, number=1, title="Gate", senses=f"{TEXT} 1d6*2")
    gm.do("adventure.play", scene=adventure.scenes.get().uuid)
    gm.do("ryuujin.describe", name="Orvalle", colour="green", appearance=TEXT)
    gm.do("ryuujin.introduce")

    for page in (("adventure", adventure.uuid), ("ryuujin",), ("table",)):
        assert_marked_up(cast, *page)
    assert "Ask Mayor. 1d6*2" in cast.ana.read("log")
    assert "XYZZY" not in cast.ana.read("log") + cast.ana.read("adventures")


def test_an_items_link_survives_a_rename_and_so_does_undo(cast):
    mayor, tent = save_page(cast.gm, name="Mayor"), cast.listed(GOODS, "tent")
    GOODS.write(cast.campaign, tent, replace(GOODS.read(cast.campaign)[tent], text=TEXT))
    bought = cast.ana.do("shop.buy", character=cast.ana.traveller, **{f"buy_{tent}": 1})
    assert_marked_up(cast, "sheet", cast.ana.traveller)
    assert "Ask Mayor." in cast.ana.read("shop", find="tent")

    save_page(cast.gm, mayor, name="Maren")
    save_page(cast.gm, name="Mayor")

    assert cast.ana.url("topic", mayor.uuid) in cast.ana.read("sheet", cast.ana.traveller)
    assert GOODS.read(cast.campaign)[tent].text == "**Ask** [[Maren|Mayor]]. {{XYZZY}}"
    cast.gm.do("undo", event=bought.event.uuid)
    assert cast.ana.url("topic", mayor.uuid) not in cast.ana.read("sheet", cast.ana.traveller)


def test_links_follow_a_character_who_is_renamed(cast):
    name, sheet = cast.state.traveller(cast.ana.traveller).name, cast.ana.url("sheet", cast.ana.traveller)
    entry = save_entry(cast.gm, text=f"[[{name}]] sang.")

    def link():
        found = soup(cast.ben, "entry", entry.uuid).select_one(".prose a")
        return found.text, found["href"]

    page = cast.ana.read("sheet", cast.ana.traveller)
    fold = soup(cast.ana, "sheet", cast.ana.traveller).select_one("#describe > summary")
    action, data = form_with(page, "Save", fold.text)
    cast.ana.client.post(action, data | {"name": "Wren"})
    assert cast.state.traveller(cast.ana.traveller).name == "Wren"
    assert link() == (name, sheet)

    save_page(cast.gm, name=name)
    assert link() == (name, sheet)


def test_the_planner_offers_the_places_that_everyone_knows(cast):
    for name, kind, secret in (("Ash", "town", ""), ("Lair", "place", "on"), ("Osian", "person", "")):
        save_page(cast.gm, name=name, kind=kind, secret=secret)

    assert [one["value"] for one in soup(cast.gm, "plan_journey").select("#known-places option")] == ["Ash"]


def test_every_game_has_the_same_places(any_cast):
    places = ["Table", "Party", "Map", "World", "Diary"]

    assert shown(any_cast.ana, ".tabs a", "table") == places
    assert shown(any_cast.gm, ".tabs a", "table") == [*places, "Prepare"]
    for route, place in (("hooks", "World"), ("threads", "Diary"), ("random_tables", "Prepare"), ("fight", "Table")):
        assert shown(any_cast.gm, ".tabs [aria-current]", route) == [place]


def test_prepare_leads_straight_to_every_catalogue(any_cast):
    doors = {link["href"] for link in soup(any_cast.gm, "prepare").select(".doors a")}

    assert {any_cast.gm.url("catalogue", kind) for kind in any_cast.campaign.game.catalogues} <= doors


def test_adventures_are_in_prepare_for_the_gm_and_in_the_diary_for_players(any_cast):
    assert shown(any_cast.gm, ".tabs [aria-current]", "adventures") == ["Prepare"]
    assert shown(any_cast.ana, ".tabs [aria-current]", "adventures") == ["Diary"]


def test_the_names_on_maps_journeys_the_calendar_and_the_ryuujin_refuse_a_secret(cast):
    gm, name, row = cast.gm, "Mill {{a trap}}", make_map(cast.campaign)
    road = make_road(make_pin(row, "Here", 900, 900), make_pin(row, "There", 3000, 2000))

    replies = [
        save_map(gm, name=name),
        gm.post("edit_pin", road.start.uuid, htmx=True, name=name),
        gm.post("edit_road", road.uuid, htmx=True, name=name),
        gm.send("journey.plan", origin=name),
        gm.send("time.calendar", year=name),
        gm.send("ryuujin.describe", home=name),
    ]

    assert ["cannot hold a secret" in reply.text for reply in replies] == [True] * 6


def test_every_line_of_a_command_refuses_a_secret_unless_it_is_parsed(any_cast):
    parsed = {"dice", "notation", "versus", "damage", "typed", "value"}

    unguarded = [
        (command, name)
        for command, form in any_cast.campaign.game.commands.items()
        for name, field in form.base_fields.items()
        if type(field) is forms.CharField and type(field.widget) is forms.TextInput and name not in parsed
    ]

    assert unguarded == []


def test_a_name_a_purpose_and_a_list_of_names_refuse_a_secret(cast):
    typed = "Rope {{it is cursed}}"

    replies = {
        "name": cast.gm.send("item.add", character=cast.ana.traveller, kind="other", name=typed),
        "purpose": cast.gm.send("check", character=cast.ana.traveller, notation="STR+DEX", purpose=typed),
        "props": cast.gm.send("fight.begin", typed="wolf", props=f"Cart, {typed}"),
    }

    assert [name for name, reply in replies.items() if "cannot hold a secret" not in errors(reply)[name]] == []
