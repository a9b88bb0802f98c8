from django.db import migrations

import campaign.core.fields


class Migration(migrations.Migration):
    dependencies = [
        ("pace", "0001_initial"),
    ]

    operations = [
        migrations.AlterField(
            model_name="order",
            name="plan",
            field=campaign.core.fields.OrderedJSON(default=dict),
        ),
    ]
