#!/usr/bin/env python3
"""Installs what the tests need, and runs them. Takes pytest's arguments; with none, it uses every core."""

import os
import sys

import environment

# A file's browser tests share one server, and so stay together.
ON_EVERY_CORE = ("--numprocesses=auto", "--maxprocesses=4", "--dist=loadfile", "--no-loadscope-reorder")
ON_POSTGRESQL: tuple[str, ...] = ("tests/games", "tests/hosting", "tests/play", "tests/web", "tests/test_databases.py")
ON_POSTGRESQL += ("tests/test_upgrading.py", "-p", "tests.postgresql")

if __name__ == "__main__":
    environment.prepare("test")
    os.chdir(environment.ROOT)
    os.environ.setdefault("PYTHONHASHSEED", "0")  # so that a set has the same order in every run
    chosen = ON_POSTGRESQL if os.environ.get("DATABASE_URL") else ()
    environment.run("-m", "pytest", *(sys.argv[1:] or (*ON_EVERY_CORE, *chosen)))
