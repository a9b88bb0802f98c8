"""Times search and a scene's pages in a very long campaign, which it makes in a folder of its own."""

import os
import random
import statistics
import tempfile
import time

import django

ENTRIES, POSTS, EVENTS, SCENES, TURNS = 1_000, 20_000, 10_000, 40, 500
WORDS = "el la de que camino lluvia río después noche mañana cruzó viejo puente aldea según montaña and the road"


def prose(words: int) -> str:
    return " ".join(random.choices(WORDS.split(), k=words))


def measure() -> None:
    from django.core.management import call_command
    from django.test import Client

    from campaign.core.models import Event
    from campaign.journal.models import Entry
    from campaign.journal.threads.models import Post, Thread
    from campaign.table import demo

    call_command("migrate", verbosity=0)
    campaign = demo.install("a long road home")
    gm, player = campaign.memberships.all()[:2]
    scenes = Thread.objects.bulk_create(Thread(campaign=campaign, title=prose(3)) for _ in range(SCENES))
    long = scenes[0]  # a quarter of the posts, and every event
    Entry.objects.bulk_create(
        Entry(campaign=campaign, number=10 + n, title=prose(4), text=prose(1_500), secrets=[[0, "{{x}}"]] * (n % 2))
        for n in range(ENTRIES)
    )
    roll = campaign.events.filter(command="day.roll")[0]
    told = {name: getattr(roll, name) for name in ("command", "args", "notes", "changes", "public")}
    for turn in range(TURNS):
        Post.objects.bulk_create(
            Post(thread=random.choice(scenes[1:]) if n % 4 else long, author=gm, voice="narrator", text=prose(80))
            for n in range(POSTS // TURNS)
        )
        Event.objects.bulk_create(
            Event(campaign=campaign, key=f"{turn}.{n}", thread=long.uuid, **told) for n in range(EVENTS // TURNS)
        )
    pages = ["search/?q=lluvia", "search/?q=esmeralda", "search/?q=montana+dragon", "scenes/", ""]
    pages += [f"scenes/{long.uuid}/?newest", f"scenes/{long.uuid}/?from=0"]
    for member in (player, gm):
        client = Client(headers={"host": "localhost"})
        client.force_login(member.user)
        for page in pages:
            times = []
            for _ in range(5):
                began = time.process_time()
                assert client.get(campaign.get_absolute_url() + page).status_code == 200
                times.append(time.process_time() - began)
            print(f"{member.role:7} {statistics.median(times) * 1000:5.0f} ms  /{page}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        os.environ.update(ANDANZAS_DATA_DIR=folder, DJANGO_SETTINGS_MODULE="campaign.settings")
        random.seed(1)
        django.setup()
        measure()
