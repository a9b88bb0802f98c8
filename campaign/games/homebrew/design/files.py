"""A game as one file, which docs/homebrew.md describes."""

import json
from typing import Any

from pydantic import ConfigDict, TypeAdapter, ValidationError

from campaign.core import codec
from rules.frozen import replace
from rules.homebrew.definition import Definition
from rules.homebrew.limits import UNKNOWN_NAME, Fault
from rules.homebrew.validation import validate
from rules.texts import excerpt, one_line, storable
from rules.words import Phrase, Refused, say

FORMAT, VERSION = "andanzas-game", 1
MAX_KILOBYTES = 500
# A name that is misspelt must not be passed over. The tuple is there because a dataclass takes no configuration.
_STRICT = TypeAdapter(tuple[Definition], config=ConfigDict(extra="forbid", coerce_numbers_to_str=True))
PROBLEMS = {
    "missing": "game_file.missing",
    "unexpected_keyword_argument": "game_file.unknown",
    "enum": "game_file.choices",
}


def shareable(definition: Definition) -> Definition:
    """Without what belongs to one campaign: its removed fields and its pictures."""
    enemies = tuple(replace(enemy, picture="", picture_secret=False) for enemy in definition.enemies)
    return replace(definition, enemies=enemies, retired=())


def write(definition: Definition) -> str:
    whole = {"format": FORMAT, "version": VERSION, **codec.dump(shareable(definition))}
    return json.dumps(whole, ensure_ascii=False, indent=2) + "\n"


def _place(data: Any, path: tuple[int | str, ...]) -> str:
    """Such as `checks › 2 (Swoop) › dice`, counting from 1."""
    steps = []
    for step in path:
        if not isinstance(data, list if isinstance(step, int) else dict):
            break  # the rest names the types that were tried
        data = data.get(step) if isinstance(data, dict) else data[int(step)]
        label = f" ({data['label']})" if isinstance(data, dict) and "label" in data else ""
        steps.append(excerpt(storable(f"{step + 1 if isinstance(step, int) else step}{label}"), 60))
    return " › ".join(steps)


def _tidied(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """One JSON object, as a person may have typed it. Of a name that it has twice, one value would be lost."""
    found = {}
    for name, value in pairs:
        if name in found:
            raise Refused("game_file.twice", name=excerpt(storable(name)))
        found[name] = one_line(value) if name in ("name", "label") and isinstance(value, str) else value
    return {name: value for name, value in found.items() if value is not None}


def read(text: str) -> Definition:
    """Raises `Refused`, naming the place of the first problem."""
    if len(text.encode(errors="replace")) > MAX_KILOBYTES * 1_000:
        raise Refused("game_file.too_large", most=MAX_KILOBYTES)
    try:
        data = json.loads(text.replace("\r\n", "\n"), strict=False, object_pairs_hook=_tidied)
    except json.JSONDecodeError as error:
        raise Refused("game_file.not_json", line=error.lineno, column=error.colno) from None
    except (ValueError, RecursionError):
        data = None
    if not isinstance(data, dict) or data.pop("format", None) != FORMAT:
        raise Refused("game_file.not_a_game", format=FORMAT)
    if (version := data.pop("version", None)) not in (VERSION, str(VERSION)):
        raise Refused("game_file.version", found=excerpt(storable(str(version or "—"))), known=VERSION)
    try:
        [definition] = _STRICT.validate_python([data])
    except ValidationError as invalid:
        first = invalid.errors()[0]
        choices = first.get("ctx", {}).get("expected", "").replace(" or ", ", ")
        code = PROBLEMS.get(first["type"], "game_file.wrong_sort")
        raise Refused(code, place=_place(data, first["loc"][1:]), choices=choices) from None
    if not definition.name:
        raise Refused("game_file.missing", place="name")
    try:
        validate(definition := shareable(definition))
    except Fault as fault:
        if isinstance(problem := fault.problem, Phrase) and problem.code in UNKNOWN_NAME:
            raise Fault(fault.places, say("game_file.by_key", name=problem.params["name"])) from None
        raise
    return definition
