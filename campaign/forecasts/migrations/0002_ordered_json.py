from django.db import migrations

import campaign.core.fields


class Migration(migrations.Migration):
    dependencies = [
        ("forecasts", "0001_initial"),
    ]

    operations = [
        migrations.AlterField(
            model_name="forecast",
            name="about",
            field=campaign.core.fields.OrderedJSON(),
        ),
        migrations.AlterField(
            model_name="forecast",
            name="runs",
            field=campaign.core.fields.OrderedJSON(default=list),
        ),
        migrations.AlterField(
            model_name="forecast",
            name="typed",
            field=campaign.core.fields.OrderedJSON(),
        ),
    ]
