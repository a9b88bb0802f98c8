from django.db import migrations

import campaign.core.fields


class Migration(migrations.Migration):
    dependencies = [
        ("calls", "0001_initial"),
    ]

    operations = [
        migrations.AlterField(
            model_name="call",
            name="arguments",
            field=campaign.core.fields.OrderedJSON(),
        ),
    ]
