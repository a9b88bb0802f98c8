"""A game can be deleted by its name: see docs/adding-a-game.md."""

import re
from pathlib import Path

import pytest
from django.conf import settings

ROOT = Path(__file__).parent.parent
FILES = [
    path.relative_to(ROOT)
    for folder in ("rules", "campaign", "templates", "static")
    for path in (ROOT / folder).rglob("*")
    if path.suffix in (".py", ".html", ".css", ".js") and "migrations" not in path.parts
]
# Apps that are one game's, though their paths do not bear its name.
OWN_APPS = {"ryuutama": {"journeys", "towns"}}


@pytest.mark.parametrize("game", settings.GAMES)
def test_only_the_settings_and_a_games_own_files_name_it(game):
    others = [path for path in FILES if game not in path.as_posix() and not OWN_APPS.get(game, set()) & set(path.parts)]

    naming = [path for path in others if re.search(rf"(?i)\b{game}\b", (ROOT / path).read_text(encoding="utf-8"))]

    assert naming == [Path("campaign/settings.py")]
