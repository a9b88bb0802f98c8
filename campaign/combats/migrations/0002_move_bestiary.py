from typing import Any

from django.db import migrations


def move(apps: Any, schema_editor: Any) -> None:
    entries, database = apps.get_model("catalogues", "CatalogueEntry"), schema_editor.connection.alias
    monsters = apps.get_model("combats", "BestiaryEntry").objects.using(database).order_by("pk")
    columns = monsters.values("uuid", "campaign_id", "version", "data", "removed")
    entries.objects.using(database).bulk_create(entries(kind="monsters", **monster) for monster in columns)


class Migration(migrations.Migration):
    """The bestiary becomes one of the campaign's catalogues."""

    dependencies = [("combats", "0001_initial"), ("catalogues", "0001_initial")]

    operations = [migrations.RunPython(move), migrations.DeleteModel("BestiaryEntry")]
