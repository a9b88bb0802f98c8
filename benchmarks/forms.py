"""The forms that list a catalogue, with 1,000 entries against 100."""

import random
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from statistics import median
from typing import Any
from urllib.parse import urlencode

from benchmarks import campaigns
from benchmarks.campaigns import Table
from benchmarks.client import Browser, Reply, timed
from benchmarks.figures import Figure
from benchmarks.parts import sample
from benchmarks.server import Server
from rules.frozen import replace

LARGE, SMALL = 1_000, 100
REPEATS, WARM_UP = 11, 4
GOAL = 1.5
FILLED = {"ryuutama": ("goods", "monsters"), "persona": ("enemies",)}


@dataclass(frozen=True)
class Site:
    """A campaign, its GM's browser, and the ids of the entries of each catalogue that was filled."""

    table: Table
    browser: Browser
    keys: dict[str, list[str]]

    def get(self, path: str, **query: Any) -> Awaitable[Reply]:
        return self.browser.get(f"{self.table.url}{path}?{urlencode(query)}", htmx=False)

    def send(self, path: str, **fields: Any) -> Awaitable[Reply]:
        return self.browser.send(self.table.url + path, **fields)


def _name(number: int) -> str:
    """Searching for "lot 007" finds five entries, in a catalogue of either size."""
    return f"Curio {'abcde'[number % 5]} of lot {number // 5:03}"


def _site(port: int, table: Table, size: int) -> Site:
    """Each catalogue is replaced by copies of one starter, so that a page holds the same kind of row at either size."""
    campaign, keys = table.stage.campaign, {}
    for kind in FILLED[campaign.game_name]:
        shelf = campaign.game.catalogues[kind]
        model = next(entry for entry in shelf.starters if not shelf.secret(entry))
        campaign.catalogue.filter(kind=kind).delete()
        shelf.add(campaign, (replace(model, name=_name(number)) for number in range(size)))
        keys[kind] = list(shelf.read(campaign))
    return Site(table, Browser(port, table.gm.session), keys)


Ask = Callable[[Site, random.Random], Awaitable[Reply]]


def _lot(chance: random.Random) -> str:
    return f"lot {chance.randrange(SMALL // 5):03}"


def _counts(site: Site, kind: str, column: str, chance: random.Random) -> dict[str, int]:
    return {f"{column}_{key}": chance.randint(1, 3) for key in chance.sample(site.keys[kind], 3)}


def _till(site: Site, chance: random.Random) -> Awaitable[Reply]:
    buyer = chance.choice(site.table.players).character
    return site.send("shop/basket/", character=buyer, **_counts(site, "goods", "buy", chance))


def _sheet(site: Site, chance: random.Random) -> str:
    return f"party/{chance.choice(site.table.players).character}/"


def _catalogue(kind: str) -> dict[str, Ask]:
    return {
        f"List of {kind}": lambda site, chance: site.get(f"catalogues/{kind}/"),
        f"List of {kind}, found": lambda site, chance: site.get(f"catalogues/{kind}/", find=_lot(chance)),
        f"Entry of {kind}": lambda site, chance: site.get(f"catalogues/{kind}/{chance.choice(site.keys[kind])}/"),
    }


def _fight(kind: str) -> dict[str, Ask]:
    def find(site: Site, chance: random.Random) -> Awaitable[Reply]:
        return site.send("fight/pick/", find=_lot(chance), **_counts(site, kind, "count", chance))

    def turn(site: Site, chance: random.Random) -> Awaitable[Reply]:
        return site.send("fight/pick/", page=chance.randint(1, len(site.keys[kind]) // 25))

    return {
        f"Fight form of {kind}": lambda site, chance: site.get("fight/new/"),
        f"Fight form of {kind}, found": find,
        f"Fight form of {kind}, paged": turn,
    }


FORMS: dict[str, dict[str, Ask]] = {
    "ryuutama": {
        "Shop": lambda site, chance: site.get("shop/", **{"for": chance.choice(site.table.players).character}),
        "Shop, found": lambda site, chance: site.get("shop/", q=_lot(chance)),
        "Shop's till": _till,
        **_catalogue("goods"),
        **_fight("monsters"),
        "Sheet": lambda site, chance: site.get(_sheet(site, chance)),
        "Sheet's goods, found": lambda site, chance: site.send(f"{_sheet(site, chance)}pick/", find=_lot(chance)),
    },
    "persona": {**_catalogue("enemies"), **_fight("enemies")},
}


async def _figures(sites: dict[str, list[Site]]) -> list[Figure]:
    """The two sizes take turns, and each request has its own search, page or basket."""
    figures, chance = [], random.Random(1)
    for game, pair in sites.items():
        for name, ask in FORMS[game].items():
            rounds = [[await timed(ask(site, chance)) for site in pair] for _ in range(WARM_UP + REPEATS)]
            large, small = map(median, zip(*rounds[WARM_UP:], strict=True))
            measured = f"{large:.1f} ms / {small:.1f} ms = {large / small:.2f}"
            figures.append(Figure(name, measured, f"≤ {GOAL}", large / small <= GOAL))
    return figures


def measure(server: Server) -> Awaitable[list[Figure]]:
    makers: dict[str, Callable[[], Table]] = {"ryuutama": campaigns.on_the_road, "persona": _persona}
    return _figures({game: [_site(server.port, make(), n) for n in (LARGE, SMALL)] for game, make in makers.items()})


def _persona() -> Table:
    table = sample("persona")
    table.stage.do(table.stage.gm, "fight.end", ending="called_off", confirmed="yes")
    return table
