"""Dates, who was there, the featured player and the credit."""

from types import SimpleNamespace

import pytest
from django.test import Client

from campaign.core import seats
from campaign.journal import details
from tests.web.diary import save_entry, send, shown
from tests.web.pages import form_with

EXTRAS = {
    "played_on": "2012-01-15",
    "days": "3rd to 5th of Frost",
    "featured": "ben",
    "featured_for": "For the bridge.",
    "credit_title": "The Mill",
    "credit_author": "A. Writer",
    "credit_url": "https://example.com/mill",
}


def test_an_entry_shows_its_session(cast):
    entry = save_entry(cast.ana, **EXTRAS, **{f"part_{cast.ben.traveller}": "aside"})

    assert shown(cast.reader, ".days, .byline, .leaf footer p", "entry", entry.uuid) == [
        "3rd to 5th of Frost",
        "ana · played on Jan. 15, 2012",
        "With Anabel",
        "Set aside: Benito",
        "Featured player: benFor the bridge.",
        "Published adventure: The Mill, by A. Writer",
    ]


def test_a_character_who_is_away_starts_set_aside():
    sheets = [SimpleNamespace(id="a", away=False), SimpleNamespace(id="b", away=True)]

    assert details.usual_parts(sheets) == {"part_a": "present", "part_b": "aside"}


def test_an_edit_keeps_what_it_does_not_send_and_clears_what_it_sends_empty(cast):
    entry = save_entry(cast.ana, **EXTRAS)
    before, was = details.Details.of(entry), cast.ana.get("edit_entry", entry.uuid).context["form"].initial["was"]

    cast.ana.post("edit_entry", entry.uuid, number=1, title="New", text="New.", was=was)
    entry.refresh_from_db()

    assert (entry.title, details.Details.of(entry)) == ("New", before)
    assert details.Details.of(save_entry(cast.ana, entry)) == before
    assert save_entry(cast.ana, entry, days="").days == ""


def test_an_entry_outlives_a_character_and_gains_no_newcomer(cast):
    entry = save_entry(cast.ana, **{f"part_{cast.ana.traveller}": ""})
    cast.campaign.pieces.filter(uuid=cast.ben.traveller).update(in_play=False)

    assert details.Details.of(save_entry(cast.ana, entry, title="New")).present == ("Benito",)


@pytest.mark.parametrize(
    ("typed", "problem"),
    [
        ({"credit_url": "javascript:alert(1)"}, "Enter a valid URL."),
        ({"credit_url": "ftp://example.com/a"}, "Enter a valid URL."),
        ({"credit_title": ""}, "Say what the adventure is called."),
        ({"featured": ""}, "Say who it was."),
        ({"featured_for": "For {{lying}}"}, "it cannot hold a secret"),
        ({"played_on": "2012-02-31"}, "Enter a valid date."),
    ],
)
def test_a_wrong_detail_is_unfolded_and_nothing_typed_is_lost(cast, typed, problem):
    page = save_entry(cast.gm, **EXTRAS | typed).text
    sent = form_with(page, "Save the entry")[1]

    assert problem in page.partition('class="more" open')[2].partition("</details>")[0]
    assert {name: sent[name][0] for name in EXTRAS} == EXTRAS | typed


def test_an_address_needs_no_scheme(cast):
    assert save_entry(cast.ana, credit_title="A", credit_url="example.com/a").credit_url == "https://example.com/a"


def test_a_change_of_details_alone_is_news_and_merges_with_an_open_form(cast):
    entry = save_entry(cast.ana)
    page, revision = cast.ana.read("edit_entry", entry.uuid), cast.ana.revision()
    save_entry(cast.gm, entry, featured="Zoe")

    assert cast.ana.revision() > revision

    send(cast.ana, page, "Save the entry", days="Thaw")

    assert cast.campaign.entries.values_list("featured", "days").get() == ("Zoe", "Thaw")


def test_details_sent_after_the_login_expired_are_there_after_signing_in(cast):
    browser = Client()
    browser.post(cast.ana.url("new_entry"), {"text": "Words", f"part_{cast.ben.traveller}": "aside", **EXTRAS})
    browser.force_login(cast.ana.user)

    sent = form_with(browser.get(cast.ana.url("new_entry")).text, "Save the entry")[1]

    assert ({name: sent[name][0] for name in EXTRAS}, sent[f"part_{cast.ben.traveller}"]) == (EXTRAS, ["aside"])


def test_the_tally_counts_by_name_and_leaves_out_removed_entries(cast):
    entries = [save_entry(cast.gm, featured=name) for name in ("Zoë", "BEN", "zoe", "Zoë", "ben")]
    cast.gm.post("remove_entry", entries[-1].uuid)

    assert shown(cast.reader, ".tally h2, .times", "featured") == ["Zoë", "3", "ben", "1", "ana", "0"]


def test_a_seat_that_is_kept_is_tallied_under_the_name_of_its_player(cast):
    cast.campaign.memberships.create(user=seats.placeholder("zoe"), role="player", kept_for="zoe")
    save_entry(cast.gm, featured="Zoe")

    assert shown(cast.reader, ".tally h2", "featured") == ["zoe", "ana", "ben"]
