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
            name="Adventure",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("uuid", models.UUIDField(default=uuid.uuid4)),
                ("title", models.CharField(max_length=120)),
                ("goal", models.TextField(blank=True)),
                ("reason", models.TextField(blank=True)),
                ("start", models.CharField(blank=True, max_length=120)),
                ("destination", models.CharField(blank=True, max_length=120)),
                ("route", models.TextField(blank=True)),
                ("hardest", models.TextField(blank=True)),
                ("removed", models.BooleanField(default=False)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="adventures", to="core.campaign"
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Scene",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("uuid", models.UUIDField(default=uuid.uuid4)),
                ("number", models.PositiveIntegerField()),
                ("title", models.CharField(max_length=120)),
                ("time_of_day", models.CharField(blank=True, max_length=40)),
                ("terrain", models.CharField(blank=True, max_length=20)),
                ("weather", models.CharField(blank=True, max_length=20)),
                ("senses", models.TextField(blank=True)),
                ("purpose", models.TextField(blank=True)),
                ("happens", models.TextField(blank=True)),
                ("checks", models.TextField(blank=True)),
                ("version", models.PositiveSmallIntegerField(default=1)),
                ("journey", models.JSONField(null=True)),
                ("fight", models.JSONField(null=True)),
                ("removed", models.BooleanField(default=False)),
                (
                    "adventure",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="scenes", to="adventures.adventure"
                    ),
                ),
            ],
            options={
                "ordering": ["number", "pk"],
            },
        ),
        migrations.AddConstraint(
            model_name="adventure",
            constraint=models.UniqueConstraint(fields=("campaign", "uuid"), name="one_adventure_each"),
        ),
        migrations.AddConstraint(
            model_name="scene",
            constraint=models.UniqueConstraint(fields=("adventure", "uuid"), name="one_scene_each"),
        ),
    ]
