"""Prints the documents of compendium packs in LevelDB, which Foundry has used since version 11, as a JSON list.

`packs.py` runs this as a process of its own, since a damaged pack could take any amount of time or memory.
"""

import json
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any

from chromium_reader.leveldb import KeyState, RawLevelDb

MOST_MEMORY = 512 * 2**20
READ = ("!actors!", "!items!", "!tables!")
ONLY_NAMED = ("!journal!", "!scenes!", "!adventures!", "!macros!", "!playlists!", "!cards!")


def documents(folder: Path) -> list[Any]:
    """An actor's item has a key of its own, `!actors.items!ACTOR.ITEM`, and the actor lists only its id."""
    with RawLevelDb(folder) as database:
        latest = {one.user_key: one for one in sorted(database.iterate_records_raw(), key=lambda one: one.seq)}
    live = {key.decode(): json.loads(one.value) for key, one in latest.items() if one.state is KeyState.LIVE}
    for key, document in live.items():
        _, collection, path = key.split("!")
        for part in ("results",) if collection == "tables" else ("items", "effects"):
            held = document.get(part) or ()
            inner = (live.get(f"!{collection}.{part}!{path}.{one}") if isinstance(one, str) else one for one in held)
            document[part] = list(filter(None, inner))
    named = [{"name": document.get("name")} for key, document in live.items() if key.startswith(ONLY_NAMED)]
    return [document for key, document in live.items() if key.startswith(READ)] + named


def main() -> None:
    if sys.platform != "win32":
        import resource

        with suppress(ValueError, OSError):  # macOS takes no such limit
            resource.setrlimit(resource.RLIMIT_DATA, (MOST_MEMORY, MOST_MEMORY))
    json.dump([one for folder in sorted(Path(sys.argv[1]).iterdir()) for one in documents(folder)], sys.stdout)


if __name__ == "__main__":
    main()
