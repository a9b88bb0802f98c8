"""An event's changes held each piece whole, before and after. They become edits, and the space is given back.

The edits that `patches.diff` finds must not change under it: `tests/test_patches.py` pins them.
"""

from contextlib import suppress
from typing import Any

from django.db import OperationalError, migrations, transaction

from campaign.core import patches

EVENTS_AT_ONCE = 50
SHRINK = {"sqlite": "VACUUM", "postgresql": "VACUUM FULL core_event"}


def _with_edits(change: dict[str, Any]) -> dict[str, Any]:
    edits = patches.diff(change["before"], change["after"])
    return {"kind": change["kind"], "uuid": change["uuid"], "version": change["version"], "edits": edits}


def store_edits(apps: Any, schema_editor: Any) -> None:
    """Each batch is a transaction. After an interruption it runs again, and passes over what it had converted."""
    connection, last = schema_editor.connection, 0
    events = apps.get_model("core", "Event").objects.using(connection.alias).order_by("pk")
    while batch := list(events.filter(pk__gt=last).values_list("pk", "changes")[:EVENTS_AT_ONCE]):
        with transaction.atomic(connection.alias):
            for pk, changes in batch:
                if changes and "edits" not in changes[0]:
                    events.filter(pk=pk).update(changes=[_with_edits(change) for change in changes])
        last = batch[-1][0]


def shrink(apps: Any, schema_editor: Any) -> None:
    """It needs room for a copy. Without that room the server must still start, and new rows reuse the space."""
    with suppress(OperationalError):
        schema_editor.execute(SHRINK[schema_editor.connection.vendor])


class Migration(migrations.Migration):
    atomic = False  # neither database vacuums within a transaction
    dependencies = [("core", "0007_game_name")]
    operations = [migrations.RunPython(store_edits), migrations.RunPython(shrink)]
