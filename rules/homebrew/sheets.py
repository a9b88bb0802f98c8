"""What a character, an enemy or the party has written down. The definition says what it means."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from rules.frozen import replace

Value = int | str


@dataclass(frozen=True)
class Item:
    """Its `key` is unique on its sheet, and its `values` are those of the items' fields."""

    key: str
    name: str
    values: dict[str, Value] = field(default_factory=dict)
    count: int = 1
    equipped: bool = True
    text: str = ""


@dataclass(frozen=True)
class Sheet:
    """Values are stored under their field's key, and stay when the field is changed or removed.

    A die is its sides, a tick is 0 or 1, and a choice is its option's key. A meter's own maximum is under `key.max`.
    While harm has lowered anything but a meter, what it was is under `key.full`, or `key:name.full` for a skill.
    `skills` has, for each list of skills, their values by name.
    """

    values: dict[str, Value] = field(default_factory=dict)
    skills: dict[str, dict[str, int]] = field(default_factory=dict)
    items: tuple[Item, ...] = ()
    conditions: tuple[str, ...] = ()
    enemy: bool = False


def set_condition(sheet: Sheet, key: str, held: bool) -> Sheet:
    others = tuple(one for one in sheet.conditions if one != key)
    return sheet if held == (key in sheet.conditions) else replace(sheet, conditions=(*others, key) if held else others)


def skill_names(sheets: Iterable[Sheet]) -> Sheet:
    """A sheet with all their skills, each worth 0. Players may know an enemy's skills, but not their values."""
    names: dict[str, dict[str, int]] = {}
    for sheet in sheets:
        for key, skills in sheet.skills.items():
            names.setdefault(key, {}).update(dict.fromkeys(skills, 0))
    return Sheet(skills=names)
