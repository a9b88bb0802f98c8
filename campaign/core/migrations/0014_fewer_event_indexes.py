from typing import Any

from django.db import migrations, models


def _unindexed(name: str, to: str, related_name: str, *, null: bool) -> migrations.AlterField:
    field: Any = models.ForeignKey(to, models.CASCADE, related_name=related_name, null=null, db_index=False)
    return migrations.AlterField("event", name, field)


class Migration(migrations.Migration):
    dependencies = [("core", "0013_delete_picture")]

    operations = [
        _unindexed("campaign", "core.campaign", "events", null=False),
        _unindexed("cause", "core.event", "followers", null=True),
        _unindexed("corrects", "core.event", "corrections", null=True),
        migrations.AddIndex(
            "event", models.Index(fields=["cause"], condition=models.Q(cause__isnull=False), name="following_events")
        ),
        migrations.AddIndex(
            "event",
            models.Index(fields=["corrects"], condition=models.Q(corrects__isnull=False), name="correcting_events"),
        ),
    ]
