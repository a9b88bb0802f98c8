"""What the tests of mail, push and Discord share. `later` moves the clock on and makes a round."""

import re
from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from campaign.journal.threads.models import Post
from campaign.notifications import delivery, push
from tests.push_service import PushService
from tests.services import WEBHOOK, Discord, PostOffice

SITE = "https://table.example"
SUBSCRIBE = "/accounts/notices/subscribe/"


@pytest.fixture
def later(monkeypatch, settings):
    settings.PUBLIC_URL = SITE
    start, real = timezone.now(), timezone.now
    shift = [start.replace(year=2019, month=1, day=2, hour=12, minute=0, second=0) - start]  # a Wednesday
    monkeypatch.setattr(timezone, "now", lambda: real() + shift[0])

    def run_due_orders(deliver=True, **time):
        shift[0] += timedelta(**time)
        return deliver and delivery.deliver()

    return run_due_orders


@pytest.fixture
def office(settings, later):
    server = PostOffice()
    settings.EMAIL_HOST, settings.EMAIL_PORT, settings.EMAIL_USE_TLS = "127.0.0.1", server.port, False
    server.start()
    yield server
    server.stop()


@pytest.fixture
def discord(settings, later):
    server = Discord()
    settings.DISCORD_STAND_IN = server.url
    yield server
    server.stop()


@pytest.fixture
def pushes(settings, later):
    server = PushService()
    settings.PUSH_STAND_IN = server.url
    yield server
    server.stop()


def another_browser(person):
    client = Client()
    client.force_login(person.user)
    return client


def turn_on(person, pushes, client=None, **service):
    subscription = pushes.subscribe(push.public_key(), **service)
    assert (client or person.client).post(SUBSCRIBE, subscription.fields).status_code == 302
    return subscription


def change_device(person, **fields):
    return person.client.post("/accounts/notices/device/", {"device": person.user.devices.get().pk, **fields})


def choose(person, **choices):
    address = f"{person.user.username}@example.org"
    usual = {"address": address, "turns": "on", "digest": "never", "time_zone": "UTC"}
    return person.client.post("/accounts/mail/", usual | choices)


def link_in(mail, part):
    return re.search(rf"{SITE}(\S*{part}\S*)", mail.get_content())[1]


def subscribe(person, office, **choices):
    choose(person, **choices)
    delivery.deliver()
    (mail,) = office.take()
    person.client.post(link_in(mail, "confirm"))


def paste(gm, **choices):
    every = dict.fromkeys(("turns", "posts", "rolls", "entries"), "on")
    return gm.post("discord", **{"address": WEBHOOK, "language": "en", **every, **choices})


def connect(gm, discord, **choices):
    paste(gm, **choices)
    delivery.deliver()
    discord.take()


def write(person, text, *, to=None, **fields):
    """A post in the campaign's one scene, whispered if it is `to` some people."""
    thread = person.campaign.threads.get_or_create(title="The ford")[0]
    fields = {"author": person.member, "author_name": person.user.username, "voice": "narrator", **fields}
    post = Post.objects.create(thread=thread, text=text, whisper=to is not None, **fields)
    post.listeners.set([one.member for one in (person, *to)] if to is not None else [])
    return post
