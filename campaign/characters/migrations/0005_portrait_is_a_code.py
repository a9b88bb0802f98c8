"""Apart from the one before, since PostgreSQL cannot alter a table in the transaction that changed its rows."""

from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("characters", "0004_portraits_become_illustrations")]

    operations = [
        migrations.RemoveField("character", "portrait"),
        migrations.RenameField("character", "portrait_code", "portrait"),
    ]
