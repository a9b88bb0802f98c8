"""A running server applies deadlines with no visitor and no cron."""

from datetime import UTC, datetime, timedelta

import pytest
from django.utils import timezone

from campaign.core.models import Campaign
from campaign.table import clock, deadlines
from tests.hosting.sockets import eventually

VARIABLES = {"ANDANZAS_COURIER": "0"}


def test_a_deadline_is_applied_once_by_two_workers_that_send_no_notices(site):
    site.sign_in("gm").post(f"/c/{site.campaign('ryuutama')}/deadline/", hours=24)
    late = "SELECT command FROM core_event WHERE how = 'late_default'"
    first = "SELECT min(id) FROM pace_wait WHERE deadline IS NOT NULL"
    soon = f"{datetime.now(UTC) + timedelta(seconds=1):%Y-%m-%d %H:%M:%S}" + ("+00" if site.url else "")

    with site.database() as database:
        database.execute(f"UPDATE pace_wait SET deadline = '{soon}' WHERE id = ({first})")
        database.execute(f"UPDATE core_campaign SET deadline_at = '{soon}' WHERE deadline_at IS NOT NULL")

    eventually(lambda: site.rows(late))
    assert (site.rows(late), "Traceback" in site.output) == ([("day.roll",)], False)


@pytest.fixture
def applied(db, monkeypatch):
    """The names of the campaigns whose deadline was tried. That of "Broken" cannot be applied."""
    names = []

    def apply_deadline(campaign):
        names.append(campaign.name)
        assert campaign.name != "Broken"
        return Campaign.objects.filter(pk=campaign.pk).update(deadline_at=None)

    monkeypatch.setattr(deadlines, "apply_deadline", apply_deadline)
    return names


def due_in(**seconds):
    for name, left in seconds.items():
        Campaign.objects.create(name=name, game_name="ryuutama", deadline_at=timezone.now() + timedelta(seconds=left))


def test_it_wakes_for_the_next_deadline_and_applies_none_early(applied, monkeypatch):
    now = timezone.now()
    monkeypatch.setattr(timezone, "now", lambda: now)
    due_in(Past=-1, Next=2, Later=3)

    assert (clock.Clock().look(), applied) == (2, ["Past"])


def test_a_campaign_that_fails_holds_up_no_other_and_is_not_tried_flat_out(applied, caplog):
    due_in(Broken=-2, Sound=-1)
    running = clock.Clock()

    running.look()
    running.look()

    assert (applied, caplog.text.count("could not be applied")) == (["Broken", "Sound"], 1)


def test_the_sender_is_woken_for_the_notices_that_follow(applied, monkeypatch, settings):
    settings.COURIER_THREAD = True
    monkeypatch.setattr(clock.COURIER, "wake", lambda: applied.append("woken"))
    due_in(Past=-1)

    clock.Clock().look()

    assert applied == ["Past", "woken"]
