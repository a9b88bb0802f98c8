from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("threads", "0003_removed_by_gm"),
    ]

    operations = [
        migrations.AddField(
            model_name="thread",
            name="picture",
            field=models.CharField(default="", max_length=10),
        ),
    ]
