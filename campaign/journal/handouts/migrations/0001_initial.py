import uuid

import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("core", "0010_showing"),
        ("journal", "0005_pictures"),
    ]

    operations = [
        migrations.CreateModel(
            name="Handout",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("uuid", models.UUIDField(default=uuid.uuid4)),
                ("picture", models.CharField(default="", max_length=10)),
                ("caption", models.CharField(default="", max_length=200)),
                ("everyone", models.BooleanField(default=False)),
                ("revealed", models.BooleanField(default=False)),
                ("shown", models.DateTimeField()),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="handouts", to="core.campaign"
                    ),
                ),
                (
                    "page",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.CASCADE, related_name="+", to="journal.topic"
                    ),
                ),
                ("recipients", models.ManyToManyField(related_name="+", to="core.membership")),
            ],
            options={
                "ordering": ["-shown", "-pk"],
                "constraints": [models.UniqueConstraint(fields=("campaign", "uuid"), name="one_handout_each")],
            },
        ),
    ]
