from django.db import migrations

import campaign.core.fields


class Migration(migrations.Migration):
    dependencies = [
        ("adventures", "0001_initial"),
    ]

    operations = [
        migrations.AlterField(
            model_name="scene",
            name="fight",
            field=campaign.core.fields.OrderedJSON(null=True),
        ),
        migrations.AlterField(
            model_name="scene",
            name="journey",
            field=campaign.core.fields.OrderedJSON(null=True),
        ),
    ]
