"""Running a task in subprocesses, and reporting its runs as they come. No subprocess outlives the call."""

import json
import os
import pickle
import subprocess
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from itertools import chain

from campaign.core.subprocesses import WINDOWS_FLAGS, python_command
from campaign.forecasts.worker import FEWEST_EARLY, LANES, Played, Runs, Task, gather, next_seed, stage
from rules.frozen import replace

REPORT_SECONDS = 0.5
LOOK_SECONDS = 0.02
ENOUGH_PROGRESS = 0.1  # by then a forecast of long runs shows figures, though it has fewer than `FEWEST_EARLY`
COMMAND = python_command("from campaign.forecasts.worker import main; main()", "-S")  # it needs no site-packages


@dataclass(frozen=True)
class Answer:
    runs: Runs
    timed_out: bool


class Failed(Exception):
    """A subprocess ended badly. Its traceback is on the server's stderr."""


def process_count() -> int:
    """The most that the CPUs allow, of the counts that share the lanes out evenly."""
    cpus = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return max(count for count in range(1, LANES + 1) if LANES % count == 0 and count <= cpus)


def run(task: Task, report: Callable[[float, Runs], bool], processes: int = 0) -> Answer:
    """`report` gets the progress, from 0 to 1, and the runs that early figures may use. It says whether to go on."""
    count, deadline = processes or process_count(), time.monotonic() + task.seconds
    outputs: list[list[Played]] = [[] for _ in range(count)]
    with ThreadPoolExecutor(count) as threads, ExitStack() as stack:
        children, readers = [], []
        for number, output in enumerate(outputs):
            child = subprocess.Popen(
                COMMAND, stdin=subprocess.PIPE, stdout=subprocess.PIPE, creationflags=WINDOWS_FLAGS
            )
            stack.callback(_end, child)
            children.append(child)
            readers.append(threads.submit(_read, child, replace(task, lanes=task.lanes[number::count]), output))
        report_at, had_runs = time.monotonic() + REPORT_SECONDS, False
        while (unfinished := wait(readers, LOOK_SECONDS).not_done) and time.monotonic() <= deadline:
            progress, runs = so_far(task, [output[:] for output in outputs])
            if time.monotonic() >= report_at or (runs and not had_runs):
                report_at, had_runs = time.monotonic() + REPORT_SECONDS, bool(runs)
                if not report(progress, runs):
                    break
        crashed = not unfinished and any(child.wait() for child in children)
    if crashed and time.monotonic() <= deadline:
        raise Failed([child.returncode for child in children])
    for reader in readers:
        reader.result()
    return Answer(gather(task, chain(*outputs), task.runs), bool(unfinished or crashed))


def so_far(task: Task, outputs: list[list[Played]]) -> tuple[float, Runs]:
    """The progress and the early runs, from what each process has sent. The slowest process decides how many."""
    progress = min(sum(one.progress for one in chain(*outputs)), 1)
    waited_for = (next_seed(task, own[-1], len(outputs)) if own else number for number, own in enumerate(outputs))
    seeds = stage(min(waited_for))
    enough = seeds >= FEWEST_EARLY or (seeds and progress >= ENOUGH_PROGRESS)
    return progress, gather(task, chain(*outputs), seeds) if enough else []


def _read(child: "subprocess.Popen[bytes]", task: Task, output: list[Played]) -> None:
    """Send a subprocess its task, and collect its runs until it ends."""
    assert child.stdin is not None
    assert child.stdout is not None
    with child.stdout:
        with suppress(OSError), child.stdin:  # it was killed before it had read its task, or has crashed
            pickle.dump(task, child.stdin)
        for line in child.stdout:
            if line.endswith(b"\n"):
                output.append(Played(*json.loads(line)))


def _end(child: "subprocess.Popen[bytes]") -> None:
    child.kill()
    child.wait()
