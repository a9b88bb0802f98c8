"""Who gets an account on a site with the default settings."""

import pytest
from bs4 import BeautifulSoup
from django.test import Client

from campaign.accounts.models import User
from campaign.core import seats
from tests.web.deeds import PASSWORD, sign_up

INVITE = "/accounts/invite/"


@pytest.fixture(autouse=True)
def by_invitation(db, settings):
    settings.OPEN_SIGN_UP = False


def invite(person):
    page = person.client.post(INVITE, follow=True).text
    return BeautifulSoup(page, "html.parser").select_one("[data-copy-source]")["value"]


def follow(link, name, client=None, **changes):
    return (client or Client()).post(link, {"username": name, "password": PASSWORD, "again": PASSWORD} | changes)


def meanwhile(monkeypatch, rival):
    """The rival's whole request is served while the next sign-up's password is being hashed."""

    def set_password(user, password):
        monkeypatch.undo()
        rival()
        user.set_password(password)

    monkeypatch.setattr(User, "set_password", set_password)


def names():
    return set(User.objects.filter(is_active=True).values_list("username", flat=True))


def test_the_first_account_is_free_and_the_second_is_told_how_to_get_in(client):
    seats.placeholder("From an archive")
    assert "first account" in client.get("/", follow=True).text
    assert sign_up(client).url == "/"

    refused = sign_up(Client(), username="Late")

    assert (refused.status_code, names()) == (403, {"Eva"})
    assert ("ask your GM" in refused.text, "Invite a new GM" in refused.text) == (True, True)
    assert "Trying the demo" not in refused.text


def test_of_two_at_once_only_one_is_first(client, monkeypatch):
    meanwhile(monkeypatch, lambda: sign_up(Client(), username="Quick"))

    assert (sign_up(client).status_code, names()) == (403, {"Quick"})


def test_the_demo_leaves_no_way_in_for_a_stranger_and_tells_its_host_theirs(client):
    User.objects.create_user("gm", is_demo=True)

    refused = sign_up(client)

    assert (refused.status_code, "Trying the demo" in refused.text) == (403, True)


def test_an_open_site_takes_two_at_once(client, settings, monkeypatch):
    settings.OPEN_SIGN_UP = True
    meanwhile(monkeypatch, lambda: sign_up(Client(), username="Quick"))

    assert (sign_up(client).status_code, names()) == (302, {"Quick", "Eva"})


def test_a_second_gm_gets_an_account_and_no_seat_from_a_link_that_works_once(cast, client):
    link = invite(cast.ana)
    assert (invite(cast.ana), link in cast.ben.client.get(INVITE).text) == (link, False)
    assert "ana invites you" in client.get(link).text
    mistyped = BeautifulSoup(follow(link, "Marta", client, again="a slip").text, "html.parser")

    assert follow(mistyped.select_one("main form")["action"], "Marta", client).url == "/"

    assert not User.objects.get(username="Marta").memberships.exists()
    assert client.post("/", {"name": "Another road"}).url.startswith("/c/")
    assert (follow(link, "Late").status_code, "used or revoked" in Client().get(link).text) == (403, True)
    assert invite(cast.ana) != link


def test_a_revoked_link_makes_no_account(cast):
    link = invite(cast.ana)
    cast.ana.client.post(INVITE, {"revoke": 1})

    assert follow(link, "Marta").status_code == 403


def test_of_two_who_follow_one_link_at_once_only_one_gets_in(cast, monkeypatch):
    link, before = invite(cast.ana), names()
    meanwhile(monkeypatch, lambda: follow(link, "Quick"))

    assert (follow(link, "Slow").status_code, names() - before) == (403, {"Quick"})


def test_a_name_that_was_taken_a_moment_ago_does_not_use_up_the_link(cast, monkeypatch):
    link = invite(cast.ana)
    meanwhile(monkeypatch, lambda: User.objects.create_user("Marta"))

    assert "Someone already has that name" in follow(link, "Marta").text
    assert follow(link, "Marta B").status_code == 302
