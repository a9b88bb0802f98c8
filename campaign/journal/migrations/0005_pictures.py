from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("core", "0009_pictures"),
        ("journal", "0004_removed_by_gm"),
    ]

    operations = [
        migrations.AddField(
            model_name="topic",
            name="picture",
            field=models.CharField(default="", max_length=10),
        ),
        migrations.AddField(
            model_name="topic",
            name="readers",
            field=models.ManyToManyField(related_name="+", to="core.membership"),
        ),
        migrations.SeparateDatabaseAndState(state_operations=[migrations.DeleteModel(name="Illustration")]),
    ]
