from django.db import migrations

import campaign.core.fields


class Migration(migrations.Migration):
    dependencies = [
        ("catalogues", "0001_initial"),
    ]

    operations = [
        migrations.AlterField(
            model_name="catalogueentry",
            name="data",
            field=campaign.core.fields.OrderedJSON(),
        ),
    ]
