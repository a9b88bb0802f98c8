"""What is unread, paging, and that a whisper changes nothing for anyone else."""

import re

import pytest
from bs4 import BeautifulSoup
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaign.journal.threads import paging, unread
from tests.web.regions import ONE_OFF
from tests.web.scenes import open_scene, prose, say, soup, words


@pytest.fixture
def scene(cast):
    return open_scene(cast.gm)


@pytest.fixture
def short_pages(monkeypatch):
    monkeypatch.setattr(paging, "POSTS_A_PAGE", 2)
    monkeypatch.setattr(paging, "EVENTS_A_PAGE", 2)


def follow(person, url):
    return BeautifulSoup(person.client.get(url, follow=True).text, "html.parser")


def after_the_line(page):
    return words(page.select(".first-unread ~ li .prose"))


def test_unread_posts_are_counted_until_read_and_the_line_survives_a_refresh(cast, scene):
    say(cast.gm, scene, "Old")
    cast.ana.read("thread", scene.uuid)
    say(cast.ana, scene, "Own")
    say(cast.ben, scene, "New")
    assert unread.counts(cast.ana.member) == [(scene, 1)]

    page = soup(cast.ana, "thread", scene.uuid)
    say(cast.ben, scene, "Newer")
    refreshed = follow(cast.ana, page.select_one("#live")["data-url"])

    assert (after_the_line(page), after_the_line(refreshed)) == (["New"], ["New", "Newer"])
    assert refreshed.select_one("#live")["data-url"] == page.select_one("#live")["data-url"]
    assert (unread.counts(cast.ana.member), after_the_line(soup(cast.ana, "thread", scene.uuid))) == ([], [])


def test_a_scene_opens_on_the_first_unread_and_skipping_ahead_leaves_the_rest_unread(cast, scene, short_pages):
    for number in range(9):
        say(cast.gm, scene, f"p{number}")

    assert prose(soup(cast.ana, "thread", scene.uuid)) == ["p0", "p1", "p2", "p3"]
    assert prose(soup(cast.ana, "thread", scene.uuid, newest="")) == ["p7", "p8"]
    assert unread.counts(cast.ana.member) == [(scene, 5)]

    cast.ana.post("read_threads")
    assert (unread.counts(cast.ana.member), unread.counts(cast.ben.member)) == ([], [(scene, 9)])


@pytest.mark.parametrize(("start", "link"), [("?from=0", "Read on"), ("?newest", "Earlier posts")])
def test_paging_either_way_shows_everything_once_and_in_order(cast, scene, short_pages, start, link):
    for number in range(24):
        if number % 12 < 5:
            say(cast.gm, scene, f"n{number}n")
        else:
            cast.gm.send("dice", dice="d6", purpose=f"n{number}n")
    pages = []
    while start:
        page = follow(cast.ana, cast.ana.url("thread", scene.uuid) + start)
        pages.append(re.findall(r"n(\d+)n", " ".join(words(page.select("#timeline :is(.prose, .event)")))))
        start = next((a["href"] for a in page.select("main nav a") if link in a.text), None)

    assert len(pages) > 3
    assert [int(n) for found in (pages if link == "Read on" else pages[::-1]) for n in found] == list(range(24))


def test_a_posts_link_leads_to_its_page_and_a_mangled_address_to_the_newest(cast, scene, short_pages):
    posts = [say(cast.ana, scene, f"p{number}") for number in range(9)]

    for post in posts:
        url = cast.ana.get("post_link", post.uuid).url
        assert follow(cast.ana, url).select_one(url[url.index("#") :] + " .prose").text.strip() == post.text
    mangled = {"from": "9" * 30, "until": "-1", "seen": "²", "reply": "x"}
    assert prose(soup(cast.ana, "thread", scene.uuid, **mangled)) == ["p7", "p8"]


def test_a_page_takes_no_more_queries_for_more_posts(cast, scene):
    def queries():
        say(cast.ana, scene, "Psst [[Someone]]", to=[cast.ben])
        cast.ana.send("dice", dice="d6")
        with CaptureQueriesContext(connection) as made:
            cast.gm.read("thread", scene.uuid)
        return len(made)

    _first, second, *_more, last = [queries() for _ in range(6)]

    assert last == second


def test_a_whisper_is_marked_for_its_listeners_and_a_reply_goes_to_the_same_people(cast, scene):
    say(cast.ana, scene, "Psst", to=[cast.ben])
    page = soup(cast.ben, "thread", scene.uuid)
    assert words(page.select(".post .hushed")) == ["Whisper to Benito"]
    assert words(soup(cast.gm, "thread", scene.uuid).select(".post[data-secret] .prose")) == ["Psst"]

    reply = follow(cast.ben, page.select_one(".reply")["href"])

    assert [tick["value"] for tick in reply.select("[name=listeners][checked]")] == ["gm", str(cast.ana.member.uuid)]


@pytest.mark.parametrize(("speaker", "to"), [("gm", "ana"), ("ana", "gm"), ("gm", "gm")])
def test_a_whisper_changes_nothing_for_anyone_else(cast, scene, short_pages, speaker, to):
    older, _newer = open_scene(cast.ana, "Older"), open_scene(cast.ana, "Newer")
    for number in range(5):
        say(cast.gm, scene, f"p{number}")

    def all_that_ben_gets():
        pages = [cast.ben.read("threads"), cast.ben.read("search", q="psst"), cast.ben.read("thread", older.uuid)]
        pages.append(cast.ben.read("thread", scene.uuid, newest=""))
        return [ONE_OFF.sub("", page) for page in pages], cast.ben.revision(), unread.counts(cast.ben.member)

    before, author, heard = all_that_ben_gets(), getattr(cast, speaker), getattr(cast, to).revision()
    for where in (scene, scene, older):
        whisper = say(author, where, "Psst", to=["gm" if to == "gm" else cast.ana])
    author.post("edit_post", whisper.uuid, text="Psst again")
    author.post("remove_post", whisper.uuid)
    author.post("remove_post", whisper.uuid, restore=1)

    assert all_that_ben_gets() == before
    assert cast.ben.get("post_link", whisper.uuid).status_code == 404
    assert getattr(cast, to).revision() == heard + 6


def test_the_post_of_someone_who_has_left_is_still_unread(cast):
    scene = open_scene(cast.gm)
    say(cast.ben, scene, "Farewell.")
    say(cast.ana, scene, "Wait!")

    cast.ben.post("remove_member", cast.ben.member.uuid)

    assert [unread.counts(person.member) for person in (cast.ana, cast.gm)] == [[(scene, 1)], [(scene, 2)]]
