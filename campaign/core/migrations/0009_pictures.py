import django.db.models.deletion
from django.db import migrations, models

ILLUSTRATION = migrations.CreateModel(
    name="Illustration",
    fields=[
        ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
        ("code", models.CharField(max_length=10)),
        ("fresh", models.BooleanField(default=True)),
        ("width", models.PositiveIntegerField()),
        ("height", models.PositiveIntegerField()),
        ("thumbnail", models.BinaryField()),
        ("data", models.BinaryField()),
        (
            "campaign",
            models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="illustrations", to="core.campaign"
            ),
        ),
        (
            "uploader",
            models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.SET_NULL, related_name="+", to="core.membership"
            ),
        ),
    ],
    options={
        "db_table": "journal_illustration",
        "ordering": ["-pk"],
        "constraints": [models.UniqueConstraint(fields=("campaign", "code"), name="one_illustration_a_code")],
    },
)


class Migration(migrations.Migration):
    """The diary's pictures become the whole campaign's. Their table stays as it is."""

    dependencies = [("core", "0008_edits_in_events"), ("journal", "0004_removed_by_gm")]

    operations = [
        migrations.AddField(model_name="campaign", name="picture", field=models.CharField(default="", max_length=10)),
        migrations.SeparateDatabaseAndState(state_operations=[ILLUSTRATION]),
    ]
