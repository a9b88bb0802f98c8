"""Queries that every page or command makes. The ORM takes several times longer to write one than to run it."""

from collections.abc import Callable
from copy import copy
from functools import lru_cache, wraps
from typing import Any, TypeVar
from uuid import UUID

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Expression, QuerySet

Row = TypeVar("Row")


class _Blank(Expression):
    """Stands for an argument while the SQL is written."""

    def __init__(self, position: int) -> None:
        super().__init__()
        self.position = position

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, Any]:
        return "%s", (self,)


def prepared(build: Callable[..., QuerySet[Any, Row]]) -> Callable[..., list[Row]]:
    """Makes a function that returns a queryset return its rows. Its SQL is kept, and its rows never are.

    Positional arguments are integers, strings or UUIDs, which it may only compare with columns: it gets blanks in
    their place. Keyword arguments arrive as they are, and each set of them has its own SQL.
    """

    @lru_cache(maxsize=32)
    def written(blanks: int, /, **fixed: Any) -> tuple[Any, Any, Any, str, Any]:
        queryset = build(*map(_Blank, range(blanks)), **fixed)
        compiler = queryset.all().query.get_compiler(DEFAULT_DB_ALIAS)
        sql, params = compiler.as_sql()
        converters = compiler.get_converters([column for column, *_ in compiler.select[: compiler.col_count]])
        return queryset, compiler, converters, sql, params

    @wraps(build)
    def rows(*args: int | str | UUID, **fixed: Any) -> list[Row]:
        queryset, compiler, converters, sql, params = written(len(args), **fixed)
        connection = connections[DEFAULT_DB_ALIAS]
        native = connection.features.has_native_uuid_field
        values = [arg.hex if isinstance(arg, UUID) and not native else arg for arg in args]
        with connection.cursor() as cursor:
            cursor.execute(sql, [values[param.position] if isinstance(param, _Blank) else param for param in params])
            found = [row[: compiler.col_count] for row in cursor.fetchall()]
        if not found:
            return []
        # A copy of the queryset makes its models or tuples as usual, from a compiler whose work is already done.
        queryset, compiler = queryset.all(), copy(compiler)
        compiler.connection, compiler.execute_sql = connection, lambda *args, **kwargs: [found]
        compiler.get_converters = lambda columns: converters
        queryset.query.get_compiler = lambda *args, **kwargs: compiler
        return list(queryset)

    return rows
