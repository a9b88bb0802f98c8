"""The background thread that sends notifications, so that no request waits for another server."""

import logging
import threading
from collections.abc import Callable

from django.conf import settings
from django.core.exceptions import MiddlewareNotUsed
from django.db import connections
from django.http import HttpRequest, HttpResponseBase

from campaign.notifications import delivery

REST_SECONDS = 20.0
AWAITED = "awaits_a_notice"

logger = logging.getLogger(__name__)


class Courier:
    """Calls `delivery.deliver` every `REST_SECONDS` while anyone wants notifications, or else sleeps until woken."""

    def __init__(self) -> None:
        self._woken, self._hurried, self._starting = threading.Event(), threading.Event(), threading.Lock()
        self._thread: threading.Thread | None = None

    def wake(self, *, hurry: bool = False) -> None:
        """Wake the thread, starting it if need be.

        Only `hurry` cuts short the pause between rounds, so a busy table causes no more rounds than a quiet one.
        """
        if hurry:
            self._hurried.set()
        self._woken.set()
        with self._starting:
            if self._thread is None or not self._thread.is_alive():  # a thread does not survive a fork
                self._thread = threading.Thread(target=self._run, name="courier", daemon=True)
                self._thread.start()

    def _run(self) -> None:
        while self._woken.wait():
            self._woken.clear()
            self._hurried.clear()
            if self._round():
                self._woken.set()
            self._hurried.wait(REST_SECONDS)

    def _round(self) -> bool:
        try:
            return delivery.deliver()
        except Exception:
            logger.exception("A round of notices failed")
            return True
        finally:
            connections.close_all()


COURIER = Courier()


def hurry(request: HttpRequest) -> None:
    """Send notifications right after this request, because its user is waiting for one, such as a confirmation mail."""
    vars(request)[AWAITED] = True


class CourierMiddleware:
    """Wakes the courier after each POST, and once at start-up to send whatever a restart left unsent."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        if not settings.COURIER_THREAD:
            raise MiddlewareNotUsed
        self.get_response = get_response
        COURIER.wake()

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        response = self.get_response(request)
        if request.method == "POST":
            COURIER.wake(hurry=AWAITED in vars(request))
        return response
