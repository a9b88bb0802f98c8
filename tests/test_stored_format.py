"""What campaigns have stored must stay readable: see "What is stored" in docs/architecture.md."""

import json
from functools import cache
from pathlib import Path

import pytest
from pydantic import TypeAdapter

from campaign.core.games import installed_games
from campaign.core.wording import all_words
from rules.notes import Note
from rules.ryuutama.encounters import Encounter
from rules.ryuutama.plans import DayPlan

OTHERS = {"ryuutama": (Encounter, DayPlan, Note)}
FORMAT_1 = json.loads((Path(__file__).parent / "stored/format-1.json").read_text(encoding="utf-8"))
A_GAME_IS_DELETED = any(name.split(".")[0] not in installed_games() for name in FORMAT_1["shapes"])


def shape(schema):
    """A dataclass's fields with their defaults, or an enum's values."""
    if "enum" in schema:
        return dict.fromkeys(schema["enum"], "value")
    required = schema.get("required", ())
    return {
        name: "required" if name in required else field.get("default", {})
        for name, field in schema["properties"].items()
    }


@cache
def shapes():
    """Of each game's pieces, catalogues and house rules. Two games may give one name to different things."""
    found = {}
    for name, game in installed_games().items():
        listed = [shelf.cls for shelf in installed_games()[name].catalogues.values()]
        stored = tuple[(*game.kinds.values(), *listed, type(game.assemble([], {}).house), *OTHERS.get(name, ()))]
        found |= {f"{name}.{cls}": shape(one) for cls, one in TypeAdapter(stored).json_schema()["$defs"].items()}
    return found


@pytest.mark.parametrize("name", [name for name in FORMAT_1["shapes"] if name.split(".")[0] in installed_games()])
def test_no_field_default_or_value_has_changed_and_nothing_new_is_required(name):
    now, stored = shapes()[name], FORMAT_1["shapes"][name]

    assert {field: now.get(field, "gone") for field in stored} == stored
    assert [field for field in now if field not in stored and now[field] == "required"] == []


@pytest.mark.skipif(A_GAME_IS_DELETED, reason="the stored codes are not listed by game")
def test_every_stored_code_still_has_its_words():
    assert set(" ".join(FORMAT_1["codes"]).split()) - set(all_words()) == set()
