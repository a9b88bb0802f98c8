"""Changing a definition one part at a time, so that two GMs' changes to different parts both stand."""

import re
from dataclasses import dataclass
from itertools import count
from typing import Any

from rules.frozen import replace
from rules.homebrew.definition import STAT_ASKS, Definition, Field, Holder
from rules.homebrew.limits import MAX_LABEL, MOST, RESERVED, Fault
from rules.homebrew.validation import validate
from rules.words import Refused, fold, name_key

LISTS = {
    "section": "sections",
    "field": "fields",
    "check": "checks",
    "condition": "conditions",
    "gear": "gear",
    "enemy": "enemies",
}
WITHIN_CHECK = {"ask": "asks", "outcome": "outcomes"}
NEW = "new"


@dataclass(frozen=True)
class Address:
    """Where a part is. A question or an outcome is inside a `check`."""

    kind: str
    key: str = NEW
    check: str = ""

    @staticmethod
    def read(kind: str, path: str) -> "Address":
        check, _dot, key = path.rpartition(".")
        return Address(kind, key or NEW, check)

    @property
    def path(self) -> str:
        return f"{self.check}.{self.key}" if self.check else self.key


def siblings(definition: Definition, address: Address) -> tuple[Any, ...]:
    """All the parts of the list that it is in."""
    if address.kind in LISTS and not address.check:
        return tuple(getattr(definition, LISTS[address.kind]))
    if address.kind not in WITHIN_CHECK or address.check not in definition.check:
        raise Refused("design.gone")
    return tuple(getattr(definition.check[address.check], WITHIN_CHECK[address.kind]))


def _with_siblings(definition: Definition, address: Address, parts: list[Any]) -> Definition:
    if address.kind in LISTS:
        changes: dict[str, Any] = {LISTS[address.kind]: tuple(parts)}
        return replace(definition, **changes)
    changes = {WITHIN_CHECK[address.kind]: tuple(parts)}
    return put(definition, Address("check"), replace(definition.check[address.check], **changes))


def find(definition: Definition, address: Address) -> Any:
    for part in siblings(definition, address):
        if part.key == address.key:
            return part
    raise Refused("design.gone")


def key_for(label: str, taken: set[str]) -> str:
    """Made from its first label, so that a game's file reads well."""
    stem = re.sub("[^a-z0-9]+", "_", fold(label)).lstrip("_0123456789")[:30].rstrip("_") or "part"
    keys = (f"{stem}_{number}" if number > 1 else stem for number in count(1))
    return next(key for key in keys if key not in taken and key not in RESERVED)


def new_key(definition: Definition, address: Address, label: str) -> str:
    named: tuple[Any, ...] = (*definition.fields, *definition.retired, *definition.checks, *definition.conditions)
    shared = named if address.kind in ("field", "check", "condition") else siblings(definition, address)
    return key_for(label, {part.key for part in shared})


def free_name(definition: Definition, address: Address, label: str) -> dict[str, Any]:
    """A key and a label for a new part. The label is numbered if another part has it."""
    taken = {name_key(one.label) for one in siblings(definition, address)}
    labels = (f"{label[: MAX_LABEL - 4].strip()} {number}" if number > 1 else label for number in count(1))
    label = next(one for one in labels if name_key(one) not in taken)
    return {"key": new_key(definition, address, label), "label": label}


def put(definition: Definition, address: Address, part: Any) -> Definition:
    """In place of the part with its key, or else last. A new outcome goes before one that takes every throw."""
    parts = list(siblings(definition, address))
    keys = [one.key for one in parts]
    if part.key in keys:
        parts[keys.index(part.key)] = part
    else:
        before_last = address.kind == "outcome" and parts and not parts[-1].when
        parts.insert(len(parts) - bool(before_last), part)
    return _with_siblings(definition, address, parts)


def add_field(definition: Definition, field: Field) -> Definition:
    """A question that offers every stat of its section offers the new one too."""
    alike = (field.section, field.kind, field.holder)
    fellows = {one.key for one in definition.fields if (one.section, one.kind, one.holder) == alike}
    for check in definition.checks if len(fellows) > 1 else ():
        for ask in check.asks:
            if ask.kind in STAT_ASKS and fellows <= set(ask.among):
                definition = put(
                    definition, Address("ask", check=check.key), replace(ask, among=(*ask.among, field.key))
                )
    return put(definition, Address("field"), field)


def group_of(field: Field) -> str:
    """Where the designer lists it: under its section, or with the items' or the party's fields."""
    return f".{field.holder}" if field.holder in (Holder.ITEMS, Holder.PARTY) else field.section


def move(definition: Definition, address: Address, step: int) -> Definition:
    """Swaps it with the part before or after. A field stays among those of its group."""
    part, parts = find(definition, address), list(siblings(definition, address))
    places = [at for at, one in enumerate(parts) if address.kind != "field" or group_of(one) == group_of(part)]
    here = parts.index(part)
    there = places[min(max(places.index(here) + step, 0), len(places) - 1)]
    parts[here], parts[there] = parts[there], parts[here]
    return _with_siblings(definition, address, parts)


def remove(definition: Definition, address: Address) -> Definition:
    """Questions and enemies that list the part drop it. If a formula or an effect needs it, the refusal says which."""
    part = find(definition, address)
    left = _with_siblings(definition, address, [one for one in siblings(definition, address) if one is not part])

    def without(keys: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(key for key in keys if key != part.key)

    if address.kind == "section":
        fields = (replace(one, section="") if one.section == part.key else one for one in left.fields)
        left = replace(left, fields=tuple(fields))
    elif address.kind == "gear":
        left = replace(left, enemies=tuple(replace(one, gear=without(one.gear)) for one in left.enemies))
    elif address.kind == "field":
        checks = (
            replace(check, asks=tuple(replace(ask, among=without(ask.among)) for ask in check.asks))
            for check in left.checks
        )
        left = replace(left, checks=tuple(checks), retired=(*left.retired, part)[-MOST["retired"] :])
    try:
        validate(left)
    except Fault as fault:
        raise Refused("design.in_use", name=part.label, place=fault.where) from None
    return left


def bring_back(definition: Definition, key: str) -> Definition:
    """A removed field, without its ties to parts that have gone since."""
    if (field := next((one for one in definition.retired if one.key == key), None)) is None:
        raise Refused("design.gone")
    known = {
        "section": [one.key for one in definition.sections],
        "overflow": definition.field,
        "save": definition.check,
        "condition": definition.condition,
    }
    gone: dict[str, Any] = {name: "" for name, keys in known.items() if getattr(field, name) not in keys}
    retired = tuple(one for one in definition.retired if one is not field)
    return add_field(replace(definition, retired=retired), replace(field, **gone))


def adopt(old: Definition, new: Definition) -> Definition:
    """Another game in place of this one. Fields that it lacks can be brought back. Enemies keep their pictures."""
    faces = {one.key: (one.picture, one.picture_secret) for one in old.enemies}
    enemies = (
        replace(one, picture=faces[one.key][0], picture_secret=faces[one.key][1]) if one.key in faces else one
        for one in new.enemies
    )
    taken = {*new.field, *new.check, *new.condition}
    retired = tuple(one for one in (*old.retired, *old.fields) if one.key not in taken)
    return replace(new, enemies=tuple(enemies), retired=retired[-MOST["retired"] :])
