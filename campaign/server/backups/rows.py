"""Copying every row between PostgreSQL and an SQLite file of the same version."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path

from django.core.management.color import no_style
from django.db import connections, transaction
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import BinaryField, DateField, Model

from campaign import databases

FILE = "backup"
ROWS_AT_ONCE, PICTURES_AT_ONCE = 500, 10


@contextmanager
def connected(path: Path) -> Iterator[str]:
    """Yields the file's alias among Django's databases."""
    connections.settings[FILE] = connections.configure_settings({"default": databases.sqlite(path)})["default"]
    try:
        yield FILE
    finally:
        connections[FILE].close()
        del connections[FILE], connections.settings[FILE]


def _models(alias: str) -> list[type[Model]]:
    """The models as of that database's migrations. They are new classes, so altering them affects nothing else."""
    applied = list(MigrationRecorder(connections[alias]).applied_migrations())
    return list(MigrationLoader(None).project_state(applied).apps.get_models(include_auto_created=True))


def replace_all(source: str, target: str) -> None:
    """The source is read at one moment, and the target changes in one transaction."""
    models, database = _models(source), connections[target]
    with transaction.atomic(source), transaction.atomic(target), database.cursor() as cursor:
        if connections[source].vendor == "postgresql":
            connections[source].cursor().execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
        for statement in database.ops.sql_flush(no_style(), [model._meta.db_table for model in models]):
            cursor.execute(statement)
        for model in models:
            _copy(model, source, target)
        database.check_constraints()  # now, and not on committing: a rollback does not put a sequence back
        for statement in database.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)


def _copy(model: type[Model], source: str, target: str) -> None:
    fields = model._meta.local_concrete_fields
    for field in fields:
        if isinstance(field, DateField):  # or each row would get the time of the copy
            field.auto_now = field.auto_now_add = False
    size = PICTURES_AT_ONCE if any(isinstance(field, BinaryField) for field in fields) else ROWS_AT_ONCE
    rows = model._base_manager.using(source).order_by("pk").iterator(size)
    while batch := list(islice(rows, size)):
        model._base_manager.using(target).bulk_create(batch)
