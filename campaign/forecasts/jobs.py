"""Queueing forecasts, and looking after each one's subprocesses from a thread of the web worker."""

import logging
import threading
import time
from collections.abc import Callable
from datetime import timedelta
from typing import Any

from django.db import IntegrityError, connection, transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from campaign.forecasts import processes
from campaign.forecasts.models import PENDING, Forecast, State
from campaign.forecasts.worker import Runs, Task, preview

AT_ONCE = 2
MAX_PENDING = 8
KEPT_EACH = 10
SILENCE = timedelta(seconds=30)
PREVIEW_WAIT_SECONDS = 0.3

logger = logging.getLogger(__name__)


class Busy(Exception):
    """Too many forecasts are waiting already."""


def _pending() -> QuerySet[Forecast]:
    return Forecast.objects.filter(state__in=PENDING)


def sweep() -> None:
    """Give up on the forecasts whose server has stopped."""
    busy = Forecast.objects.filter(Q(state__in=PENDING) | Q(slot__isnull=False))
    silent = busy.filter(heard_at__lt=timezone.now() - SILENCE)
    if silent.exists():
        silent.update(state=State.FAILED, slot=None)


@transaction.atomic
def submit(forecast: Forecast, task: Task) -> None:
    """A member has one at a time: asking again stops the last, whose slot is free once its processes have ended."""
    sweep()
    _pending().filter(asker=forecast.asker).update(state=State.FAILED)
    if _pending().count() >= MAX_PENDING:
        raise Busy
    forecast.save()
    old = Forecast.objects.filter(asker=forecast.asker).values_list("pk", flat=True)[KEPT_EACH:]
    Forecast.objects.filter(pk__in=list(old)).delete()
    transaction.on_commit(lambda: launch(forecast.pk, task))


def launch(pk: int, task: Task) -> None:
    """Waits a moment for the preview, so that the first page that the asker gets can have figures on it."""
    previewed = threading.Event()

    def work() -> None:
        try:
            supervise(pk, task, previewed.set)
        finally:
            connection.close()

    threading.Thread(target=work, name=f"forecast-{pk}", daemon=True).start()
    previewed.wait(PREVIEW_WAIT_SECONDS)


def supervise(pk: int, task: Task, previewed: Callable[[], None] = lambda: None) -> None:
    shown: Runs = []

    def record(**changes: Any) -> bool:
        """Returns whether the forecast is still wanted."""
        return bool(_pending().filter(pk=pk).update(heard_at=timezone.now(), **changes))

    def report(progress: float, runs: Runs) -> bool:
        nonlocal shown
        if sum(map(len, runs)) <= sum(map(len, shown)):
            return record(percent=int(progress * 100))
        shown = runs
        return record(percent=int(progress * 100), runs=runs)

    try:
        if shown := preview(task):
            record(runs=shown)
        previewed()
        while not take_slot(pk):
            if not record():
                return
            time.sleep(processes.REPORT_SECONDS)
            sweep()
        answer = processes.run(task, report)
        record(state=State.TIMED_OUT if answer.timed_out else State.DONE, slot=None, percent=100, runs=answer.runs)
    except Exception:
        logger.exception("A forecast failed")
        record(state=State.FAILED)
    finally:
        Forecast.objects.filter(pk=pk, slot__isnull=False).update(slot=None)


def take_slot(pk: int) -> bool:
    """In order of arrival. The column is unique, so two workers never take the same one."""
    free = sorted(set(range(AT_ONCE)) - set(Forecast.objects.filter(slot__isnull=False).values_list("slot", flat=True)))
    if _pending().filter(state=State.WAITING, pk__lt=pk).count() >= len(free):
        return False
    try:
        with transaction.atomic():
            return bool(_pending().filter(pk=pk).update(state=State.RUNNING, slot=free[0], heard_at=timezone.now()))
    except IntegrityError:
        return False
