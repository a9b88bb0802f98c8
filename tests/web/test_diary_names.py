"""What an entry is called, and where the name of a character leads."""

import pytest

from tests.web.diary import save_entry, save_page, shown


@pytest.mark.parametrize(("days", "title"), [("", "Session 104"), ("3 Thaw", "3 Thaw")])
def test_an_entry_needs_no_title(company, days, title):
    company.ana.post("new_entry", number=104, title="", text="We met.", days=days)

    assert company.campaign.entries.get().title == title


def test_a_characters_name_leads_to_their_sheet_and_in_the_book_to_the_party(company):
    entry = save_entry(company.ana, title="t", text="[[anabel|She]] fell.")

    page = company.ben.read("entry", entry.uuid)

    assert f'href="{company.ben.url("sheet", company.ana.hero)}"' in page
    assert "Names without a page" not in page
    assert shown(company.ben, '.prose [href$="/party/"]', "book_entry", entry.number) == ["She"]


@pytest.mark.parametrize("secret", ["", "on"])
def test_a_page_takes_the_name_from_a_character_unless_it_is_secret(company, secret):
    save_page(company.gm, name="Anabel", secret=secret)
    entry = save_entry(company.ana, title="t", text="[[Anabel]] fell.")

    for person in (company.ben, company.gm):
        assert (person.url("sheet", company.ana.hero) in person.read("entry", entry.uuid)) == bool(secret)
