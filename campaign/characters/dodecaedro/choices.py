"""Who rolls what, as forms name it: `id:skill`, or `id#weapon`."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from rules.dice import Modifier
from rules.dodecaedro import checks, weapons
from rules.dodecaedro.checks import Attempt
from rules.dodecaedro.state import Adventurer, Table, Unit
from rules.words import Text, fold

# Skills are freely named. These are how the usual names begin, in English and in Spanish.
STRIKES = ("attack", "atac", "ataq", "fight", "luch", "combat", "pele", "sword", "espada", "bow", "arco")
GUARDS = ("parr", "parad", "parar", "dodg", "esquiv", "defen", "block", "bloque", "shield", "escudo")


def likeliest(skills: Iterable[str], stems: tuple[str, ...]) -> list[str]:
    """The names of some skills, with those that begin like one of the `stems` first."""
    return sorted(skills, key=lambda name: not fold(name).startswith(stems))


def usual_guard(one: Adventurer | Unit) -> str:
    return next(iter(likeliest(one.skills, GUARDS)), "")


def roller_of(key: str) -> str:
    return re.split("[:#]", key)[0]


def picked(keys: Iterable[str], who: str) -> str:
    """The key that belongs to `who`, if any. A form has a list of skills for each person, and sends a key from each."""
    return next((key for key in keys if roller_of(key) == who), "")


def attempt(table: Table, key: str, bonuses: Sequence[Modifier] = ()) -> Attempt:
    who = roller_of(key)
    read = weapons.attempt if key.startswith(f"{who}#") else checks.attempt
    return read(table, who, key[len(who) + 1 :], bonuses)


@dataclass(frozen=True)
class Armed:
    """A weapon as it is offered. `value` is that of its skill."""

    key: str
    name: str
    skill: str
    value: int
    facts: Sequence[Text]


def armed(table: Table, one: Adventurer | Unit) -> list[Armed]:
    return [
        Armed(
            f"{one.id}#{weapon.name}",
            weapon.name,
            weapon.skill,
            checks.skill_value(one, weapon.skill),
            weapons.facts(table, weapon),
        )
        for weapon in one.weapons
    ]
