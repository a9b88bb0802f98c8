"""The rules' dataclasses as stored JSON, validated on the way back."""

from functools import cache
from typing import Any, TypeVar

from pydantic import TypeAdapter

T = TypeVar("T")


@cache
def _adapter(cls: Any) -> TypeAdapter[Any]:
    return TypeAdapter(cls)


def dump(value: Any) -> Any:
    """Fields at their default are left out, so a default is part of the stored format and must not change."""
    cls: Any = type(value)
    return _adapter(cls).dump_python(value, mode="json", exclude_defaults=True)


def parse(cls: type[T], data: Any) -> T:
    key: Any = cls
    value: T = _adapter(key).validate_python(data)
    return value
