"""Playing a forecast's runs. Its subprocesses start from here, so it imports the rules and no Django."""

import gc
import json
import os
import pickle
import sys
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from random import Random
from typing import Any, NamedTuple

from rules.dice import Die
from rules.forecasts import Question
from rules.frozen import replace
from rules.words import Phrase

RUNS = 400
# Runs are dealt to lanes, each with its own allowance of work, so the answer is the same with any number of processes.
LANES = 8
WORK_A_LANE = 25_000
NICENESS = 10
# Early figures rest on all the seeds below one of these, and never on whichever runs happened to end first.
STAGES = (2, 4, 8, 16, 32, 64, 100, 150, 200, 250, 300, 350)
FEWEST_EARLY = 8
PREVIEW_RUNS, PREVIEW_SECONDS = 16, 0.1

Runs = list[list[dict[str, Any]]]  # for each question, what happened in each run, in the order of the seeds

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


class Played(NamedTuple):
    """One run of the question with that index. `progress` is its part of the whole forecast, from 0 to 1."""

    question: int
    seed: int
    outcome: dict[str, Any]
    progress: float


def play(task: Task, dice: Callable[[int], SeededDice] = SeededDice) -> Iterator[Played]:
    """In the order of the seeds, each with every question."""
    spent = {(lane, index): 0 for lane in task.lanes for index in range(len(task.questions))}
    for seed in (seed for seed in range(task.runs) if seed % LANES in task.lanes):
        for index, question in enumerate(task.questions):
            if (left := task.work_a_lane - spent[seed % LANES, index]) > 0:
                run = question.play(dice(seed))
                spent[seed % LANES, index] += run.work
                share = max(1 / task.runs, min(run.work, left) / task.work_a_lane / LANES)
                yield Played(index, seed, vars(run), share / len(task.questions))


def gather(task: Task, played: Iterable[Played], below: int) -> Runs:
    """The runs whose seeds are below a number."""
    kept = sorted((one for one in played if one.seed < below), key=lambda one: one.seed)
    return [[one.outcome for one in kept if one.question == index] for index in range(len(task.questions))]


def next_seed(task: Task, last: Played, step: int) -> int:
    """The lowest seed still to be played by a process that takes every `step`th one."""
    return last.seed + step * (last.question == len(task.questions) - 1)


def stage(unplayed: int) -> int:
    """The greatest of `STAGES` whose seeds are all below the first `unplayed` one, or 0."""
    return max((seeds for seeds in STAGES if seeds <= unplayed), default=0)


def preview(task: Task) -> Runs:
    """The first few runs, played in this thread if they are quick: a subprocess takes longer than that to start."""
    deadline = time.thread_time() + PREVIEW_SECONDS

    class HurriedDice(SeededDice):
        def roll(self, sides: Sequence[int], purpose: Phrase) -> tuple[Die, ...]:
            if time.thread_time() > deadline:
                raise TimeoutError
            return super().roll(sides, purpose)

    played: list[Played] = []
    with suppress(TimeoutError):
        played.extend(play(replace(task, runs=PREVIEW_RUNS), HurriedDice))
    seeds = stage(next_seed(task, played[-1], 1)) if played else 0
    return gather(task, played, seeds) if seeds >= FEWEST_EARLY else []


def main() -> None:
    """If the server dies, so does this: at its next line of output, or when its time is up."""
    if hasattr(os, "nice"):
        os.nice(NICENESS)
    task: Task = pickle.load(sys.stdin.buffer)
    gc.set_threshold(50_000)  # states hold no cycles, and looking for them is wasted time
    deadline = time.monotonic() + task.seconds
    try:
        for played in play(task):
            print(json.dumps(played), flush=True)
            if time.monotonic() > deadline:
                sys.exit(1)
    except (OSError, KeyboardInterrupt):  # the server has stopped, and a plain exit would try to write to it again
        os._exit(1)
