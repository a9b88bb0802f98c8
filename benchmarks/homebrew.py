"""A roll in a game of one's own, whose definition is read with every command."""

import random
from collections import defaultdict
from collections.abc import Awaitable
from statistics import median

from django.db import transaction

from benchmarks.campaigns import Seat, Table, _session
from benchmarks.client import Browser, timed
from benchmarks.figures import REPEATS, Figure, _ratio
from benchmarks.parts import sample
from benchmarks.server import Server
from campaign.characters.models import Character


@transaction.atomic
def _between_fights() -> Table:
    """The sample campaign, with its players signed in."""
    table = sample("homebrew")
    stage = table.stage
    stage.do(stage.gm, "fight.end", ending="parley")
    played = Character.objects.filter(piece__uuid__in=[one.id for one in stage.state.party])
    seats = [Seat(one.player, _session(one.player.user), str(one.piece.uuid)) for one in played if one.player]
    return Table(stage, table.gm, seats)


async def _rolls(port: int, table: Table) -> list[Figure]:
    """As `figures.actions` does it. The roll's outcomes change the sheet, which is put right by a timed edit."""
    chance, times = random.Random(1), defaultdict[str, list[float]](list)
    browsers = {seat.session: Browser(port, seat.session) for seat in table.players}

    async def act(name: str, seat: Seat, page: str, command: str, **fields: object) -> None:
        browser = browsers[seat.session]
        browser.hold(await browser.get(table.url + page))
        times[name].append(await timed(browser.post(f"{table.url}do/{command}/", next=table.url + page, **fields)))

    for _ in range(REPEATS):
        seat = chance.choice(table.players)
        await browsers[seat.session].get(table.url)
        times["baseline"].append(await timed(browsers[seat.session].post("/baseline/one-row/")))
        answers = {"tap": chance.choice(["feat|daring", "feat|wits"]), "ask:feat:modifier": chance.randint(-2, 2)}
        await act("A roll in a game of one's own", seat, "", "check", character=seat.character, **answers)
        edit = {"who": seat.character, "add" if len(times["baseline"]) % 3 == 0 else "take": "fluster"}
        await act("An edit of its sheet", seat, f"party/{seat.character}/", "meter.change", **edit)
    baseline = median(times.pop("baseline"))
    return [_ratio(name, median(taken), baseline, 4) for name, taken in times.items()]


def measure(server: Server) -> Awaitable[list[Figure]]:
    return _rolls(server.port, _between_fights())
