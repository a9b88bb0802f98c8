import io
from typing import Any

from django.db import migrations, models
from PIL import Image


def make_illustrations(apps: Any, schema_editor: Any) -> None:
    """A portrait is a small square, and so serves as its own thumbnail."""
    characters, pictures, illustrations = (
        apps.get_model(name).objects.using(schema_editor.connection.alias)
        for name in ("characters.Character", "core.Picture", "core.Illustration")
    )
    for pk in sorted(set(characters.exclude(portrait=None).values_list("portrait", flat=True))):
        picture = pictures.get(pk=pk)
        code, data = picture.uuid.hex[:10], bytes(picture.data)
        width, height = Image.open(io.BytesIO(data)).size
        columns = {"fresh": False, "width": width, "height": height, "thumbnail": data, "data": data}
        illustrations.get_or_create(campaign_id=picture.campaign_id, code=code, defaults=columns)
        characters.filter(portrait=pk).update(portrait_code=code)


class Migration(migrations.Migration):
    dependencies = [("characters", "0003_ready_made"), ("core", "0012_ready_made"), ("journal", "0005_pictures")]

    operations = [
        migrations.AddField("character", "portrait_code", models.CharField(default="", max_length=10)),
        migrations.RunPython(make_illustrations),
    ]
