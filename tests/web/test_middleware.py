"""What the table's middleware does around a view: its lock, and the visit that it notes."""

from unittest.mock import patch

import pytest
from django.db import connection

from campaign import databases
from campaign.play_by_post.orders import visits
from campaign.table import middleware
from tests.web.inputs import picture


def locks(send):
    """How often the middleware takes the lock. A view that is `@unlocked` may take it by itself."""
    with patch.object(middleware, "locked", wraps=middleware.locked) as locked:
        assert send().status_code < 400
    return locked.call_count


def test_a_post_is_locked_whatever_it_carries_unless_its_view_says_otherwise(cast):
    assert locks(lambda: cast.gm.post("deadline", hours=24)) == 1
    assert locks(lambda: cast.gm.post("deadline", hours=12, stray=picture((8, 8)))) == 1
    assert locks(lambda: cast.ana.post("portrait", cast.ana.traveller, portrait=picture((8, 8)))) == 0
    assert locks(lambda: cast.gm.client.post(cast.gm.url("deleted_campaign"), {"delete": 1})) == 0


@pytest.mark.skipif(connection.vendor != "sqlite", reason="only SQLite has one lock for every write")
def test_only_a_visit_gives_up_early_on_a_locked_database(cast):
    def patience():
        return connection.connection.execute("PRAGMA busy_timeout").fetchone()[0]

    def watch(execute, sql, *rest):
        if sql.startswith("UPDATE"):
            seen.append(patience())
        return execute(sql, *rest)

    seen = []
    with connection.execute_wrapper(watch):
        visits.record(cast.ana.member, refreshing=False)

    assert (seen, patience()) == ([visits.LOCK_WAIT_MS], databases.LOCK_SECONDS * 1_000)
