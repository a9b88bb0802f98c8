"""What the players may know of an enemy. What is not listed here is never shown to them."""

from collections.abc import Iterable
from dataclasses import dataclass

from rules.fights import Wounds, wounds
from rules.frozen import replace
from rules.notes import Audience, Note, Result, note
from rules.persona.fighters import Fighter, Foe
from rules.persona.state import Table
from rules.persona.tables import VARYING, Affinity, Ailment, Arcana, Element, Stance
from rules.words import Refused, Text


def any_foe(*fighters: Fighter) -> bool:
    return any(isinstance(fighter, Foe) for fighter in fighters)


def hide_figures(detail: Note, *about: Fighter) -> Note:
    """Make a note GM-only if any of the fighters whose figures it shows is an enemy."""
    return detail.only_for(Audience.GMS) if any_foe(*about) else detail


def learn(table: Table, fighter: Fighter, elements: Iterable[Element]) -> Table:
    if not isinstance(fighter, Foe):
        return table
    known = {*table.lore.tried.get(fighter.kind, ()), *elements}
    tried = table.lore.tried | {fighter.kind: tuple(element for element in VARYING if element in known)}
    return replace(table, lore=replace(table.lore, tried=tried))


def reveal(table: Table, who: str) -> Result[Table]:
    if not isinstance(foe := table.fighter(who), Foe):
        raise Refused("refused.illegal")
    return Result.of(learn(table, foe, VARYING), note("foe.laid_bare", who=foe.name))


@dataclass(frozen=True)
class KnownFoe:
    """All that players see of an enemy. Ailments come without their turns left, which would reveal its endurance."""

    id: str
    name: Text
    arcana: Arcana
    level: int
    wounds: Wounds
    stance: Stance
    ailments: tuple[Ailment, ...]
    affinities: dict[Element, Affinity]
    species: Text
    picture: str


def glimpse(table: Table, foe: Foe) -> KnownFoe:
    known = {element: foe.affinity(element) for element in table.lore.tried.get(foe.kind, ())}
    hurt, ailments, picture = wounds(foe.hp, foe.max_hp), tuple(foe.ailments), "" if foe.picture_secret else foe.picture
    return KnownFoe(foe.id, foe.name, foe.arcana, foe.level, hurt, foe.stance, ailments, known, foe.species, picture)


def in_view(table: Table) -> object:
    """The table without what the GM does unseen, for telling whether a change concerns the players at all."""
    seen = [glimpse(table, foe) for foe in table.fight.foes] if table.fight else []
    return replace(table, fight=table.fight and replace(table.fight, foes=())), seen
