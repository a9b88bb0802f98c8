"""The thread that applies deadlines as they pass. Each worker has one, and the first to lock a campaign does the work.

Notifications are sent by another thread, which may wait a long while for a mail server.
"""

import logging
import threading
import time
from datetime import timedelta
from uuid import UUID

from django.conf import settings
from django.db import close_old_connections, connections
from django.utils import timezone

from campaign.core.models import Campaign
from campaign.notifications.courier import COURIER
from campaign.table import deadlines

LOOK_SECONDS = 5.0  # how soon it learns of a deadline that has just been set or moved
RETRY_SECONDS = 60  # for a campaign whose deadline could not be applied

logger = logging.getLogger(__name__)


class Clock:
    def __init__(self) -> None:
        self._retry_at: dict[UUID, float] = {}

    def run(self) -> None:
        while True:
            rest = LOOK_SECONDS
            try:
                rest = self.look()
                close_old_connections()  # as after a request: SQLite makes its checkpoints here
            except Exception:
                logger.exception("Deadlines could not be read")
            connections.close_all()  # so that it outlives an outage, or a restore
            time.sleep(rest)

    def look(self) -> float:
        """Applies the deadlines that have passed, and returns the seconds until it should look again."""
        horizon = timezone.now() + timedelta(seconds=LOOK_SECONDS)
        self._retry_at = {key: when for key, when in self._retry_at.items() if when > time.monotonic()}
        near = Campaign.objects.filter(deadline_at__lte=horizon, game_name__in=settings.GAMES)
        for campaign in near.exclude(pk__in=self._retry_at).order_by("deadline_at"):
            if campaign.deadline_at and (left := (campaign.deadline_at - timezone.now()).total_seconds()) > 0:
                return left
            self._apply(campaign)
        return LOOK_SECONDS

    def _apply(self, campaign: Campaign) -> None:
        """One campaign's trouble does not hold up the others."""
        try:
            if deadlines.apply_deadline(campaign) and settings.COURIER_THREAD:
                COURIER.wake()
        except Exception:
            logger.exception("The deadline of campaign %s could not be applied", campaign.pk)
            self._retry_at[campaign.pk] = time.monotonic() + RETRY_SECONDS


def start() -> None:
    threading.Thread(target=Clock().run, name="clock", daemon=True).start()
