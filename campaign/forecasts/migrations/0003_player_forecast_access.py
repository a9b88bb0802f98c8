from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("forecasts", "0002_ordered_json")]

    operations = [migrations.RenameModel("Opening", "PlayerForecastAccess")]
