from django.db import migrations

import campaign.core.fields


class Migration(migrations.Migration):
    dependencies = [
        ("core", "0004_kept_seats_and_deleted_campaigns"),
    ]

    operations = [
        migrations.AlterField(
            model_name="event",
            name="args",
            field=campaign.core.fields.OrderedJSON(),
        ),
        migrations.AlterField(
            model_name="event",
            name="changes",
            field=campaign.core.fields.OrderedJSON(),
        ),
        migrations.AlterField(
            model_name="piece",
            name="data",
            field=campaign.core.fields.OrderedJSON(),
        ),
    ]
