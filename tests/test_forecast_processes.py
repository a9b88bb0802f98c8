"""Forecasts in real subprocesses: the same answer however they are shared out, within bounds, and none left behind."""

import subprocess
import sys

import pytest

from campaign.forecasts import processes, worker
from campaign.forecasts.figures import Share, enough, margin
from campaign.forecasts.worker import LANES, Task, play, preview
from rules.frozen import replace
from rules.ryuutama.journey_forecast import Trip, setting_out
from tests.builders import journey, party

SHORT = Trip(setting_out(party(), journey(("woods", 60))))
FAR = Trip(setting_out(party(), journey(("hills", 90))))


def go_on(progress, runs):
    return True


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

    answer = processes.run(task, go_on, processes=count)

    assert answer.runs == [[run for _index, _seed, run, _share in play(task)]]
    assert len({run["arrived"] for run in answer.runs[0]}) > 1
    assert (answer.timed_out, [child.returncode for child in children]) == (False, [0] * count)


def test_early_runs_are_the_first_of_the_final_ones(monkeypatch):
    monkeypatch.setattr(processes, "REPORT_SECONDS", 0)
    reports = []

    answer = processes.run(Task([SHORT, FAR], runs=70), lambda _progress, runs: reports.append(runs) or True, 2)

    assert any(reports)
    for first, second in filter(None, reports):
        assert len(first) == len(second) in worker.STAGES
        assert [first, second] == [runs[: len(first)] for runs in answer.runs]


@pytest.mark.parametrize(
    ("sent", "worth", "shown"),
    [
        pytest.param((20, 0), 1 / 400, 0, id="one process has sent nothing"),
        pytest.param((20, 3), 1 / 400, 0, id="too few in a row"),
        pytest.param((20, 4), 1 / 400, 8, id="the runs of the quicker process wait for the slower"),
        pytest.param((8, 8), 1 / 400, 16, id="in step"),
        pytest.param((1, 1), 1 / 8, 2, id="two runs are a quarter of a forecast of very long runs"),
    ],
)
def test_early_figures_leave_out_runs_that_ended_ahead_of_their_turn(sent, worth, shown):
    played = list(play(Task([SHORT], runs=40)))
    outputs = [[one._replace(progress=worth) for one in played[n::2][:count]] for n, count in enumerate(sent)]

    _progress, runs = processes.so_far(Task([SHORT]), outputs)

    assert runs == ([[one.outcome for one in played[:shown]]] if shown else [])


def test_a_preview_is_the_first_runs_or_nothing(monkeypatch):
    task = Task([SHORT], runs=16)
    monkeypatch.setattr(worker, "PREVIEW_SECONDS", 60)
    assert preview(task) == [[one.outcome for one in play(task)]]

    monkeypatch.setattr(worker, "PREVIEW_SECONDS", -1)
    assert preview(task) == []


def test_long_runs_are_fewer_and_still_make_up_the_whole_progress():
    played = list(play(Task([SHORT], work_a_lane=1)))

    assert (len(played), sum(share for *_run, share in played)) == (LANES, 1)


@pytest.mark.parametrize(("seconds", "wanted"), [(0, True), (60, False)], ids=["out of time", "no longer wanted"])
def test_an_endless_forecast_is_stopped_and_reaped(seconds, wanted, children):
    task = Task([SHORT], runs=10**7, work_a_lane=10**12, seconds=seconds)

    answer = processes.run(task, lambda *so_far: wanted, processes=1)

    assert answer.timed_out
    assert children[0].returncode is not None


def test_a_crash_is_no_answer(capfd):
    with pytest.raises(processes.Failed):
        processes.run(Task([replace(SHORT, weathers=())]), go_on, processes=1)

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
