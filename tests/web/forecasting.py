"""Forecasts for the web's tests. A thread starts only on a commit, so in a test nothing runs until this says so."""

from unittest.mock import patch

from django.test import TestCase

from campaign.forecasts import access, jobs, processes
from campaign.forecasts.worker import gather, play
from rules.frozen import replace

RUNS = 16


def in_this_process(task, report):
    return processes.Answer(gather(task, play(task), task.runs), timed_out=False)


def forecast(person, subject, *, run=in_this_process, work_a_lane=10_000, **typed):
    """Ask, see it through with a few runs, and return its page."""

    def launch(pk, task):
        jobs.supervise(pk, replace(task, runs=RUNS, work_a_lane=work_a_lane))

    with (
        patch.object(jobs, "launch", launch),
        patch.object(jobs, "preview", lambda task: []),
        patch.object(processes, "run", run),
        patch.object(access, "RUNS", RUNS),
    ):
        with TestCase.captureOnCommitCallbacks(execute=True):
            response = person.post(f"{subject}_forecast", **typed)
        assert response.status_code == 303, response.text
        return person.client.get(response.url)
