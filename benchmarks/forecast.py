"""How long a GM waits for a forecast's first figures, against its last, as the page asks for them."""

import asyncio
import re
import time
from collections.abc import Awaitable
from statistics import median
from typing import Any, NamedTuple

from benchmarks import campaigns
from benchmarks.client import Browser
from benchmarks.figures import Figure
from benchmarks.parts import sample
from benchmarks.server import Server

REPEATS = 3
GOAL = 0.3


def _route(prefix: str, **legs: int) -> dict[str, Any]:
    fields: dict[str, Any] = {"road": "typed", "destination_name": "There"}
    for row, (terrain, km) in enumerate(legs.items()):
        fields |= {f"terrain_{row}": terrain, f"km_{row}": km}
    return {prefix + name: value for name, value in fields.items()}


class Wait(NamedTuple):
    """Seconds from asking to the page with the first figures and to the last page, and the runs behind each page."""

    first: float
    last: float
    runs: list[int]


async def _wait(browser: Browser, url: str, fields: dict[str, Any]) -> Wait:
    began, first, runs = time.perf_counter(), 0.0, list[int]()
    address = (await browser.send(url, **fields)).headers["hx-redirect"]
    page = (await browser.get(address, htmx=False)).text
    while True:
        if counted := re.search(r"(\d+) runs?, with a margin", page):
            first = first or time.perf_counter() - began
            runs.append(int(counted[1]))
        if not (poll := re.search(r'hx-trigger="every (\d+)ms"', page)):
            assert "The forecast is ready." in page
            return Wait(first, time.perf_counter() - began, runs)
        await asyncio.sleep(int(poll[1]) / 1_000)
        page = (await browser.get(address)).text


async def _figures(port: int, cases: dict[str, tuple[campaigns.Seat, str, dict[str, Any]]]) -> list[Figure]:
    figures = []
    for name, (gm, url, fields) in cases.items():
        browser = Browser(port, gm.session)
        waits = [await _wait(browser, url, fields) for _ in range(REPEATS)]
        browser.close()
        ratio = median(wait.first / wait.last for wait in waits)
        first, last, runs = next(wait for wait in waits if wait.first / wait.last == ratio)
        measured = f"{first:.2f} s / {last:.2f} s = {ratio:.2f}; runs shown: {', '.join(map(str, sorted(set(runs))))}"
        figures.append(Figure(f"First figures, {name}", measured, f"≤ {GOAL}", ratio <= GOAL))
    return figures


def measure(server: Server) -> Awaitable[list[Figure]]:
    road, persona = campaigns.on_the_road(4), sample("persona")
    journey, fight = f"{road.url}journey/forecast/", f"{road.url}fight/forecast/"
    two_routes = _route("", grassland=120, woods=60) | _route("b_", hills=140)
    cases = {
        "a long journey": (road.gm, journey, _route("", grassland=150, woods=90, hills=60)),
        "two routes": (road.gm, journey, two_routes),
        "a Ryuutama fight": (road.gm, fight, {"typed": "3 wolf"}),
        "a Persona fight": (persona.gm, f"{persona.url}fight/forecast/", {"typed": "2 lost umbrella, late homework"}),
    }
    return _figures(server.port, cases)
