"""Quick copies are the same as the standard library's, and nothing that they keep goes stale."""

import dataclasses
import inspect
from functools import cached_property

import pytest

from campaign.core import codec
from rules.frozen import Derived, replace
from tests.builders import item, on_day, traveller

SHEET = traveller(goods=["tent", "riding_animal", "blade", "fresh_food", item("hat", "cursed"), ("ration", 2)])
TABLE = on_day("march", SHEET)
VALUES = (TABLE, TABLE.journey, SHEET, *SHEET.items, item("other"))


def derived_of(value):
    return dict(inspect.getmembers(type(value), lambda found: isinstance(found, Derived)))


class Spy:
    """Stands in for a dataclass, and notes which of its fields are read, through its properties too."""

    def __init__(self, value):
        self.value, self.read = value, set()

    def __getattr__(self, name):
        if name in self.value.__dataclass_fields__:
            self.read.add(name)
            return getattr(self.value, name)
        found = inspect.getattr_static(type(self.value), name)
        if isinstance(found, Derived):
            return found.work_out(self)
        return found.__get__(self) if hasattr(found, "__get__") else found


@pytest.mark.parametrize("value", VALUES, ids=lambda value: type(value).__name__)
def test_a_derived_property_reads_only_the_fields_that_it_names(value):
    assert derived_of(value)
    for name, found in derived_of(value).items():
        spy = Spy(value)

        assert found.work_out(spy) == getattr(value, name)
        assert spy.read <= set(found.fields), name


def test_a_copy_works_out_afresh_what_its_changes_bear_on():
    assert SHEET.standing
    assert TABLE.awake

    fallen = replace(SHEET, hp=0)

    assert fallen == dataclasses.replace(SHEET, hp=0)
    assert (fallen.standing, TABLE.with_traveller(fallen).awake, SHEET.standing) == (False, (), True)


def test_a_copy_does_not_inherit_a_cached_property():
    @dataclasses.dataclass(frozen=True)
    class Purse:
        gold: int

        @cached_property
        def half(self):
            return self.gold // 2

    purse = Purse(10)

    assert (purse.half, replace(purse, gold=4).half) == (5, 2)


def test_what_is_derived_is_never_stored():
    for name in derived_of(SHEET):
        getattr(SHEET, name)

    assert codec.dump(SHEET) == codec.dump(dataclasses.replace(SHEET))


def test_a_copy_is_frozen_and_takes_only_fields():
    with pytest.raises(dataclasses.FrozenInstanceError):
        replace(SHEET, hp=1).hp = 2
    with pytest.raises(KeyError):
        replace(SHEET, hit_points=1)
