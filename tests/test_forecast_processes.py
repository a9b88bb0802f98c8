"""Forecasts in real subprocesses: the same answer however they are shared out, within bounds, and none left behind."""

import subprocess
import sys
from dataclasses import replace

import pytest

from benchmarks.forecast import standard_trip
from campaign.forecasts import processes
from campaign.forecasts.figures import Share, enough, margin
from campaign.forecasts.worker import LANES, Task, play
from rules.ryuutama.journey_forecast import Trip, setting_out
from tests.builders import journey, party

SHORT = Trip(setting_out(party(), journey(("woods", 60))))


@pytest.fixture
def children(monkeypatch):
    started, popen = [], subprocess.Popen

    def spy(*args, **options):
        started.append(popen(*args, **options))
        return started[-1]

    monkeypatch.setattr(subprocess, "Popen", spy)
    return started


@pytest.mark.parametrize("count", [1, 2])
def test_subprocesses_give_what_the_rules_give_here_however_many_there_are(count, children):
    task = Task([SHORT], runs=20)

    answer = processes.run(task, processes=count)

    assert answer.runs == [[run for _index, _seed, run, _share in play(task)]]
    assert len({run["arrived"] for run in answer.runs[0]}) > 1
    assert (answer.timed_out, [child.returncode for child in children]) == (False, [0] * count)


def test_long_runs_are_fewer_and_still_make_up_the_whole_progress():
    played = list(play(Task([SHORT], work_a_lane=1)))

    assert (len(played), sum(share for *_run, share in played)) == (LANES, 1)


@pytest.mark.parametrize(("seconds", "wanted"), [(0, True), (60, False)], ids=["out of time", "no longer wanted"])
def test_an_endless_forecast_is_stopped_and_reaped(seconds, wanted, children):
    task = Task([standard_trip()], runs=10**7, work_a_lane=10**12, seconds=seconds)

    answer = processes.run(task, lambda progress: wanted, processes=1)

    assert answer.timed_out
    assert children[0].returncode is not None


def test_a_crash_is_no_answer(capfd):
    with pytest.raises(processes.Failed):
        processes.run(Task([replace(SHORT, weathers=())]), processes=1)

    assert "IndexError" in capfd.readouterr().err


def test_the_subprocess_imports_no_django():
    check = "import sys, campaign.forecasts.worker, rules.ryuutama.journey_forecast; sys.exit('django' in sys.modules)"

    assert subprocess.run([sys.executable, "-c", check]).returncode == 0


@pytest.mark.parametrize(
    ("count", "shown", "interval"),
    [(0, "0%", "0–1%"), (1, "<1%", "0–2%"), (200, "50%", "45–55%"), (399, ">99%", "98–100%"), (400, "100%", "99–100%")],
)
def test_a_share_of_400_runs(count, shown, interval):
    assert (str(Share(count, 400)), Share(count, 400).interval) == (shown, interval)


def test_margins_and_quantiles():
    assert (margin(400), margin(8)) == (5, 29)
    assert (enough(range(1, 401), 19, 20), enough(range(1, 11), 19, 20), enough([7], 1, 2)) == (380, 10, 7)
