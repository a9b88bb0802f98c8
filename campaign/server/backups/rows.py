"""Copying every row between PostgreSQL and an SQLite file of the same version."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path

from django.core.management.color import no_style
from django.db import connections, transaction
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import BinaryField, Model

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
    """As that database has them, which may be as an earlier version left them."""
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
    """In plain SQL, because the ORM would stamp each row with the time of the copy."""
    fields, database = model._meta.local_concrete_fields, connections[target]
    quoted = database.ops.quote_name
    columns, marks = ", ".join(quoted(str(field.column)) for field in fields), ", ".join(["%s"] * len(fields))
    size = PICTURES_AT_ONCE if any(isinstance(field, BinaryField) for field in fields) else ROWS_AT_ONCE
    rows = model._base_manager.using(source).order_by("pk").values_list(*(f.attname for f in fields)).iterator(size)
    while batch := list(islice(rows, size)):
        values = [[f.get_db_prep_save(value, database) for f, value in zip(fields, row, strict=True)] for row in batch]
        with database.cursor() as cursor:
            cursor.executemany(f"INSERT INTO {quoted(model._meta.db_table)} ({columns}) VALUES ({marks})", values)
