"""The subprocess that plays a forecast. It imports the rules and no Django, so that it starts at once."""

import gc
import json
import os
import pickle
import sys
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from random import Random
from typing import Any

from rules.dice import Die
from rules.forecasts import Question
from rules.words import Phrase

RUNS = 400
# Runs are dealt to lanes, each with its own allowance of work, so the answer is the same with any number of processes.
LANES = 8
WORK_A_LANE = 25_000
NICENESS = 10

_die = cache(Die)


class SeededDice:
    def __init__(self, seed: int) -> None:
        self.random = Random(seed).random

    def roll(self, sides: Sequence[int], purpose: Phrase) -> tuple[Die, ...]:
        return tuple([_die(size, int(self.random() * size) + 1) for size in sides])


@dataclass(frozen=True)
class Task:
    questions: Sequence[Question]
    runs: int = RUNS
    lanes: Sequence[int] = range(LANES)
    work_a_lane: int = WORK_A_LANE
    seconds: float = 90


def play(task: Task) -> Iterator[tuple[int, int, dict[str, Any], float]]:
    """Each run as its question's index, its seed, what happened, and its part in the progress of the whole."""
    spent = {(lane, index): 0 for lane in task.lanes for index in range(len(task.questions))}
    for seed in (seed for seed in range(task.runs) if seed % LANES in task.lanes):
        for index, question in enumerate(task.questions):
            if (left := task.work_a_lane - spent[seed % LANES, index]) > 0:
                run = question.play(SeededDice(seed))
                spent[seed % LANES, index] += run.work
                share = max(1 / task.runs, min(run.work, left) / task.work_a_lane / LANES)
                yield index, seed, vars(run), share / len(task.questions)


def main() -> None:
    """If the server dies, so does this: at its next line of output, or when its time is up."""
    if hasattr(os, "nice"):
        os.nice(NICENESS)
    task: Task = pickle.load(sys.stdin.buffer)
    gc.set_threshold(50_000)  # states hold no cycles, and looking for them is wasted time
    deadline = time.monotonic() + task.seconds
    try:
        for played in play(task):
            print(json.dumps([*played, time.process_time()]), flush=True)
            if time.monotonic() > deadline:
                sys.exit(1)
    except (OSError, KeyboardInterrupt):  # the server has stopped, and a plain exit would try to write to it again
        os._exit(1)
