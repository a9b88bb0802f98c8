from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("core", "0005_ordered_json")]

    operations = [
        migrations.RemoveIndex("event", "core_event_scene_d3d20e_idx"),
        migrations.RenameField("event", "scene", "thread"),
        migrations.AddIndex("event", models.Index(fields=["thread", "created"], name="events_of_a_thread")),
        migrations.RenameField("campaign", "scene", "table_thread"),
    ]
