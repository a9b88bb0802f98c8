from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("core", "0009_pictures"),
    ]

    operations = [
        migrations.AddField(
            model_name="campaign",
            name="showing",
            field=models.UUIDField(null=True),
        ),
        migrations.AddField(
            model_name="membership",
            name="showing",
            field=models.UUIDField(null=True),
        ),
    ]
