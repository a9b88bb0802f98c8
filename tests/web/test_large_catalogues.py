"""Finding entries in a catalogue's list, and the copy of a catalogue that a worker keeps in memory."""

from bs4 import BeautifulSoup
from django.db import transaction

from campaign.catalogues.ryuutama.catalogues import HERBS
from rules.frozen import replace


def listed(person, **query):
    page = BeautifulSoup(person.read("catalogue", "herbs", **query), "html.parser")
    return page, [name.text for name in page.select("#entries b")]


def test_the_list_finds_by_parts_of_words_and_its_pages_keep_the_search(cast):
    HERBS.add(cast.campaign, (replace(HERBS.starters[0], name=f"Tizón {number:03}") for number in range(105)))

    first, names = listed(cast.gm, find="TIZON")

    assert (len(names), first.select("#entries nav a")[0]["href"]) == (24, "?find=TIZON&page=2")
    assert listed(cast.gm, find="TIZON", page=5)[1] == [f"Tizón {number:03}" for number in range(96, 105)]
    assert listed(cast.gm, find="042 tiz")[1] == ["Tizón 042"]
    assert "No name has “zzz” in it." in listed(cast.gm, find="zzz")[0].text


def test_a_catalogue_is_read_again_only_when_it_has_changed(cast, django_assert_num_queries):
    campaign, before = cast.campaign, HERBS.contents(cast.campaign)
    one, other, *_rest = before.entries
    with django_assert_num_queries(1):
        assert HERBS.contents(campaign) is before

    with transaction.atomic():
        HERBS.write(campaign, one, replace(before.entries[one], price=777))
        assert HERBS.read(campaign)[one].price == 777
        transaction.set_rollback(True)
    assert HERBS.read(campaign) == before.entries

    HERBS.mark_removed(campaign, [one])
    assert list(HERBS.read(campaign, removed=True)) == [one]
    HERBS.mark_removed(campaign, [one], False)
    HERBS.mark_removed(campaign, [other])
    assert list(HERBS.read(campaign, removed=True)) == [other]
