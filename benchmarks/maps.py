"""A crowded map against a sparse one, and what the largest picture costs everyone else while it is cut."""

import asyncio
import io
import random
import time
from collections.abc import Awaitable
from contextlib import suppress
from statistics import median

import psutil
from django.db import connection
from django.test import Client
from django.test.client import BOUNDARY, encode_multipart
from django.test.utils import CaptureQueriesContext
from PIL import Image

from benchmarks import campaigns
from benchmarks.campaigns import Seat, Table
from benchmarks.client import CSRF, Browser, timed, upload
from benchmarks.figures import Figure
from benchmarks.server import Server
from campaign.maps.cutting import LONGEST
from campaign.maps.models import Map, Pin, Road
from campaign.table import demo_maps

MOST_MB, MOST_SLOWER = 200, 2


def _map(table: Table, pins: int, roads: int) -> str:
    """Half under fog, with a page for every other pin. Returns the address of a pin that players see."""
    campaign, chance = table.stage.campaign, random.Random(1)
    row = Map.objects.create(campaign=campaign, name="A map")
    demo_maps.clear_fog(row, 2_500, (0, 1_000), (8_000, 1_000))
    made = Pin.objects.bulk_create(
        Pin(
            campaign=campaign,
            map=row,
            name=f"Place {number}",
            x=300 + number % 25 * 310,
            y=300 + number // 25 * 280,
            topic=None if number % 2 else campaign.topics.create(kind="town", name=f"Place {number}"),
        )
        for number in range(pins)
    )
    terrains = list(map(str, campaign.game.terrains))
    ends = ((made[number % pins], made[(number + (1 if number < pins else 26)) % pins]) for number in range(roads))
    Road.objects.bulk_create(
        Road(campaign=campaign, start=start, end=end, stretches=[[chance.choice(terrains), None]])
        for start, end in ends
    )
    return f"{table.url}map/{row.uuid}/pins/{made[2].uuid}/"


def _cost(seat: Seat, url: str) -> tuple[int, float]:
    """The queries and milliseconds of a page that has been drawn before."""
    client = Client(HTTP_HOST="127.0.0.1")
    client.cookies["sessionid"] = seat.session
    assert client.get(url).status_code == 200
    began = time.perf_counter()
    with CaptureQueriesContext(connection) as made:
        client.get(url)
    return len(made), (time.perf_counter() - began) * 1_000


def _queries() -> list[Figure]:
    sites = [(table := campaigns.on_the_road(), _map(table, *size)) for size in ((500, 1_000), (5, 5))]
    figures = []
    for role, seat in (("GM", lambda table: table.gm), ("player", lambda table: table.players[0])):
        (many, slow), (few, quick) = (_cost(seat(table), url) for table, url in sites)  # type: ignore[no-untyped-call]
        measured = f"{many} / {few}, in {slow:.0f} ms / {quick:.0f} ms"
        figures.append(Figure(f"Queries, 500 pins to 5, {role}", measured, "the same", many == few))
    return figures


def _picture(kind: str) -> io.BytesIO:
    """With detail all over, so that it is as dear to cut as a real map."""
    bands = [Image.effect_noise((LONGEST // 16, LONGEST // 16), 60) for _ in "RGB"]
    file = io.BytesIO()
    Image.merge("RGB", bands).resize((LONGEST, LONGEST), Image.Resampling.BILINEAR).save(file, kind, compress_level=1)
    file.name = f"map.{kind}"
    file.seek(0)
    return file


def _megabytes(server: Server) -> float:
    """Of the largest of the server's processes, other than the one that cuts."""
    sizes = [0]
    for process in (server.process, *server.process.children(recursive=True)):
        with suppress(psutil.Error):
            sizes += [] if "maps.cutting" in " ".join(process.cmdline()) else [process.memory_info().rss]
    return max(sizes) / 2**20


async def _uploads(server: Server, table: Table, figures: list[Figure]) -> list[Figure]:
    browser = Browser(server.port, table.players[0].session)

    async def visit() -> float:
        await asyncio.sleep(0.1)
        return await timed(browser.get(table.url, htmx=False))

    for kind in ("JPEG", "PNG"):
        fields = {"csrfmiddlewaretoken": CSRF, "name": kind, "km_across": 300, "upload": _picture(kind)}
        body = encode_multipart(BOUNDARY, fields)
        idle = median([await visit() for _ in range(20)])
        began, times, memory = time.perf_counter(), [], 0.0
        sending = asyncio.create_task(
            asyncio.to_thread(upload, server.port, table.gm.session, f"{table.url}map/new/", body)
        )
        while not sending.done():
            times.append(await visit())
            memory = max(memory, _megabytes(server))
        await sending
        ratio, took = median(times) / idle, f"{len(body) / 2**20:.0f} MB in {time.perf_counter() - began:.0f} s"
        measured = f"{median(times):.1f} ms / {idle:.1f} ms = {ratio:.2f}; slowest {max(times):.0f} ms; {took}"
        figures.append(Figure(f"A page during an 8,000 px {kind}", measured, f"≤ {MOST_SLOWER}", ratio <= MOST_SLOWER))
        figures.append(Figure(f"Worker during that {kind}", f"{memory:.0f} MB", f"< {MOST_MB} MB", memory < MOST_MB))
    browser.close()
    return figures


def measure(server: Server) -> Awaitable[list[Figure]]:
    return _uploads(server, campaigns.on_the_road(), _queries())
