from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("calls", "0002_ordered_json")]

    operations = [migrations.AddField(model_name="call", name="wants_post", field=models.BooleanField(default=False))]
