import uuid

import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("core", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="CatalogueEntry",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("uuid", models.UUIDField(default=uuid.uuid4)),
                ("kind", models.CharField(max_length=30)),
                ("version", models.PositiveSmallIntegerField(default=1)),
                ("data", models.JSONField()),
                ("removed", models.BooleanField(default=False)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="catalogue", to="core.campaign"
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
                "indexes": [models.Index(fields=["campaign", "kind"], name="catalogues__campaig_91baf5_idx")],
                "constraints": [models.UniqueConstraint(fields=("campaign", "uuid"), name="one_catalogue_entry_each")],
            },
        ),
    ]
