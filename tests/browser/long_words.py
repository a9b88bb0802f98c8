"""`python -m tests.browser.long_words` ends everything that people wrote in a data folder with one very long word."""

import re

import django
from django.apps import apps
from django.db import models, transaction

IN_A_LINE, IN_A_TEXT = 120, 400
# Codes, ids and keys have no spaces, and none is one capitalised word.
WRITTEN = re.compile(r"[A-Z][a-z]+|\S+( .*)", re.DOTALL)
NAMES = ("name", "species")


def stretched(text, length):
    return f"{text} ".ljust(length, "W")[:length].strip()


def stretched_json(value, key=None):
    """A starter's name is a code, and becomes what a GM might have typed over it."""
    if isinstance(value, dict) and key in NAMES and set(value) <= {"code", "params"} and value:
        return stretched(value["code"], IN_A_LINE)
    if isinstance(value, dict):
        if {"kind", "price"} <= set(value):  # a good, which goes by its kind until it is named
            value = {"name": f"A {value['kind']}"} | value
        return {stretched_json(name): stretched_json(inner, name) for name, inner in value.items()}
    if isinstance(value, list):
        return [stretched_json(inner) for inner in value]
    if isinstance(value, str) and WRITTEN.fullmatch(value):
        return stretched(value, len(value) + IN_A_LINE)
    return value


def stretched_field(field, value):
    if isinstance(value, dict | list):
        return stretched_json(value)
    if isinstance(value, str) and (WRITTEN.fullmatch(value) or field.name in ("username", "author_name", "actor_name")):
        return stretched(value, field.max_length or len(value) + IN_A_TEXT)
    return value


def stretch_everything():
    for model in apps.get_models():
        if model.__module__.startswith("campaign."):
            fields = [field for field in model._meta.concrete_fields if not isinstance(field, models.BinaryField)]
            for row in model._base_manager.all():
                held = {field: getattr(row, field.attname) for field in fields}
                new = {f.attname: long for f, value in held.items() if (long := stretched_field(f, value)) != value}
                model._base_manager.filter(pk=row.pk).update(**new)


if __name__ == "__main__":
    django.setup()
    with transaction.atomic():
        stretch_everything()
