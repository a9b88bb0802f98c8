"""What an entry is called, and where the name of a character leads."""

import pytest

from tests.web.diary import save_entry, save_page, shown
from tests.web.scenes import soup


@pytest.mark.parametrize(("days", "title"), [("", "Session 104"), ("3 Thaw", "3 Thaw")])
def test_an_entry_needs_no_title(cast, days, title):
    cast.ana.post("new_entry", number=104, title="", text="We met.", days=days)

    assert cast.campaign.entries.get().title == title


def test_a_characters_name_leads_to_their_sheet_and_in_the_book_to_the_party(cast):
    entry = save_entry(cast.ana, title="t", text="[[anabel|She]] fell.")

    page = cast.ben.read("entry", entry.uuid)

    assert f'href="{cast.ben.url("sheet", cast.ana.character)}"' in page
    assert "Names without a page" not in page
    assert shown(cast.ben, '.prose [href$="/party/"]', "book_entry", entry.number) == ["She"]


@pytest.mark.parametrize("secret", ["", "on"])
def test_a_page_takes_the_name_from_a_character_unless_it_is_secret(cast, secret):
    save_page(cast.gm, name="Anabel", secret=secret)
    entry = save_entry(cast.ana, title="t", text="[[Anabel]] fell.")

    for person in (cast.ben, cast.gm):
        assert (person.url("sheet", cast.ana.character) in person.read("entry", entry.uuid)) == bool(secret)


@pytest.mark.parametrize("names", [("Peña", "Pena"), ("パン", "バン")])
def test_names_that_differ_by_an_accent_are_two_pages_and_each_link_finds_its_own(cast, names):
    pages = [save_page(cast.ana, name=name) for name in names]
    entry = save_entry(cast.ana, text=" ".join(f"[[{name}]]" for name in reversed(names)))

    links = soup(cast.ana, "entry", entry.uuid).select(".prose a")

    assert [link["href"] for link in links] == [cast.ana.url("topic", page.uuid) for page in reversed(pages)]


@pytest.mark.parametrize(("name", "typed"), [("K'tharr", "K’tharr"), ("Águeda", "agueda")])
def test_a_link_forgives_a_curly_apostrophe_and_a_missing_accent(cast, name, typed):
    page = save_page(cast.ana, name=name)
    entry = save_entry(cast.ana, title="The visit", text=f"[[{typed}]]")

    assert soup(cast.ana, "entry", entry.uuid).select_one(".prose a")["href"] == cast.ana.url("topic", page.uuid)
    assert "The visit" in soup(cast.ana, "topic", page.uuid).select_one("#mentions").text


def test_a_secret_pages_name_behind_other_words_stays_secret(cast):
    page = save_page(cast.gm, name="The Traitor", secret="on")

    entry = save_entry(cast.gm, text="We met [[The Traitor|the miller]] today.")

    assert entry.text == "We met the miller today."
    assert cast.gm.url("topic", page.uuid) in cast.gm.read("entry", entry.uuid)
