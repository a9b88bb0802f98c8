"""Running a task in subprocesses, and hearing of each run as it ends. None of them outlives the call."""

import json
import os
import pickle
import subprocess
import sys
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import ExitStack, suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from campaign.forecasts.worker import LANES, Task

REPORT_SECONDS = 0.5
# Without site-packages or the working folder, it finds this very code and nothing else, in a checkout or a wheel.
START = "import sys; sys.path.append(sys.argv[1]); from campaign.forecasts.worker import main; main()"
COMMAND = (sys.executable, "-P", "-S", "-c", START, str(Path(__file__).resolve().parents[2]))
WINDOWS_FLAGS = sum(getattr(subprocess, flag, 0) for flag in ("BELOW_NORMAL_PRIORITY_CLASS", "CREATE_NO_WINDOW"))


@dataclass(frozen=True)
class Answer:
    """`runs` has a list for each question, in the order of their seeds."""

    runs: list[list[dict[str, Any]]]
    timed_out: bool
    cpu_seconds: float


class Failed(Exception):
    """A subprocess ended badly. What it said is on the server's stderr."""


def process_count() -> int:
    """One that shares the lanes out evenly."""
    cpus = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return max(count for count in range(1, LANES + 1) if LANES % count == 0 and count <= cpus)


def run(task: Task, report: Callable[[float], bool] = lambda progress: True, processes: int = 0) -> Answer:
    """`report` is told the progress now and then, from 0 to 1, and says whether to go on."""
    count, deadline = processes or process_count(), time.monotonic() + task.seconds
    heard: list[list[Any]] = [[] for _ in range(count)]
    with ThreadPoolExecutor(count) as threads, ExitStack() as stack:
        children, listeners = [], []
        for number, lines in enumerate(heard):
            child = subprocess.Popen(
                COMMAND, stdin=subprocess.PIPE, stdout=subprocess.PIPE, creationflags=WINDOWS_FLAGS
            )
            stack.callback(_end, child)
            children.append(child)
            listeners.append(threads.submit(_converse, child, replace(task, lanes=task.lanes[number::count]), lines))
        while unfinished := wait(listeners, REPORT_SECONDS).not_done:
            progress = sum(line[3] for lines in heard for line in lines[:])
            if time.monotonic() > deadline or not report(min(progress, 1)):
                break
        crashed = not unfinished and any(child.wait() for child in children)
    if crashed and time.monotonic() <= deadline:
        raise Failed([child.returncode for child in children])
    for listener in listeners:
        listener.result()
    played = sorted((line for lines in heard for line in lines), key=lambda line: line[1])
    runs = [[line[2] for line in played if line[0] == index] for index in range(len(task.questions))]
    return Answer(runs, bool(unfinished or crashed), sum(lines[-1][4] for lines in heard if lines))


def _converse(child: "subprocess.Popen[bytes]", task: Task, lines: list[Any]) -> None:
    assert child.stdin is not None
    assert child.stdout is not None
    with child.stdout:
        with suppress(OSError), child.stdin:  # it was killed before it had read its task, or has crashed
            pickle.dump(task, child.stdin)
        for line in child.stdout:
            if line.endswith(b"\n"):
                lines.append(json.loads(line))


def _end(child: "subprocess.Popen[bytes]") -> None:
    child.kill()
    child.wait()
