"""The book of a long campaign. `python -m benchmarks.book` times ten years of it, and measures its memory."""

import os
import random
import resource
import tempfile
import time
from typing import TYPE_CHECKING
from uuid import uuid4

import django
from django.core.management import call_command

if TYPE_CHECKING:
    from benchmarks.figures import Figure
    from benchmarks.server import Server

ENTRIES, PAGES, PICTURES, PICTURE_BYTES, JOURNEYS, DAYS_EACH = 1_000, 300, 400, 250_000, 300, 10
PARAGRAPH = "We walked until the light failed, and **nobody** said a word about the soup. {It was burnt.} " * 6
ROUTES = ("", "entries/500/", "route/", "appendix/", "whole/", "book.html", "book.md", "book.zip")


def route_queries(server: "Server") -> "list[Figure]":
    from django.db import connection, transaction
    from django.test.utils import CaptureQueriesContext

    from benchmarks import campaigns
    from benchmarks.figures import Figure
    from campaign.exchange.book.models import Publication

    def counted(days: int) -> int:
        stage = campaigns.on_the_road().stage
        with transaction.atomic():
            stage.do(stage.gm, "day.finish")
            for _ in range(days - 1):
                if stage.state.road.arrived:
                    stage.do(stage.gm, "journey.turn_back")
                stage.do(stage.gm, "day.begin", kind="travel", weather="clear", meals_provided=True)
                stage.do(stage.gm, "day.finish")
        url = f"/book/{Publication.objects.create(campaign=stage.campaign).token}/route/"
        read(url)
        with CaptureQueriesContext(connection) as made:
            read(url)
        return len(made)

    year, month = counted(365), counted(36)
    return [Figure("Queries, a route of 365 days to 36", f"{year} / {month}", "the same", year == month)]


def fill() -> str:
    """Returns the published link. One journey is played through the real commands, and its log is repeated."""
    from campaign.accounts.models import User
    from campaign.core.dice import ServerDice
    from campaign.core.models import Event
    from campaign.core.runner import Command
    from campaign.exchange.book.models import Publication
    from campaign.table import campaigns
    from campaign.table.commands import execute

    campaign = campaigns.create_campaign("Ten years on the road", User.objects.create_user("chronicler"), "ryuutama")
    gm, dice = campaign.memberships.get(), ServerDice(random.Random(1))

    def do(command: str, /, **args: object) -> None:
        execute(Command(command, gm, args, uuid4().hex), dice)

    picks = {"traveller_class": "artisan", "archetype": "technical", "weapon": "blade", "pack": "wayfarer"}
    for name in ("Ana", "Ben", "Eva", "Teo"):
        do("traveller.create", name=name, **picks, **dict.fromkeys(("str", "dex", "int", "spi"), 6))
    before = campaign.events.latest("pk").pk
    legs = {"terrain_0": "hills", "km_0": 90, "terrain_1": "woods", "km_1": 30 * (DAYS_EACH - 3)}
    do("journey.plan", origin="Here", destination_name="There", **legs)
    for day in range(DAYS_EACH):
        do("day.begin", kind="travel", weather=("clear", "cloudy", "rain")[day % 3], meals_provided=True)
        do("day.finish")
    copied = ("command", "args", "notes", "changes", "public")
    log = [{name: getattr(event, name) for name in copied} for event in campaign.events.filter(pk__gt=before).reverse()]
    for _ in range(JOURNEYS - 1):
        Event.objects.bulk_create(Event(campaign=campaign, key=uuid4().hex, **event) for event in log)
    for number in range(PICTURES):
        campaign.illustrations.create(code=f"{number:010x}", width=1600, height=1000, data=os.urandom(PICTURE_BYTES))
    for number in range(PAGES):
        campaign.topics.create(kind="person", name=f"Person {number}", text=PARAGRAPH)
    for number in range(ENTRIES):
        paragraphs = [f"{PARAGRAPH} [[Person {(number + index) % PAGES}]]" for index in range(10)]
        paragraphs += [f"![A picture](img:{number:010x})"] * (number < PICTURES)
        campaign.entries.create(number=number, title=f"Entry {number}", author_name="gm", text="\n\n".join(paragraphs))
    return f"/book/{Publication.objects.create(campaign=campaign).token}/"


def read(url: str) -> int:
    from django.test import Client

    response = Client(SERVER_NAME="localhost").get(url)
    assert response.status_code == 200
    return sum(map(len, response))


def measure(link: str) -> None:
    """The peak is the whole process's so far. Linux gives it in kilobytes."""
    read(link)
    for route in ROUTES:
        start = time.process_time()
        size = read(link + route)
        seconds, peak = time.process_time() - start, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
        print(f"/{route:14}{seconds:6.2f} s of CPU {size / 1e6:8.2f} MB sent {peak / 1e3:6.0f} MB peak", flush=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        os.environ.update(DJANGO_SETTINGS_MODULE="campaign.settings", ANDANZAS_DATA_DIR=scratch)
        django.setup()
        call_command("migrate", verbosity=0)
        measure(fill())
