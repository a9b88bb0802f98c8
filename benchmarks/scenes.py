"""A long scene beside a short one, and a roll from a table that has posts."""

import random
from collections.abc import Awaitable
from functools import partial
from statistics import median

from django.utils import timezone

from benchmarks import campaigns
from benchmarks.campaigns import Table
from benchmarks.client import Browser, timed
from benchmarks.figures import REPEATS, Figure, _a_roll, _medians, _ratio
from benchmarks.reading import prose
from benchmarks.server import Server
from campaign.journal.models import Topic, TopicKind
from campaign.journal.threads import unread
from campaign.journal.threads.models import Post, Voice

PAGES, PLAYED = 100, 25


def with_a_scene(posts: int) -> Table:
    """Each post links one of the world's pages, and the last ones have rolls between them. All have been read."""
    table = campaigns.on_the_road()
    stage, chance = table.stage, random.Random(1)
    Topic.objects.bulk_create(
        Topic(campaign=stage.campaign, kind=TopicKind.PLACE, name=f"Place {n}", text=prose(200)) for n in range(PAGES)
    )
    scene = stage.thread("The long road")
    texts = [f"{prose(80)} [[Place {n % PAGES}]]" for n in range(posts)]
    Post.objects.bulk_create(Post(thread=scene, author=stage.gm, voice=Voice.NARRATOR, text=t) for t in texts[PLAYED:])
    for text in texts[:PLAYED]:
        seat = chance.choice(table.players)
        stage.post(scene, seat.member, seat.character, text)
        stage.do(seat.member, "check", character=seat.character, **_a_roll(chance))
    for seat in table.players:
        unread.mark(seat.member, scene, timezone.now())
    return table


def measure(server: Server) -> Awaitable[list[Figure]]:
    return _figures(server.port, with_a_scene(5_000), with_a_scene(50))


async def _figures(port: int, long: Table, short: Table) -> list[Figure]:
    found = []
    for name, path in (("The table", ""), ("A scene's page", "scenes/{}/")):
        openings = (
            partial(
                Browser(port, one.players[0].session).get,
                one.url + path.format(one.stage.campaign.table_thread),
                htmx=False,
            )
            for one in (long, short)
        )
        slow, quick = await _medians(*openings)
        found.append(_ratio(f"{name}, 5,000 posts to 50", slow, quick, 1.2))
    return [*found, await _roll(port, long)]


async def _roll(port: int, table: Table) -> Figure:
    """As in `figures.actions`. Someone posts before every third roll, so that the table always shows posts."""
    chance, seat = random.Random(1), table.players[0]
    browser, rolls, writes = Browser(port, seat.session), [], []
    for turn in range(REPEATS):
        if turn % 3 == 0:
            await timed(browser.send(f"{table.url}scenes/write/", text=f"{prose(80)} [[Place 1]]"), 303)
        await browser.get(table.url)
        writes.append(await timed(browser.post("/baseline/one-row/")))
        browser.hold(await browser.get(table.url))
        roll = browser.post(f"{table.url}do/check/", next=table.url, character=seat.character, **_a_roll(chance))
        rolls.append(await timed(roll))
    return _ratio("A roll, among posts", median(rolls), median(writes), 4)
