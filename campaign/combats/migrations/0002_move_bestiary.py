from typing import Any

from django.db import migrations

COLUMNS = ("uuid", "campaign_id", "version", "data", "removed")


def move(apps: Any, schema_editor: Any) -> None:
    entries, database = apps.get_model("catalogues", "CatalogueEntry"), schema_editor.connection.alias
    monsters = apps.get_model("combats", "BestiaryEntry").objects.using(database).order_by("pk")
    columns = monsters.values(*COLUMNS)
    entries.objects.using(database).bulk_create(entries(kind="monsters", **monster) for monster in columns)


def move_back(apps: Any, schema_editor: Any) -> None:
    bestiary, database = apps.get_model("combats", "BestiaryEntry"), schema_editor.connection.alias
    monsters = apps.get_model("catalogues", "CatalogueEntry").objects.using(database).filter(kind="monsters")
    bestiary.objects.using(database).bulk_create(bestiary(**monster) for monster in monsters.values(*COLUMNS))
    monsters.delete()


class Migration(migrations.Migration):
    """The bestiary becomes one of the campaign's catalogues."""

    dependencies = [("combats", "0001_initial"), ("catalogues", "0001_initial")]

    operations = [migrations.RunPython(move, move_back), migrations.DeleteModel("BestiaryEntry")]
