from django.db import migrations, models

import campaign.journal.numbers


class Migration(migrations.Migration):
    dependencies = [
        ("journal", "0008_dates"),
    ]

    operations = [
        migrations.AlterField(
            model_name="entry",
            name="number",
            field=campaign.journal.numbers.NumberColumn(),
        ),
        migrations.AlterField(
            model_name="topic",
            name="kind",
            field=models.CharField(
                choices=[
                    ("person", "Person or group"),
                    ("place", "Place"),
                    ("town", "Town"),
                    ("world", "World"),
                    ("hook", "Hook"),
                    ("note", "Note"),
                ],
                max_length=10,
            ),
        ),
    ]
