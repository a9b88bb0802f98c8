"""The party's marker in every game: on the map, the table and the television, and in the book."""

import base64
import io
import re
import zipfile
from xml.etree import ElementTree

import pytest

from campaign.exchange.book.models import Publication
from campaign.table.television.models import TelevisionLink
from tests.web.deeds import undo
from tests.web.diary import soup
from tests.web.maps import give_picture, make_map, make_pin, make_road
from tests.web.walking import MARKER, leaks


def travel(cast, **fields):
    row = make_map(cast.campaign, **fields)
    home, inn = make_pin(row, "Home", 1000, 1000), make_pin(row, "The inn", 3000, 1000)
    make_road(home, inn)
    make_pin(row, f"{MARKER} lair", 2000, 1400, secret=True)
    for pin in (home, inn):
        cast.gm.do("party.move", pin=pin.uuid)
    return row


def marks(svg):
    return {element.get("class") for element in ElementTree.fromstring(svg).iter()} & {"map-party", "map-walked"}


def inset(person):
    return soup(person, "table").select_one("#map-inset img")["src"]


def test_the_gm_moves_the_marker_along_the_road_and_undo_takes_it_back(any_cast):
    travel(any_cast)
    there = inset(any_cast.ana)
    assert marks(any_cast.ana.client.get(there).text) == {"map-party", "map-walked"}
    assert "The party is now at The inn." in any_cast.ana.read("table")

    undo(any_cast)
    assert inset(any_cast.ana) != there
    assert marks(any_cast.ana.read("party_map")) == {"map-party"}


def test_a_secret_pin_is_not_named_and_a_secret_map_is_not_shown(any_cast):
    row = travel(any_cast)
    any_cast.gm.do("party.move", pin=row.pins.get(secret=True).uuid)
    assert leaks(any_cast.ana.read("table") + any_cast.ana.read("maps") + any_cast.ana.read("party_map")) == []

    below = make_map(any_cast.campaign, f"{MARKER} depths", secret=True)
    any_cast.gm.do("party.move", pin=make_pin(below, f"{MARKER} hall", 900, 900).uuid)
    assert leaks(any_cast.ana.read("table") + any_cast.ana.read("maps") + any_cast.ana.read("book_route")) == []
    assert [any_cast.ana.get("party_map").status_code, any_cast.gm.get("book_map", below.uuid).status_code] == [404] * 2


@pytest.mark.parametrize("pictured", [False, True])
def test_the_television_and_the_published_book_show_the_trail_and_no_secret(any_cast, pictured):
    row, campaign, client = travel(any_cast, fog=True), any_cast.campaign, any_cast.visitor.client
    if pictured:
        give_picture(row, (2, 3, 2), b"not read, since it is under the fog")
    TelevisionLink.objects.create(campaign=campaign, token="screen", language="en")
    Publication.objects.create(campaign=campaign, token="book")

    for page in ("/tv/screen/", "/book/book/route/"):
        svg = client.get(re.search(r'<img src="([^"]*/maps?/[^"]*)"', client.get(page).text)[1]).text
        assert (marks(svg), leaks(re.sub(r"base64,[^\"]*", "", svg))) == ({"map-party", "map-walked"}, [])
        assert ('href="data:image/' in svg) == pictured


def test_every_download_holds_the_map(cast):
    row = travel(cast)

    for name in ("book_html", "book_md"):
        found = re.search(r"data:image/svg\+xml;base64,([\w+/=]+)", cast.gm.get(name).getvalue().decode())
        assert "map-walked" in marks(base64.b64decode(found[1]))
    archive = zipfile.ZipFile(io.BytesIO(cast.gm.get("book_zip").getvalue()))
    assert "map-walked" in marks(archive.read(f"pictures/map-{row.uuid}.svg"))
