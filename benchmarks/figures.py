"""Each goal, measured beside its baseline."""

import asyncio
import random
import re
import time
import timeit
from collections.abc import Awaitable, Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from statistics import median, quantiles
from urllib.parse import urljoin

import icepool  # type: ignore[import-untyped]
import psutil

from benchmarks import forecast
from benchmarks.campaigns import Seat, Table
from benchmarks.client import Browser, Reply, timed
from rules.odds import first_roll
from rules.ryuutama import checks
from rules.ryuutama.tables import Stat

REPEATS = 100
POLL_SECONDS, ACT_SECONDS, LOAD_SECONDS = 2, 10, 60
Request = Callable[[], Awaitable[Reply]]


@dataclass(frozen=True)
class Figure:
    name: str
    measured: str
    goal: str
    met: bool


def _ratio(name: str, ms: float, baseline: float, most: float) -> Figure:
    return Figure(name, f"{ms:.2f} ms / {baseline:.2f} ms = {ms / baseline:.2f}", f"≤ {most}", ms / baseline <= most)


async def _medians(*requests: Request) -> list[float]:
    """They take turns, so that whatever else the machine does falls on all alike. The first rounds only warm up."""
    rounds = [[await timed(request()) for request in requests] for _ in range(REPEATS + 5)]
    return [median(times) for times in zip(*rounds[5:], strict=True)]


def _poll_url(page: Reply) -> str:
    found = re.search(r'data-revision="(\d+)".*?data-poll="([^"]+)"', page.text)
    assert found is not None
    return f"{found[2]}?revision={found[1]}"


async def idle_poll(port: int, table: Table) -> list[Figure]:
    browsers = [Browser(port, table.players[0].session) for _ in range(8)]
    urls = (_poll_url(await browsers[0].get(table.url)), "/baseline/bare/")

    async def hammer(browser: Browser, url: str, until: float) -> int:
        served = 0
        while time.perf_counter() < until:
            served += (await browser.get(url, htmx=False)).status == 204
        return served

    async def rate(url: str) -> int:
        until = time.perf_counter() + 1
        return sum(await asyncio.gather(*(hammer(browser, url, until) for browser in browsers)))

    poll, bare = map(median, zip(*[[await rate(url) for url in urls] for _ in range(7)], strict=True))
    measured = f"{poll:.0f}/s ({1_000 / poll:.2f} ms) / {bare:.0f}/s ({1_000 / bare:.2f} ms) = {poll / bare:.2f}"
    return [Figure("Idle poll", measured, "≥ 0.5", poll / bare >= 0.5)]


async def actions(port: int, road: Table, battle: Table) -> list[Figure]:
    """The attack is undone each time, off the clock."""
    seat, values = road.players[0], iter(range(10_000))
    player, gm = Browser(port, seat.session), Browser(port, battle.gm.session)
    sheet = {"next": f"{road.url}party/{seat.character}/", "character": seat.character}
    turn = await asyncio.to_thread(lambda: battle.stage.state.battle.current.id)
    attacker = Browser(port, next(one.session for one in battle.players if one.character == turn))
    requests: dict[str, Request] = {
        "baseline": partial(player.post, "/baseline/one-row/"),
        "A roll": partial(player.post, f"{road.url}do/check/", next=road.url, character=seat.character, tap="str+dex"),
        "An attack": partial(attacker.post, f"{battle.url}do/fight.act/", next=battle.url, action="attack", target="A"),
        "A sheet edit": lambda: player.post(f"{road.url}do/sheet.set/", figure="gold", value=next(values), **sheet),
    }
    times: dict[str, list[float]] = {name: [] for name in requests}
    alone = []
    for _ in range(REPEATS):
        for name, request in requests.items():
            times[name].append(await timed(request()))
        alone.append(await timed(player.send(f"{road.url}do/check/", character=seat.character, tap="str+dex"), 303))
        last = re.search(r'name="event" value="([^"]+)"', (await gm.get(battle.url)).text)
        await timed(gm.post(f"{battle.url}do/undo/", event=last[1] if last else "", next=f"{battle.url}members/"))
    baseline = median(times.pop("baseline"))
    floor = replace(_ratio("A roll, with no page", median(alone), baseline, 4), goal="none", met=True)
    return [*(_ratio(name, median(taken), baseline, 4) for name, taken in times.items()), floor]


async def long_history(port: int, sizes: dict[str, tuple[Table, Table]]) -> list[Figure]:
    """`sizes` has, for each page, a large campaign and one with a hundredth of its history."""

    def opening(page: str, table: Table) -> Request:
        seat = table.players[0]
        path = {"Table": "", "Sheet": f"party/{seat.character}/", "Board": "fight/", "Diary": "diary/"}[page]
        return partial(Browser(port, seat.session).get, table.url + path)

    times = {page: await _medians(*(opening(page, table) for table in pair)) for page, pair in sizes.items()}
    return [_ratio(f"{page}, 100,000 events", large, small, 1.2) for page, (large, small) in times.items()]


def odds(table: Table) -> list[Figure]:
    state = table.stage.state
    traveller = state.travellers[0]
    check = checks.free_check(traveller, (Stat.STR, Stat.DEX), target=8, modifier=1)

    def ours() -> object:
        return first_roll(lambda dice: checks.roll_check(state, traveller.id, check, dice)).success

    def verdict(a: int, b: int) -> str:
        return "fumble" if a == b == 1 else "critical" if a == b == 6 else "success" if a + b + 1 >= 8 else "failure"

    def theirs() -> object:
        found = icepool.map(verdict, icepool.d6, icepool.d6)
        return found.probability("success") + found.probability("critical")

    assert ours() == theirs()
    rounds = [[timeit.timeit(one, number=100) * 10 for one in (ours, theirs)] for _ in range(9)]
    own, other = map(median, zip(*rounds, strict=True))
    return [_ratio("Exact odds, to icepool.map", own, other, 1)]


def journey_forecast() -> list[Figure]:
    found = sorted((forecast.measure() for _ in range(3)), key=lambda one: one.seconds)[1]
    measured = f"{found.seconds:.1f} s in {found.processes} processes, {found.cpu_seconds:.1f} s of CPU"
    return [Figure(f"Forecast, {found.runs} runs of {found.days:.0f} days", measured, "≤ 2.5 s", found.seconds <= 2.5)]


async def many_tables(port: int, tables: list[Table], server: psutil.Process) -> list[Figure]:
    """Each member fetches the table again when the poll says so, as a browser does."""
    chance, until = random.Random(1), time.perf_counter() + LOAD_SECONDS
    times: dict[str, list[float]] = {"poll": [], "page": [], "action": []}
    errors, memory = [], [0]

    async def attempt(kind: str, request: Awaitable[Reply]) -> Reply | None:
        start = time.perf_counter()
        try:
            reply = await asyncio.wait_for(request, 10)
        except (OSError, EOFError, TimeoutError) as error:
            errors.append(repr(error))
            return None
        times[kind].append((time.perf_counter() - start) * 1_000)
        errors.extend([str(reply.status)] * (reply.status >= 300))
        return reply if reply.status < 300 else None

    def beats(every: float) -> Iterator[float]:
        """How long to wait for each, keeping to the clock however long the last one took."""
        moment = time.perf_counter() + chance.uniform(0, every)
        while moment < until:
            yield max(moment - time.perf_counter(), 0)
            moment += every

    async def watch(table: Table, seat: Seat, browser: Browser) -> None:
        for pause in beats(POLL_SECONDS):
            await asyncio.sleep(pause)
            polled = await attempt("poll", browser.get(polls[seat.session], htmx=False))
            if polled and polled.status == 205 and (page := await attempt("page", browser.get(table.url))):
                polls[seat.session] = _poll_url(page)

    async def act(table: Table) -> None:
        for pause in beats(ACT_SECONDS):
            await asyncio.sleep(pause)
            seat = chance.choice(table.players)
            browser = Browser(port, seat.session)
            roll = {"next": table.url, "character": seat.character, "tap": "str+dex"}
            if page := await attempt("action", browser.post(f"{table.url}do/check/", **roll)):
                polls[seat.session] = _poll_url(page)
            browser.close()

    async def weigh() -> None:
        for pause in beats(1):
            await asyncio.sleep(pause)
            memory.extend(process.memory_info().rss for process in server.children())

    seats = [(table, seat, Browser(port, seat.session)) for table in tables for seat in (table.gm, *table.players)]
    polls = {seat.session: _poll_url(await browser.get(table.url)) for table, seat, browser in seats}
    until = time.perf_counter() + LOAD_SECONDS
    await asyncio.gather(*(watch(*seat) for seat in seats), *map(act, tables), weigh())
    slow = ", ".join(f"{kind} {quantiles(taken, n=20)[-1]:.0f} ms" for kind, taken in times.items())
    name, megabytes = f"{len(tables)} tables of {len(seats) // len(tables)}", max(memory) / 1e6
    return [
        Figure(name, f"{len(errors)} errors in {sum(map(len, times.values()))}; p95 {slow}", "no errors", not errors),
        Figure(f"{name}: a worker's memory", f"{megabytes:.0f} MB", "≤ 200 MB", megabytes <= 200),
    ]


async def first_load(port: int, session: str, urls: list[str]) -> list[Figure]:
    """Everything that a page needs but its pictures and fonts, with its headers, and with nothing in the cache."""
    browser, files = Browser(port, session), {}

    async def fetched(url: str) -> Reply:
        if url not in files:
            files[url] = await browser.get(url, htmx=False)
        return files[url]

    async def needs(url: str) -> set[str]:
        reply = await fetched(url)
        assert reply.status == 200, url
        found = {url}
        for link in re.findall(r"""["']((?:/static/|\./)[^"']+\.(?:css|js))["']""", reply.text):
            found |= await needs(urljoin(url, link))
        return found

    def size(reply: Reply) -> int:
        return len(reply.body) + sum(len(name) + len(value) + 4 for name, value in reply.headers.items())

    sizes = {url: sum(size(files[one]) for one in await needs(url)) for url in urls}
    heaviest = max(sizes, key=lambda url: sizes[url])
    static = [reply for url, reply in files.items() if url.startswith("/static/")]
    good = sum(
        "immutable" in one.headers["cache-control"] and ("content-encoding" in one.headers or len(one.body) < 500)
        for one in static
    )
    page = re.sub("[0-9a-f-]{36}", "…", heaviest)
    return [
        Figure(
            f"First load, the heaviest of {len(urls)}",
            f"{sizes[heaviest] / 1e3:.0f} KB ({page})",
            "≤ 150 KB",
            sizes[heaviest] <= 150_000,
        ),
        Figure("Static files cached and compressed", f"{good} of {len(static)}", "all", good == len(static)),
    ]
