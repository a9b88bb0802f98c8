"""Measures each goal of docs/speed.md beside its baseline, and exits with 1 if any is missed.

Run it as `python benchmarks/run.py [names of figures]`, in an environment with the `test` extra.
"""

import argparse
import asyncio
import os
import platform
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

# Each function takes the running `Server`, and returns its `Figure`s or a coroutine that does.
PARTS = {
    "poll": "benchmarks.parts:poll",
    "actions": "benchmarks.parts:actions",
    "homebrew": "benchmarks.homebrew:measure",
    "replies": "benchmarks.replies:measure",
    "history": "benchmarks.parts:history",
    "scenes": "benchmarks.scenes:measure",
    "queries": "benchmarks.parts:queries",
    "odds": "benchmarks.parts:odds",
    "forecast": "benchmarks.forecast:measure",
    "forms": "benchmarks.forms:measure",
    "load": "benchmarks.parts:load",
    "size": "benchmarks.parts:size",
    "storage": "benchmarks.storage:measure",
    "maps": "benchmarks.maps:measure",
    "diaries": "benchmarks.diaries:measure",
    "route": "benchmarks.book:route_queries",
}


def _measure(folder: Path, wanted: list[str]) -> Iterator[Any]:
    import django
    from django.db import connections

    from benchmarks.server import serving

    with serving(folder / "server.log") as server:
        django.setup()
        for name in wanted:
            found = resolve_name(PARTS[name])(server)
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
