"""Spells, and which of a campaign's a traveller knows or may learn (R70, R71)."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum

from rules.frozen import replace
from rules.notes import Result, note
from rules.ryuutama.effects import Effect, Reach, Spread
from rules.ryuutama.state import Table
from rules.ryuutama.tables import Archetype, Season
from rules.ryuutama.traveller import Traveller
from rules.words import Refused, Text

INCANTATIONS_A_LEVEL = 2


class Tier(StrEnum):
    LOW = "low"
    MIDDLE = "middle"
    HIGH = "high"


OPENS_AT = {Tier.LOW: 1, Tier.MIDDLE: 4, Tier.HIGH: 7}


@dataclass(frozen=True)
class Spell:
    """A spell. With no season it is an incantation, and with no effects the GM rules on its text."""

    name: Text
    tier: Tier
    cost: int
    season: Season | None = None
    ritual: bool = False
    reach: Reach = Reach.TOUCH
    spread: Spread = Spread.ONE
    effects: tuple[Effect, ...] = ()
    text: Text = ""


Spells = Mapping[str, Spell]


def is_caster(traveller: Traveller) -> bool:
    return Archetype.MAGIC in traveller.archetypes


def _open_to(traveller: Traveller, spells: Spells) -> dict[str, Spell]:
    level = traveller.level if is_caster(traveller) else 0
    return {key: spell for key, spell in spells.items() if OPENS_AT[spell.tier] <= level}


def known(traveller: Traveller, spells: Spells) -> dict[str, Spell]:
    """The incantations in the grimoire, and every spell of the caster's season in the open lists."""
    return {
        key: spell
        for key, spell in _open_to(traveller, spells).items()
        if (spell.season in traveller.seasons if spell.season else key in traveller.incantations)
    }


def learnable(traveller: Traveller, spells: Spells) -> dict[str, Spell]:
    studied = traveller.incantations
    return {key: s for key, s in _open_to(traveller, spells).items() if not s.season and key not in studied}


def first_incantations(spells: Spells) -> dict[str, Spell]:
    """The incantations that a new caster picks from."""
    return {key: spell for key, spell in spells.items() if not spell.season and OPENS_AT[spell.tier] <= 1}


def picks_left(traveller: Traveller, spells: Spells) -> int:
    """How many more incantations a caster may pick: two for each level as a caster, and two for a second magic
    archetype.

    An incantation that the GM removes can be picked anew.
    """
    levels = max(traveller.level - traveller.caster_since, 0) + traveller.archetypes.count(Archetype.MAGIC)
    studied = sum(spell.season is None for spell in known(traveller, spells).values())
    return max(min(INCANTATIONS_A_LEVEL * levels - studied, len(learnable(traveller, spells))), 0)


def learn(table: Table, who: str, spells: Spells, keys: Sequence[str], *, overrule: bool = False) -> Result[Table]:
    traveller = table.traveller(who)
    keys = tuple(dict.fromkeys(keys))
    if not keys:
        return Result.of(table)
    if not set(keys) <= set(learnable(traveller, spells)):
        raise Refused("refused.cannot_learn", about="spells")
    if len(keys) > (left := picks_left(traveller, spells)) and not overrule:
        raise Refused("refused.pick_at_most", about="spells", most=left)
    return Result.of(
        table.with_traveller(replace(traveller, incantations=(*traveller.incantations, *keys))),
        note("spell.learnt", who=traveller.name, spells=tuple(spells[key].name for key in keys)),
    )


def forget(table: Table, who: str, spells: Spells, key: str) -> Result[Table]:
    traveller = table.traveller(who)
    if key not in traveller.incantations or key not in spells:
        raise Refused("refused.gone")
    kept = tuple(other for other in traveller.incantations if other != key)
    return Result.of(
        table.with_traveller(replace(traveller, incantations=kept)),
        note("spell.forgotten", who=traveller.name, spell=spells[key].name),
    )
