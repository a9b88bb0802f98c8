from typing import Any

from django.db import migrations

from campaign.journal.migrations._towns import join_towns

LINE = ("uuid", "heading", "text", "author_id", "author_name", "secret", "removed", "removed_by_gm")


def make_pages(apps: Any, schema_editor: Any) -> None:
    database = schema_editor.connection.alias
    places, pages, lines = (
        apps.get_model(name).objects.using(database) for name in ("towns.Place", "journal.Topic", "journal.TopicLine")
    )
    for place in list(places.order_by("pk")):
        page = pages.create(
            campaign_id=place.campaign_id, uuid=place.uuid, kind=place.kind, name=place.name, removed=place.removed
        )
        lines.bulk_create(lines.model(topic=page, **line) for line in place.lines.order_by("pk").values(*LINE))
    for campaign in set(places.values_list("campaign", flat=True)):
        join_towns(pages.filter(campaign=campaign))


class Migration(migrations.Migration):
    dependencies = [("towns", "0002_removed_by_gm"), ("journal", "0007_one_world"), ("prose", "0001_initial")]

    operations = [migrations.RunPython(make_pages, migrations.RunPython.noop)]
