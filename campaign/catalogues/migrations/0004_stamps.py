from typing import Any

from django.db import migrations, models
from django.db.models.functions import Cast, Random

import campaign.catalogues.models


def stamp_each(apps: Any, schema_editor: Any) -> None:
    """Adding the column gave every row the same stamp."""
    stamp = Cast(Random() * float(2**42), models.BigIntegerField())
    apps.get_model("catalogues", "CatalogueEntry").objects.update(stamp=stamp)


class Migration(migrations.Migration):
    dependencies = [("catalogues", "0003_versions")]

    operations = [
        migrations.RemoveIndex(model_name="catalogueentry", name="catalogues__campaig_91baf5_idx"),
        migrations.AddField(
            model_name="catalogueentry",
            name="stamp",
            field=models.BigIntegerField(default=campaign.catalogues.models.new_stamp),
        ),
        migrations.AddIndex(
            model_name="catalogueentry",
            index=models.Index(fields=["campaign", "kind", "removed", "stamp"], name="catalogue_stamps"),
        ),
        migrations.RunPython(stamp_each, migrations.RunPython.noop),
    ]
