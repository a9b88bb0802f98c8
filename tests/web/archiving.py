"""Making, altering and comparing archives."""

import io
import json
import zipfile
from pathlib import Path

from django.apps import apps
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from campaign.core.models import Campaign, Membership
from campaign.exchange.archives import deleting, exporting, importing, layout

STORED = Path(__file__).parent.parent / "stored/archive-1.zip"


def exported(campaign):
    file = io.BytesIO()
    exporting.write(campaign, file)
    return file.getvalue()


def imported(data, gm=None):
    seat = importing.import_campaign(io.BytesIO(data), gm)
    deleting.restore(seat.campaign)
    return Campaign.objects.get(pk=seat.campaign_id)


def upload(person, data):
    return person.client.post(reverse("import_campaign"), {"archive": SimpleUploadedFile("campaign.zip", data)})


def files_of(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def packed(files, method=zipfile.ZIP_STORED):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", method) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return file.getvalue()


def lines_of(files, name):
    return [json.loads(line) for line in (files[name].splitlines() if name.endswith(".jsonl") else [files[name]])]


def with_lines(files, name, lines):
    return files | {name: "".join(json.dumps(line) + "\n" for line in lines).encode()}


def counts():
    return {model: model._base_manager.count() for model in apps.get_models() if model.__name__ != "Session"}


def stored(campaign):
    """Every column of every row, read without the archive's help. A key becomes the place of its row in its table."""
    tables = {part.model: list(part.rows(campaign).order_by("pk")) for part in (layout.CAMPAIGN, *layout.PARTS)}
    places = {model: {row.pk: place for place, row in enumerate(rows)} for model, rows in tables.items()}

    def value(row, field):
        if field.many_to_many:
            return sorted(places[Membership][member.pk] for member in getattr(row, field.name).all())
        found = getattr(row, field.attname)
        return places[field.related_model][found] if field.is_relation and found else found

    def fields(model):
        own = {"id", "stamp", "lists_stamp", *(("user", "revision", "kept_for") if model is Membership else ())}
        return [field for field in (*model._meta.fields, *model._meta.many_to_many) if field.name not in own]

    found = {m.__name__: [{f.name: value(row, f) for f in fields(m)} for row in rows] for m, rows in tables.items()}
    return found | {"names": [member.kept_for or member.user.username for member in tables[Membership]]}
