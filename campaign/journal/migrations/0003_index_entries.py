from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("core", "0005_ordered_json"),
        ("journal", "0002_details_topics_and_pictures"),
    ]

    operations = [
        migrations.AddIndex(
            model_name="entry",
            index=models.Index(fields=["campaign", "number", "removed"], name="entries_in_order"),
        ),
    ]
