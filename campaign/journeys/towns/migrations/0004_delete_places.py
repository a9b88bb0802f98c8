from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("towns", "0003_towns_become_pages")]

    operations = [migrations.DeleteModel("PlaceLine"), migrations.DeleteModel("Place")]
