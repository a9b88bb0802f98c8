import re

import pytest

from campaign.characters.models import Character
from campaign.table.search import sources
from campaign.table.search.query import Query
from tests.web.diary import save_entry
from tests.web.scenes import open_scene, say, soup, words
from tests.web.walking import OutsideSecrets, leaks, plant_what_every_game_has


@pytest.mark.parametrize(
    ("typed", "text", "marked"),
    [
        ("cancion", "Una CANCIÓN triste", ["CANCIÓN"]),
        ("CANCIÓN", "dos canciones", ["cancion"]),
        ("cancion", "cancio\u0301n", ["cancio\u0301n"]),
        ("pinguino ñu", "El nu y el pingüino", ["nu", "pingüino"]),
        ("lobo mula", "Solo un lobo", None),
        ('"old mill"', "the mill is old", None),
        ("“old mill”", "the *old*\nmill", ["old*\nmill"]),
        ("¿dónde?", "No sé donde", ["donde"]),
        ("noa's", "Noa\u2019s name", ["Noa\u2019s"]),
        ("2d6+1 a.*b", "2d6+1 a.*b", ["2d6+1", "a.*b"]),
        ("a.*b", "a long b", None),
        ("straße", "STRAßE", ["STRAßE"]),
        ("竜", "竜人", ["竜"]),
    ],
)
def test_what_a_query_finds(typed, text, marked):
    query = Query.of(typed)

    assert ([piece for piece, hit in query.marked(text) if hit] if query.matches(text) else None) == marked


def test_every_source_is_searched_and_each_hit_leads_to_its_page(cast):
    cast.ana.post("new_entry", number=1, title="Day one", text="word " * 200 + "the **Dragón** <b>woke</b>")
    cast.ana.post("new_topic", kind="person", name="Old Wing", aliases="El dragón")
    cast.ana.post("new_topic", kind="hook", name="Smoke", text="A DRAGON?")
    cast.gm.post("new_topic", kind="town", name="Ash")
    cast.gm.post("add_line", cast.campaign.topics.get(name="Ash").uuid, heading="threats", text="dragones")
    scene = open_scene(cast.gm, "The dragon's cave")
    say(cast.ben, scene, "I greet [[Old Wing|the dragón]].")
    say(cast.ben, scene, "Nothing here.")

    hits = soup(cast.reader, "search", q="dragon").select(".hit")

    assert [words(hit("mark")) for hit in hits] == [
        [found] for found in ("dragón", "DRAGON", "dragon", "Dragón", "dragon", "dragón")
    ]
    assert {cast.reader.client.get(hit["href"], follow=True).status_code for hit in hits} == {200}
    assert re.fullmatch(r"…(word )+the Dragón <b>woke</b>", hits[3].select_one(".excerpt").text.replace("\n", ""))
    assert hits[3]["href"].endswith("#:~:text=Drag%C3%B3n")


def test_a_character_is_found_by_name_and_by_what_the_reader_may_read_of_them(any_cast):
    notes = {"notes": "Anabel's cousin, a **potter**. {{A smuggler.}}", "secret_notes": "A changeling."}
    Character.objects.filter(piece__uuid=any_cast.ben.character).update(**notes)

    def found(person, typed):
        hits = soup(person, "search", q=typed).select(".hit")
        return [hit["href"].split("/")[-2] for hit in hits]

    ana, ben = any_cast.ana.character, any_cast.ben.character
    assert [found(any_cast.reader, typed) for typed in ("benito", "anabel", "potter")] == [[ben], [ana, ben], [ben]]
    for secret in ("smuggler", "changeling"):
        assert (found(any_cast.ben, secret), found(any_cast.gm, secret)) == ([], [ben])
        assert secret not in any_cast.ben.read("search", q="benito")
        assert f"A {secret}" not in OutsideSecrets(any_cast.gm.read("search", q=f"potter {secret[2:]}")).text


def test_results_are_bounded_and_more_are_a_tap_away(cast, monkeypatch):
    monkeypatch.setattr(sources, "RECENT_POSTS", 3)
    scene = open_scene(cast.gm)
    for number in range(10):
        say(cast.ana, scene, f"echo {number}")

    page = soup(cast.ben, "search", q="echo")

    assert words(page.select(".excerpt")) == [f"echo {number}" for number in range(9, 1, -1)]
    assert page.select_one(".hits .button")["href"] == "?q=echo&in=scenes"
    assert len(soup(cast.ben, "search", q="echo", **{"in": "scenes"}).select(".hit")) == 10


@pytest.mark.parametrize(
    ("typed", "message"),
    [("a", "two letters"), ('" ?', "two letters"), ("x" * 101, "at most 100"), ("\\d[ (?", "Nothing has")],
)
def test_an_odd_query_gets_a_message(cast, typed, message):
    assert message in cast.ana.read("search", q=typed)


def test_only_the_gm_finds_a_secret_by_the_words_beside_it(cast):
    plant_what_every_game_has(cast, cast.ana.traveller)
    secret = ("inline", "block", "plot", "past", "alias", "usurper", "hushed", "confided", "behind")
    removed = ("removed", "razed", "retracted")

    def found(person, *terms):
        return {term: soup(person, "search", q=term) for term in terms}

    gms = found(cast.gm, *secret, "public")
    assert [term for term in secret if not leaks(str(gms[term]))] == []
    assert [term for term, page in gms.items() if leaks(OutsideSecrets(str(page)).text)] == []
    assert [term for term, page in found(cast.gm, *removed).items() if page.select(".hit")] == []
    assert [term for term, page in found(cast.ben, *secret).items() if page.select(".hit")] == ["hushed", "confided"]
    cast.gm.post("preview", on=1)
    for person in (cast.ana, cast.reader, cast.gm):
        pages = found(person, *secret, *removed, "xyzzy", "public")
        assert [term for term, page in pages.items() if page.select(".hit")] == ["public"]
        assert leaks(str(pages["public"])) == []


@pytest.mark.parametrize("field", ["days", "featured_for", "credit_title", "credit_author"])
def test_an_entry_is_found_by_its_details(cast, field):
    save_entry(cast.ana, **{"title": "The ford", "featured": "Zoe", "credit_title": "A tale", field: "Deshielo"})

    page = soup(cast.ben, "search", q="deshielo")

    assert ("The ford" in page.main.text, page.mark.text) == (True, "Deshielo")
