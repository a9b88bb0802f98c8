"""The shared screen is the same for whoever opens it, and is nobody's visit."""

import re
from datetime import timedelta

import pytest
from bs4 import BeautifulSoup
from django.utils import timezone

from campaign.core.models import Membership
from tests.web.inputs import picture
from tests.web.planting import plant_dodecaedro, plant_persona, plant_ryuutama
from tests.web.walking import leaks

GAMES = [("cast", plant_ryuutama), ("heroes", plant_persona), ("company", plant_dodecaedro)]


def watched(person, **headers):
    page = person.client.get(person.url("television"), headers=headers).text
    return re.sub(r'data-(revision|poll)="[^"]*"', "", page)


def shown(person):
    return " ".join(BeautifulSoup(watched(person), "html.parser").select_one("#live").get_text(" ").split())


@pytest.mark.parametrize(("fixture", "plant"), GAMES, ids=[name for name, _plant in GAMES])
def test_the_gm_and_a_player_with_a_secret_roll_get_what_a_reader_does(request, fixture, plant):
    cast = request.getfixturevalue(fixture)
    plant(cast)
    assert all(leaks(person.read("fight")) for person in (cast.gm, cast.ben)), "their own pages have secrets"

    for fighting in (True, False):
        for headers in ({}, {"HX-Request": "true"}):  # as it opens, and as it is kept up to date
            page = watched(cast.reader, **headers)
            assert [watched(person, **headers) for person in (cast.gm, cast.ana, cast.ben)] == [page] * 3
            assert (leaks(page), "data-secret" in page, "Round" in page.split("<aside")[0]) == ([], False, fighting)
        live = BeautifulSoup(page, "html.parser").select_one("#live")
        assert live.select("a, button, form, input, details") == []
        assert all(name in live.select_one("#stage").text for name in ("Anabel", "Benito"))
        if fighting:
            cast.gm.do("fight.end", ending="called_off")


def test_it_follows_the_day_and_then_the_fight(cast):
    cast.set_out()
    assert all(words in shown(cast.gm) for words in ("Day 1", "Woods", "90 km to There", "Anabel and Benito"))

    cast.fight()
    assert shown(cast.gm).startswith("Now acting Anabel Round 1 Anabel Benito Creature A Creature B")
    cast.ana.do("fight.act", action="defend")
    assert shown(cast.gm).startswith("Now acting Benito")
    assert "Defending" in shown(cast.gm)


def test_neither_it_nor_its_portraits_count_as_a_visit(cast):
    cast.ana.post("portrait", cast.ana.traveller, portrait=picture((8, 8)))
    Membership.objects.update(last_seen=timezone.now() - timedelta(days=1))
    before = list(Membership.objects.values())

    portrait = BeautifulSoup(watched(cast.ben), "html.parser").select_one(".portrait img")["src"]

    assert cast.ben.client.get(portrait)["Content-Type"] == "image/webp"
    assert list(Membership.objects.values()) == before


def test_an_outsider_cannot_tell_that_it_exists(cast):
    assert cast.outsider.get("television").status_code == 404


def test_it_applies_a_deadline_that_has_passed(cast):
    cast.campaign.deadline_at = timezone.now() - timedelta(minutes=1)
    cast.campaign.save()

    live = BeautifulSoup(cast.reader.read("television"), "html.parser").select_one("#live")

    assert cast.reader.client.get(live["data-poll"], {"revision": live["data-revision"]}).status_code == 204
