"""Measures each goal of docs/speed.md beside its baseline, and exits with 1 if any is missed.

Run it as `python benchmarks/run.py [names of figures]`, in an environment with the `test` extra.
"""

import argparse
import asyncio
import os
import platform
import sys
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

PARTS = ("poll", "actions", "history", "queries", "odds", "forecast", "load", "size")
PAGES = "party fight fight/new diary diary/new log shop provisions journey bestiary house-rules scenes diary/book"
CATALOGUES = "spells herbs goods monsters"


def _parts(port: int, server: Any) -> dict[str, Callable[[], Any]]:
    from django.db import connection
    from django.test import Client
    from django.test.utils import CaptureQueriesContext

    from benchmarks import campaigns, figures
    from benchmarks.campaigns import Table

    def in_a_fight(monsters: int, players: int = 5) -> Table:
        table = campaigns.on_the_road(players)
        campaigns.fight(table, monsters)
        while table.stage.state.battle.current.monster:
            table.stage.do(table.stage.gm, "fight.act", action="pass")
        return table

    def history() -> Any:
        def pair(make: Callable[[], Table]) -> tuple[Table, Table]:
            large, small = make(), make()
            campaigns.give_history(large, 100_000, 1_000)
            campaigns.give_history(small, 1_000, 10)
            return large, small

        road, battle = pair(campaigns.on_the_road), pair(lambda: in_a_fight(4))
        return figures.long_history(port, {"Table": road, "Sheet": road, "Board": battle, "Diary": road})

    def queries() -> list[figures.Figure]:
        def counted(table: Table) -> int:
            client = Client(SERVER_NAME="127.0.0.1")
            client.cookies["sessionid"] = table.gm.session
            client.get(f"{table.url}fight/")
            with CaptureQueriesContext(connection) as made:
                client.get(f"{table.url}fight/")
            return len(made)

        many, few = counted(in_a_fight(55)), counted(in_a_fight(3, players=2))
        return [figures.Figure("Queries, 60 combatants to 5", f"{many} / {few}", "the same", many == few)]

    def size() -> Any:
        table = in_a_fight(55)
        campaigns.give_history(table, 100, 10)
        paths = [*PAGES.split(), *(f"catalogues/{kind}" for kind in CATALOGUES.split())]
        paths += ["party/new", f"party/{table.players[0].character}"]
        return figures.first_load(port, table.gm.session, ["/", table.url, *(f"{table.url}{path}/" for path in paths)])

    return {
        "poll": lambda: figures.idle_poll(port, campaigns.on_the_road()),
        "actions": lambda: figures.actions(port, campaigns.on_the_road(), in_a_fight(4)),
        "history": history,
        "queries": queries,
        "odds": lambda: figures.odds(campaigns.on_the_road()),
        "forecast": figures.journey_forecast,
        "load": lambda: figures.many_tables(port, [campaigns.on_the_road() for _ in range(50)], server),
        "size": size,
    }


def _measure(folder: Path, wanted: list[str]) -> Iterator[Any]:
    import django
    from django.db import connections

    from benchmarks.server import serving

    with serving(folder / "server.log") as (port, server):
        django.setup()
        parts = _parts(port, server)
        for name in wanted:
            found = parts[name]()
            yield from asyncio.run(found) if asyncio.iscoroutine(found) else found
    connections.close_all()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="part", help=f"any of: {', '.join(PARTS)}; all by default")
    wanted = parser.parse_args().parts or list(PARTS)
    if unknown := set(wanted) - set(PARTS):
        parser.error(f"no such part: {', '.join(unknown)}")
    sys.path[0] = str(Path(__file__).resolve().parent.parent)
    print(f"Python {platform.python_version()} on {platform.system()} {platform.machine()}, {os.cpu_count()} cores")
    missed = 0
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        for name in [name for name in os.environ if name.startswith(("ANDANZAS_", "DATABASE_URL"))]:
            del os.environ[name]
        os.environ |= {"ANDANZAS_DATA_DIR": folder, "DJANGO_SETTINGS_MODULE": "benchmarks.settings"}
        for figure in _measure(Path(folder), wanted):
            missed += not figure.met
            print(f"{'ok' if figure.met else 'MISSED':7}{figure.name:38}{figure.goal:11}{figure.measured}", flush=True)
    sys.exit(bool(missed))


if __name__ == "__main__":
    main()
