import django.db.models.deletion
from django.db import migrations, models

import campaign.table.television.models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("core", "0005_ordered_json"),
    ]

    operations = [
        migrations.CreateModel(
            name="TelevisionLink",
            fields=[
                (
                    "campaign",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="television_link",
                        serialize=False,
                        to="core.campaign",
                    ),
                ),
                (
                    "token",
                    models.CharField(default=campaign.table.television.models.new_token, max_length=32, unique=True),
                ),
                ("language", models.CharField(choices=[("es", "Español"), ("en", "English")], max_length=8)),
            ],
        ),
    ]
