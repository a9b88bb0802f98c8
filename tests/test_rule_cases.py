"""Worked examples of the rules, one JSON object a line, from a reading of the rules apart from the product's.

ANDANZAS_CASES names a folder of other `*.jsonl` to run in place of `tests/cases`. An adapter builds the real state,
calls the function that the pages call, and reads the result. It does no game arithmetic.
"""

import json
import os
from collections import deque
from importlib import import_module
from pathlib import Path

import pytest
from django.conf import settings

from rules.dice import Die
from rules.words import Refused

FOLDER = Path(os.environ.get("ANDANZAS_CASES") or Path(__file__).parent / "cases")
CASES = [
    pytest.param(json.loads(line), id=f"{path.stem}:{number}")
    for path in sorted(FOLDER.glob("*.jsonl"))
    for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), 1)
    if line.strip()
]
GAMES = {name: import_module(f"tests.games.{name}.adapter") for name in settings.GAMES}
ADAPTERS = {f"{game}.{adapter.__name__}": adapter for game, module in GAMES.items() for adapter in module.ADAPTERS}


class Queues:
    def __init__(self, queues):
        self.queues = {int(name[1:]): deque(faces) for name, faces in queues.items()}

    def roll(self, sides, purpose):
        return tuple(Die(size, self.queues[size].popleft()) for size in sides)


def test_there_are_cases():
    assert CASES, f"no cases in {FOLDER}"


@pytest.mark.parametrize("case", CASES)
def test_rule_case(case):
    try:
        got = {"refused": False} | ADAPTERS[case["op"]](case["given"], Queues(case["dice"]))
    except Refused as refusal:
        got = {"refused": True, "reason": refusal.reason.code}

    assert {key: got.get(key, got) for key in case["expect"]} == case["expect"]
