from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("random_tables", "0001_initial")]

    operations = [migrations.AlterField("storedtable", "use", models.CharField(default="", max_length=100))]
