from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("core", "0012_ready_made"), ("characters", "0005_portrait_is_a_code")]

    operations = [migrations.DeleteModel("Picture")]
