"""Writing on a sheet: its skills and its free text (D1)."""

from collections.abc import Mapping
from enum import StrEnum

from rules.dodecaedro.state import Table
from rules.frozen import replace
from rules.notes import Result, note
from rules.words import Param, say


class Part(StrEnum):
    NAME = "name"
    ABOUT = "about"
    ABILITIES = "abilities"
    SPELLS = "spells"
    GEAR = "gear"


def write(table: Table, who: str, part: Part, text: str) -> Result[Table]:
    old = table.character(who)
    if text == getattr(old, part):
        return Result.of(table)
    renamed = note("sheet.edited", who=old.name, what=part, before=old.name, after=text)
    said = renamed if part is Part.NAME else note("sheet.rewritten", who=old.name, what=part)
    return Result.of(table.with_character(replace(old, **{part.value: text})), said)  # type: ignore[arg-type]


def set_skills(table: Table, who: str, skills: Mapping[str, int]) -> Result[Table]:
    old = table.character(who)

    def shown(values: Mapping[str, int], name: str) -> Param:
        return values.get(name, say("value.none"))

    edits = (
        note("sheet.edited", who=old.name, what=name, before=shown(old.skills, name), after=shown(skills, name))
        for name in {**old.skills, **skills}
        if old.skills.get(name) != skills.get(name)
    )
    return Result.of(table.with_character(replace(old, skills=dict(skills))), *edits)
