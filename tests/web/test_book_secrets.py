"""The book is the public view whoever asks, and its published link opens the book and nothing else."""

import re

import pytest
from bs4 import BeautifulSoup
from django.urls import reverse

from campaign.exchange.book.models import Publication
from tests.web.bodies import body
from tests.web.casts import new_cast
from tests.web.diary import upload
from tests.web.planting import plant
from tests.web.walking import MARKER, leaks, urls

PUBLIC = ("The Long Road", "Anabel", "Public words", "Public person", "Public caption", "Public post", "WEBP")


def publish(cast):
    cast.gm.tap("Publish", "book_publishing")
    return re.search(r'value="http://testserver(/book/[^"]+)"', cast.gm.read("book_publishing"))[1]


def walk_the_book(cast, values):
    cast.gm.tap("Revoke", "book_publishing")
    link = publish(cast)
    every = list(urls(values | {"book_token": [link.split("/")[2]]}))
    outer = [url for url in every if url.startswith(link)]
    inner = [url.replace(link, cast.gm.url("book")) for url in outer]

    for person, addresses in ((cast.visitor, outer), (cast.gm, outer), (cast.gm, inner)):
        seen = {url: body(person.client.get(url)) for url in addresses}
        assert {url: leaks(text) for url, text in seen.items() if leaks(text)} == {}
        for url in (url for url in addresses if re.search(r"book\.\w+$", url)):
            assert [words for words in PUBLIC if words not in seen[url]] == []
        if addresses is outer:
            assert [url for url, text in seen.items() if str(cast.campaign.id) in text] == []

    cast.gm.tap("Revoke", "book_publishing")
    assert {cast.visitor.client.get(url).status_code for url in outer} == {404}


def test_no_page_or_file_of_a_ryuutama_book_has_a_secret_or_outlives_its_link(cast, planted):
    cast.gm.do("fight.end", ending="called_off")
    cast.gm.do("day.finish")

    assert "Day 1" in cast.gm.read("book_route")
    walk_the_book(cast, planted)


def test_no_page_or_file_of_another_games_book_has_a_secret_or_outlives_its_link(other_cast):
    walk_the_book(other_cast, plant(other_cast).values)


@pytest.mark.parametrize("name", ["book_html", "book_md", "book_zip"])
def test_the_walk_would_see_a_marker_inside_a_downloaded_picture(cast, name):
    cast.gm.post("new_entry", number=1, title="t", text=f"![](img:{upload(cast.gm)})")
    cast.campaign.illustrations.update(data=f"{MARKER} pixels".encode())

    assert leaks(body(cast.ana.get(name))) == [f"{MARKER} pixels"]


def test_only_a_gm_publishes_and_revokes(cast):
    others = (cast.ana, cast.reader, cast.outsider, cast.visitor)
    assert [person.post("publish_book").status_code for person in others] == [403, 403, 404, 302]
    assert not Publication.objects.exists()

    link = publish(cast)
    assert [person.post("unpublish_book").status_code for person in others] == [403, 403, 404, 302]
    assert [person.get("book").status_code for person in others] == [200, 200, 404, 302]
    assert cast.visitor.client.get(link).status_code == 200
    assert "The GM has published it" in cast.ana.read("book")


def test_a_second_tap_keeps_the_link_and_publishing_again_makes_a_new_one(cast):
    first = publish(cast)
    cast.gm.post("publish_book")
    assert first in cast.gm.read("book_publishing")

    cast.gm.tap("Revoke", "book_publishing")
    second = publish(cast)
    assert [cast.visitor.client.get(link).status_code for link in (first, second)] == [404, 200]


def test_the_published_book_is_not_indexed_or_kept_and_names_no_account(cast):
    link = publish(cast)

    for response in (cast.ana.client.get(link + rest) for rest in ("", "party/", "whole/", "book.html")):
        assert (response["Referrer-Policy"], response["Cache-Control"]) == ("no-referrer", "private, no-store")
        assert "noindex" in response["X-Robots-Tag"]
        assert re.findall(r"\b(?:ana|ben|gm)\b", body(response)) == []
    assert "nothing of anyone's account" in BeautifulSoup(cast.visitor.client.get(link).text, "html.parser").text
    assert cast.visitor.client.post(link).status_code == 405


def test_links_typed_into_the_campaign_are_only_words(cast):
    inside = f"http://testserver{cast.gm.url('log')}"
    text = f"[one]({inside}) [two](../../log/) [three](https://example.org/)"
    credit = {"credit_title": "Ours", "credit_url": inside.replace("testserver", "example.org")}
    cast.gm.post("new_entry", number=1, title="t", text=text, **credit)

    page = BeautifulSoup(cast.visitor.client.get(publish(cast) + "entries/1/").text, "html.parser")

    assert "one two three" in page.main.text
    assert [link["href"] for link in page.select("main [href]")] == ["https://example.org/"]


def test_a_picture_is_served_only_while_the_book_places_it(cast):
    other = new_cast("ryuutama")
    code, unsaved, elsewhere = upload(cast.gm), upload(cast.gm, (30, 30)), upload(other.gm, (40, 40))
    cast.gm.post("new_entry", number=1, title="t", text=f"![](img:{code})")
    other.gm.post("new_entry", number=1, title="t", text=f"![](img:{elsewhere})")
    token = publish(cast).split("/")[2]

    def status(code, **headers):
        return cast.gm.client.get(reverse("published_book_picture", args=[token, code]), headers=headers).status_code

    assert [status(code), status(code, if_none_match=f'"{code}"')] == [200, 304]
    assert [status(unsaved), status(elsewhere)] == [404, 404]
    cast.gm.post("remove_entry", cast.campaign.entries.get().uuid)
    assert status(code, if_none_match=f'"{code}"') == 404
