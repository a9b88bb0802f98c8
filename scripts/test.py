#!/usr/bin/env python3
"""Installs what the tests need, and runs them. Takes pytest's arguments; with none, it uses every core."""

import os
import sys

import environment

# A file's browser tests share one server, and so stay together.
ON_EVERY_CORE = ("--numprocesses=auto", "--maxprocesses=4", "--dist=loadfile", "--no-loadscope-reorder")
# The others need no database, or serve a browser from an SQLite file of their own.
ON_POSTGRESQL: tuple[str, ...] = ("tests/games", "tests/hosting", "tests/play", "tests/web", "tests/test_databases.py")
ON_POSTGRESQL += ("tests/test_upgrading.py", "--ignore-glob=*/test_browser.py", "--ignore-glob=*/test_rules*.py")
# PostgreSQL gets the walks of every route in Ryuutama, as a player and as a GM, and not the rest.
# test_access.py still tries the other games' routes.
REPEATED_WALKS = (
    "test_no_route_shows and (reader or outsider)",
    "(test_drawing.py or (web and test_secrets.py)) and not ryuutama",
)
NOT_AGAIN = ("-k", " and ".join(f"not ({walk})" for walk in REPEATED_WALKS))

if __name__ == "__main__":
    environment.prepare("test")
    os.chdir(environment.ROOT)
    os.environ.setdefault("PYTHONHASHSEED", "0")  # so that a set has the same order in every run
    chosen = (*ON_POSTGRESQL, *NOT_AGAIN) if os.environ.get("DATABASE_URL") else ()
    environment.run("-m", "pytest", *(sys.argv[1:] or (*ON_EVERY_CORE, *chosen)))
