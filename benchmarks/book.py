"""Times the book of a decade-long campaign, and measures its memory. Run it as `python -m benchmarks.book`."""

import os
import random
import resource
import tempfile
import time
from uuid import uuid4

import django
from django.core.management import call_command

ENTRIES, PAGES, PICTURES, PICTURE_BYTES, JOURNEYS, DAYS_EACH = 1_000, 300, 400, 250_000, 300, 10
PARAGRAPH = "We walked until the light failed, and **nobody** said a word about the soup. {It was burnt.} " * 6
ROUTES = ("", "entries/500/", "route/", "appendix/", "whole/", "book.html", "book.md", "book.zip")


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
