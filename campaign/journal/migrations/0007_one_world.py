import uuid

import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("core", "0010_showing"),
        ("journal", "0006_chapters"),
    ]

    operations = [
        migrations.AddField(
            model_name="topic",
            name="former_id",
            field=models.UUIDField(null=True),
        ),
        migrations.AddField(
            model_name="topic",
            name="parent",
            field=models.UUIDField(null=True),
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
                ],
                max_length=10,
            ),
        ),
        migrations.CreateModel(
            name="Relation",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("uuid", models.UUIDField(default=uuid.uuid4)),
                ("label", models.CharField(max_length=80)),
                ("secret", models.BooleanField(default=False)),
                (
                    "author",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.SET_NULL, related_name="+", to="core.membership"
                    ),
                ),
                (
                    "other",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="journal.topic"
                    ),
                ),
                (
                    "topic",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="relations", to="journal.topic"
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
                "constraints": [models.UniqueConstraint(fields=("topic", "uuid"), name="one_relation_each")],
            },
        ),
        migrations.CreateModel(
            name="TopicLine",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("removed", models.BooleanField(default=False)),
                ("removed_by_gm", models.BooleanField(default=False)),
                ("uuid", models.UUIDField(default=uuid.uuid4)),
                ("heading", models.CharField(max_length=20)),
                ("text", models.TextField()),
                ("secrets", models.JSONField(default=list)),
                ("author_name", models.CharField(max_length=150)),
                ("secret", models.BooleanField(default=False)),
                (
                    "author",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.SET_NULL, related_name="+", to="core.membership"
                    ),
                ),
                (
                    "topic",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="lines", to="journal.topic"
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
                "constraints": [models.UniqueConstraint(fields=("topic", "uuid"), name="one_topic_line_each")],
            },
        ),
    ]
