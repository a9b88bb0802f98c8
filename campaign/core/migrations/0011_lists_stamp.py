from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("core", "0010_showing")]

    operations = [migrations.AddField("campaign", "lists_stamp", models.BigIntegerField(default=0))]
