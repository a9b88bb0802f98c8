"""The project's one `replace`, for changed copies of frozen dataclasses, and cached properties that survive a copy.

A forecast makes millions of copies, and takes twice as long with `dataclasses.replace`.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any, Generic, TypeVar, dataclass_transform

T = TypeVar("T")


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
def record(cls: type[T]) -> type[T]:
    """A dataclass that is frozen only for mypy, for values that every roll makes several of.

    A dataclass that is frozen at run time takes three times as long to construct.
    """
    return dataclass(unsafe_hash=True)(cls)


class Derived(Generic[T]):
    """The descriptor that `derived` puts on a class."""

    def __init__(self, work_out: Callable[[Any], T], fields: tuple[str, ...]) -> None:
        self.work_out, self.fields, self.__doc__ = work_out, fields, work_out.__doc__

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name

    def __get__(self, instance: Any, owner: type | None = None) -> T:
        if instance is None:
            return self  # type: ignore[return-value]
        value = instance.__dict__[self.name] = self.work_out(instance)
        return value


def derived(*fields: str) -> Callable[[Callable[[Any], T]], Derived[T]]:
    """A cached property that reads only these fields. `replace` keeps its value unless one of them changes."""
    return lambda work_out: Derived(work_out, fields)


class _Dependents(dict[type, dict[str, tuple[str, ...]]]):
    """For each dataclass and each of its fields, the names of the cached properties that may read that field."""

    def __missing__(self, cls: Any) -> dict[str, tuple[str, ...]]:
        fields = cls.__dataclass_fields__
        reads = [
            (name, member.fields if isinstance(member, Derived) else fields)
            for base in cls.__mro__
            for name, member in vars(base).items()
            if isinstance(member, Derived | cached_property)
        ]
        self[cls] = {changed: tuple(name for name, read in reads if changed in read) for changed in fields}
        return self[cls]


_DEPENDENTS = _Dependents()
_new, _setattr = object.__new__, object.__setattr__

if TYPE_CHECKING:
    from dataclasses import replace as replace  # which mypy checks field by field
else:

    def replace(old: T, /, **changes: Any) -> T:
        """A copy of a frozen dataclass with some fields changed, or `old` itself if nothing changes.

        Unlike `dataclasses.replace` it does not run `__init__`, so the class must have no `__post_init__` or slots.
        """
        values, new = old.__dict__, old
        for name in changes:
            if values[name] is not changes[name]:
                if new is old:
                    new, values = _new(type(old)), values.copy()
                    _setattr(new, "__dict__", values)
                values[name] = changes[name]
                for stale in _DEPENDENTS[type(old)][name]:
                    if stale in values:
                        del values[stale]
        return new
