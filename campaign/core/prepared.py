"""Queries that every page or command makes. The ORM takes several times longer to write one than to run it."""

from collections.abc import Callable, Sequence
from contextvars import ContextVar
from functools import cache, lru_cache, wraps
from typing import Any, TypeVar
from uuid import UUID

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Expression, Model, QuerySet
from django.db.models.sql import DeleteQuery, InsertQuery, Query, UpdateQuery

Row = TypeVar("Row")
Argument = int | str | UUID
_fetched: ContextVar[list[Any]] = ContextVar("fetched")


class _Blank(Expression):
    """Stands for an argument while the SQL is written."""

    def __init__(self, position: int) -> None:
        super().__init__()
        self.position = position

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, Any]:
        return "%s", (self,)


def _filled(params: Sequence[Any], args: Sequence[Argument], connection: Any) -> list[Any]:
    native = connection.features.has_native_uuid_field
    values = [arg.hex if isinstance(arg, UUID) and not native else arg for arg in args]
    return [values[param.position] if isinstance(param, _Blank) else param for param in params]


def prepared(build: Callable[..., QuerySet[Any, Row]]) -> Callable[..., list[Row]]:
    """Makes a function that returns a queryset return its rows. Its SQL is kept, and its rows never are.

    Positional arguments are integers, strings or UUIDs, which it may only compare with columns: it gets blanks in
    their place. Keyword arguments arrive as they are, and each set of them has its own SQL. It prefetches nothing.
    """

    @lru_cache(maxsize=32)
    def written(blanks: int, /, **fixed: Any) -> tuple[Any, str, Any, int]:
        queryset: Any = build(*map(_Blank, range(blanks)), **fixed).using(DEFAULT_DB_ALIAS)
        compiler = queryset.query.get_compiler(DEFAULT_DB_ALIAS)
        sql, params = compiler.as_sql()
        converters = compiler.get_converters([column for column, *_ in compiler.select[: compiler.col_count]])
        # The queryset will make its models or tuples as usual, from a compiler whose work is already done.
        compiler.execute_sql = lambda *args, **kwargs: [_fetched.get()]
        compiler.get_converters = lambda columns: converters
        queryset.query.get_compiler = lambda *args, **kwargs: compiler
        return queryset._iterable_class(queryset), sql, params, compiler.col_count

    @wraps(build)
    def rows(*args: Argument, **fixed: Any) -> list[Row]:
        made, sql, params, columns = written(len(args), **fixed)
        connection = connections[DEFAULT_DB_ALIAS]
        with connection.cursor() as cursor:
            cursor.execute(sql, _filled(params, args, connection))
            found = [row[:columns] for row in cursor.fetchall()]
        if not found:
            return []
        token = _fetched.set(found)
        try:
            return list(made)
        finally:
            _fetched.reset(token)

    return rows


def updating(rows: QuerySet[Any], **values: Any) -> Query:
    query: Any = rows.query.chain(UpdateQuery)
    query.add_update_values(values)
    return query  # type: ignore[no-any-return]


def deleting(rows: QuerySet[Any]) -> Query:
    """Only for rows that no others refer to: nothing cascades."""
    return rows.query.chain(DeleteQuery)


def prepared_write(build: Callable[..., Query]) -> Callable[..., int]:
    """As `prepared`, for a function that returns `updating(…)` or `deleting(…)`. A call says how many rows it changed.

    Its filters may not follow a relation.
    """

    @lru_cache(maxsize=32)
    def written(blanks: int) -> Any:
        return build(*map(_Blank, range(blanks))).get_compiler(DEFAULT_DB_ALIAS).as_sql()

    @wraps(build)
    def write(*args: Argument) -> int:
        (sql, params), connection = written(len(args)), connections[DEFAULT_DB_ALIAS]
        with connection.cursor() as cursor:
            cursor.execute(sql, _filled(params, args, connection))
            return int(cursor.rowcount)

    return write


@cache
def _insertion(model: Any) -> tuple[str, list[Any]]:
    fields = [field for field in model._meta.concrete_fields if not field.primary_key]
    query: Any = InsertQuery(model)
    query.insert_values(fields, [model()], raw=True)
    compiler = query.get_compiler(DEFAULT_DB_ALIAS)
    compiler.returning_fields = [model._meta.pk]
    return compiler.as_sql()[0][0], fields


def insert(row: Model) -> None:
    """As `row.save()` for a new row with an automatic id, but it sends no signal."""
    (sql, fields), connection = _insertion(type(row)), connections[DEFAULT_DB_ALIAS]
    with connection.cursor() as cursor:
        cursor.execute(sql, [field.get_db_prep_save(field.pre_save(row, True), connection) for field in fields])
        row.pk = cursor.fetchone()[0] if cursor.description else cursor.lastrowid  # SQLite before 3.35 returns no row
    row._state.adding, row._state.db = False, DEFAULT_DB_ALIAS
