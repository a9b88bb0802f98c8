"""A character's texts. Each is a part: `name`, `about`, `text-<field's key>` or `item-<item's key>`."""

from rules.frozen import replace
from rules.homebrew.belongings import with_item
from rules.homebrew.definition import FieldKind
from rules.homebrew.editing import field_of, item_of
from rules.homebrew.state import Character, Table
from rules.notes import Result, note
from rules.words import Refused, Text, say

FIELD, ITEM = "text-", "item-"


def read(table: Table, who: str, part: str) -> tuple[Text, str]:
    """The part's title and its text."""
    character, key = table.character(who), part.partition("-")[2]
    if part in ("name", "about"):
        return say(f"part.{part}"), getattr(character, part)
    if part.startswith(ITEM):
        item = item_of(table, who, key)
        return item.name, item.text
    figures = table.figures(who)
    if not part.startswith(FIELD) or (field := field_of(figures, key)).kind is not FieldKind.TEXT:
        raise Refused("homebrew.gone")
    return field.label, str(figures.base(key))


def texts(table: Table, character: Character) -> list[str]:
    """All that is written on the sheet in words. What a removed field held is not on it."""
    figures = table.figures(character.id)
    written = [str(figures.base(field.key)) for field in figures.fields if field.kind is FieldKind.TEXT]
    skills = [name for field in figures.fields if field.kind is FieldKind.SKILLS for name in figures.skills(field.key)]
    items = [text for item in character.sheet.items for text in (item.name, item.text)]
    return [character.about, *written, *skills, *items]


def write(table: Table, who: str, part: str, text: str) -> Result[Table]:
    (title, before), old, key = read(table, who, part), table.character(who), part.partition("-")[2]
    if text == before:
        return Result.of(table)
    said = note("sheet.rewritten", who=old.name, what=title)
    if part == "name":
        new, said = replace(old, name=text), note("sheet.edited", who=old.name, what=title, before=before, after=text)
    elif part == "about":
        new = replace(old, about=text)
    elif part.startswith(ITEM):
        new = replace(old, sheet=with_item(old.sheet, replace(item_of(table, who, key), text=text)))
    else:
        new = replace(old, sheet=replace(old.sheet, values=old.sheet.values | {key: text}))
    return Result.of(table.with_character(new), said)
