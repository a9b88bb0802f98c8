from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("threads", "0004_pictures")]

    operations = [migrations.AddField(model_name="post", name="rolls", field=models.JSONField(default=list))]
