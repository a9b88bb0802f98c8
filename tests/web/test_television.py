"""The shared screen opens by its own link, is the same for whoever opens it, and holds nobody's sign-in."""

import pytest
from bs4 import BeautifulSoup
from django.contrib.sessions.models import Session
from django.test import Client

from campaign.core.models import Membership
from campaign.exchange.archives import deleting
from tests.web.casts import new_cast
from tests.web.diary import upload
from tests.web.inputs import picture
from tests.web.planting import plant
from tests.web.walking import leaks, replies, urls


def soup(page):
    return BeautifulSoup(page, "html.parser")


def make_link(cast, language="en"):
    cast.gm.post("television", language=language)
    return soup(cast.gm.read("television")).select_one("#television-link a")["href"]


def shown(link):
    return " ".join(soup(Client().get(link).text).select_one("#live").get_text(" ").split())


def portrait_on(link):
    return soup(Client().get(link).text).select_one(".portrait img")["src"]


def test_it_shows_no_secret_whoever_is_signed_in(any_cast):
    cast = plant(any_cast)
    cast.gm.post("television", revoke=1)  # the planted link, whose token holds the marker
    link = make_link(cast)
    assert all(leaks(person.read("fight")) for person in (cast.gm, cast.ben)), "their own pages have secrets"

    for fighting in (True, False):
        pages = set()
        for person in (cast.gm, cast.ben, cast.visitor):
            cast.campaign.touch()  # so that it is drawn again
            pages.add(person.client.get(link).text)
        (page,) = pages
        assert (leaks(page), "data-secret" in page, "Round" in page.split("<aside")[0]) == ([], False, fighting)
        assert (soup(page).select("a, button, form, input, details"), str(cast.campaign.id) in page) == ([], False)
        assert all(name in soup(page).select_one("#stage").text for name in ("Anabel", "Benito"))
        assert Client().get(portrait_on(link))["Content-Type"] == "image/webp"
        if fighting:
            cast.gm.do("fight.end", ending="called_off")


def test_its_token_opens_no_secret_on_any_route(cast, planted, monkeypatch):
    cast.gm.post("television", revoke=1)  # the planted link, whose token holds the marker
    values = planted | {"token": [make_link(cast).split("/")[2]]}
    walked = [url for url in urls(values) if values["token"][0] in url]
    monkeypatch.setattr("tests.web.walking.urls", lambda values: walked)

    seen = list(replies(cast.visitor, values))

    assert [url for url, text in seen if leaks(text)] == []
    assert {url.split("/")[1] for url, text in seen if "Anabel" in text or "WEBP" in text} == {"tv"}


def test_it_neither_reads_nor_makes_a_session_and_is_nobodys_visit(cast):
    cast.ana.post("portrait", cast.ana.traveller, portrait=picture((8, 8)))
    link = make_link(cast)
    Membership.objects.update(last_seen=None)
    before = list(Membership.objects.values()), list(Session.objects.values())

    for url in (link, portrait_on(link), "/tv/mistyped/"):
        for person in (cast.gm, cast.visitor):
            reply = person.client.get(url)
            assert (reply.wsgi_request.session.accessed, reply.cookies) == (False, {})

    assert (list(Membership.objects.values()), list(Session.objects.values())) == before


def test_it_follows_the_day_and_then_the_fight(cast):
    link = make_link(cast)
    cast.set_out()
    assert all(words in shown(link) for words in ("Day 1", "Woods", "90 km to There", "Anabel and Benito"))

    cast.fight()
    assert shown(link).startswith("Now acting Anabel Round 1 Anabel Benito Creature A Creature B")
    cast.ana.do("fight.act", action="defend")
    assert shown(link).startswith("Now acting Benito")
    assert "Defending" in shown(link)


def test_a_poll_is_cheap_and_learns_only_of_what_everyone_sees(cast, client, django_assert_num_queries):
    link = make_link(cast)
    seen = {"If-None-Match": client.get(link, headers={"Accept-Encoding": "gzip"})["ETag"]}
    with django_assert_num_queries(2):
        assert client.get(link, headers=seen).status_code == 304

    cast.gm.do("check", notation="d20", private=True)
    assert client.get(link, headers=seen).status_code == 304
    cast.gm.do("check", notation="d20")
    assert client.get(link, headers=seen).status_code == 200


def test_it_speaks_the_language_that_the_gm_chose_at_the_same_link(cast):
    link = make_link(cast, "es")
    assert "Últimos sucesos" in cast.gm.client.get(link, headers={"Accept-Language": "en"}).text

    assert (make_link(cast, "en"), "Latest events" in shown(link)) == (link, True)
    assert cast.gm.post("television", language="xx").status_code == 422


@pytest.mark.parametrize("end", ["revoked", "deleted"])
def test_a_link_ends_with_its_portraits(cast, client, end):
    cast.ana.post("portrait", cast.ana.traveller, portrait=picture((8, 8)))
    link = make_link(cast)
    portrait = portrait_on(link)

    if end == "revoked":
        cast.gm.post("television", revoke=1)
        assert make_link(cast) != link
    else:
        deleting.delete(cast.campaign)

    assert [client.get(url).status_code for url in (link, portrait)] == [404, 404]
    assert "Ask your GM for the link" in client.get(link).text


def test_it_serves_no_other_partys_portrait_and_no_unused_picture(cast, client):
    other = new_cast("ryuutama")
    other.ana.post("portrait", other.ana.character, portrait=picture((8, 8)))
    others = (other.campaign.illustrations.get().code, upload(cast.gm))
    link = make_link(cast)

    assert [client.get(f"{link}pictures/{code}/").status_code for code in others] == [404, 404]


def test_only_a_gm_sees_or_changes_the_link_and_the_others_are_told_to_ask(cast):
    link = make_link(cast)
    assert soup(cast.gm.read("television")).select("[data-secret] svg.qr")

    for person in (cast.ana, cast.reader):
        assert (link in person.read("television"), "Ask your GM" in person.read("television")) == (False, True)
        assert person.post("television", revoke=1).status_code == 403
    assert cast.outsider.get("television").status_code == 404
