"""Quick changed copies of frozen dataclasses, and properties that are worked out once. Forecasts make millions."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Generic, TypeVar, dataclass_transform

T = TypeVar("T")


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
def record(cls: type[T]) -> type[T]:
    """For what every roll makes several of. Only mypy holds it frozen: a frozen one takes thrice as long to make."""
    return dataclass(unsafe_hash=True)(cls)


class Derived(Generic[T]):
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
    """A property that reads only these fields. Its value is kept, also by a copy in which they have not changed."""
    return lambda work_out: Derived(work_out, fields)


class _Spoils(dict[type, dict[str, tuple[str, ...]]]):
    """For each dataclass and each of its fields, the derived properties that read it."""

    def __missing__(self, cls: Any) -> dict[str, tuple[str, ...]]:
        kept = [found for base in cls.__mro__ for found in vars(base).values() if isinstance(found, Derived)]
        self[cls] = {name: tuple(one.name for one in kept if name in one.fields) for name in cls.__dataclass_fields__}
        return self[cls]


_SPOILS = _Spoils()
_blank, _force = object.__new__, object.__setattr__

if TYPE_CHECKING:
    from dataclasses import replace as replace  # which mypy checks field by field
else:

    def replace(old: T, /, **changes: Any) -> T:
        """As `dataclasses.replace`, without running `__init__`. If nothing changes, the copy is the original."""
        values, new = old.__dict__, old
        for name in changes:
            if values[name] is not changes[name]:
                if new is old:
                    new, values = _blank(type(old)), values.copy()
                    _force(new, "__dict__", values)
                values[name] = changes[name]
                for stale in _SPOILS[type(old)][name]:
                    if stale in values:
                        del values[stale]
        return new
