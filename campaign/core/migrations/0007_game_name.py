from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("core", "0006_name_threads_as_threads")]

    operations = [
        migrations.RenameField("campaign", "game", "game_name"),
        # A default lives only in Python, so the table need not be rewritten to drop it.
        migrations.SeparateDatabaseAndState(
            state_operations=[migrations.AlterField("campaign", "game_name", models.CharField(max_length=20))]
        ),
    ]
