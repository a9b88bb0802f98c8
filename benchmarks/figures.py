"""Each goal, measured beside its baseline."""

import asyncio
import random
import re
import time
import timeit
from collections import defaultdict
from collections.abc import Awaitable, Callable, Iterator
from dataclasses import dataclass
from functools import partial
from statistics import median, quantiles
from urllib.parse import urljoin

import icepool  # type: ignore[import-untyped]
import psutil

from benchmarks import campaigns
from benchmarks.campaigns import Seat, Table
from benchmarks.client import Browser, Reply, timed
from rules.frozen import replace
from rules.odds import first_roll
from rules.ryuutama import arms, checks
from rules.ryuutama.tables import Stat

REPEATS = 100
POLL_SECONDS = 1.5  # as in static/js/live.js
ACT_SECONDS, LOAD_SECONDS = 10, 60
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


def _next_attack(battle: Table, chance: random.Random) -> tuple[Seat, str]:
    """Plays on until a player can attack, in a new fight if that one is over. Returns them, and a target."""
    stage = battle.stage
    while True:
        state = stage.state
        if not state.fighting:
            campaigns.fight(battle, 4)
        elif (current := state.battle.current).monster or not (targets := arms.targets(state, current)):
            stage.do(stage.gm, "fight.act", action="pass")
        else:
            return next(one for one in battle.players if one.character == current.id), chance.choice(targets).id


async def actions(port: int, road: Table, battle: Table) -> list[Figure]:
    """Each time it is another player, roll, figure and target, and the fight goes on.

    The player's page is up to date beforehand, as the poll keeps it. That request is not timed.
    """
    chance, browsers = (
        random.Random(1),
        {one.session: Browser(port, one.session) for one in (*road.players, *battle.players)},
    )
    times: dict[str, list[float]] = defaultdict(list)

    async def act(name: str, table: Table, seat: Seat, page: str, command: str, **fields: object) -> None:
        browser = browsers[seat.session]
        browser.hold(await browser.get(table.url + page))
        times[name].append(await timed(browser.post(f"{table.url}do/{command}/", next=table.url + page, **fields)))

    for _ in range(REPEATS):
        seat = chance.choice(road.players)
        who, browser = {"character": seat.character}, browsers[seat.session]
        await browser.get(road.url)  # so that every timed request follows a page
        times["baseline"].append(await timed(browser.post("/baseline/one-row/")))
        await act("A roll", road, seat, "", "check", **who, **_a_roll(chance))
        figure, value = chance.choice(
            [("gold", chance.randrange(10_000)), ("hp", chance.randint(1, 12)), ("health", chance.randint(3, 12))]
        )
        await act(
            "A sheet edit", road, seat, f"party/{seat.character}/", "sheet.set", **who, figure=figure, value=value
        )
        times["alone"].append(await timed(browser.send(f"{road.url}do/check/", **who, **_a_roll(chance)), 303))
        attacker, target = await asyncio.to_thread(_next_attack, battle, chance)
        await act("An attack", battle, attacker, "", "fight.act", action="attack", target=target)
    baseline = median(times.pop("baseline"))
    floor = replace(_ratio("A roll, with no page", median(times.pop("alone")), baseline, 4), goal="none", met=True)
    return [*(_ratio(name, median(taken), baseline, 4) for name, taken in times.items()), floor]


def _a_roll(chance: random.Random) -> dict[str, object]:
    return {"tap": chance.choice(["str+dex", "dex+int", "int+int", "str+spi"]), "target": chance.randint(4, 12)}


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


async def many_tables(port: int, tables: list[Table], server: psutil.Process) -> list[Figure]:
    """Each member fetches the regions of the table that changed when the poll says so, as a browser does."""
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
                polls[seat.session] = _poll_url(browser.hold(page))

    async def act(table: Table) -> None:
        for pause in beats(ACT_SECONDS):
            await asyncio.sleep(pause)
            seat = chance.choice(table.players)
            browser, watching = Browser(port, seat.session), pages[seat.session]  # one page, with a second connection
            browser.held = watching.held
            roll = {"next": table.url, "character": seat.character} | _a_roll(chance)
            if page := await attempt("action", browser.post(f"{table.url}do/check/", **roll)):
                polls[seat.session] = _poll_url(watching.hold(page))
            browser.close()

    async def weigh() -> None:
        for pause in beats(1):
            await asyncio.sleep(pause)
            memory.extend(process.memory_info().rss for process in server.children())

    seats = [(table, seat, Browser(port, seat.session)) for table in tables for seat in (table.gm, *table.players)]
    pages = {seat.session: browser for _table, seat, browser in seats}
    polls = {seat.session: _poll_url(browser.hold(await browser.get(table.url))) for table, seat, browser in seats}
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
