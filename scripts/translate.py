#!/usr/bin/env python3
"""Collects every string into the Spanish catalogue and compiles it. Needs GNU gettext; run it in `.venv`."""

import os
import tempfile
from pathlib import Path

import django
from django.core.management import call_command

ROOT = Path(__file__).resolve().parent.parent
OTHER_FOLDERS = [".*", "benchmarks", "dist", "docs", "scripts", "static", "tests"]

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        os.environ.update(DJANGO_SETTINGS_MODULE="campaign.settings", ANDANZAS_DATA_DIR=scratch)
        os.chdir(ROOT)
        django.setup()
        call_command(
            "makemessages", locale=["es"], ignore=OTHER_FOLDERS, no_location=True, no_obsolete=True, no_wrap=True
        )
        call_command("compilemessages", locale=["es"], ignore=OTHER_FOLDERS)
