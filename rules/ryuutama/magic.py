"""The roll that casts a spell (R70–R72)."""

from rules.dice import Dice, Outcome
from rules.notes import Result
from rules.ryuutama.checks import NO_EFFORT, Check, Effort, require_able, resolve
from rules.ryuutama.state import Table
from rules.ryuutama.tables import Archetype, Stat
from rules.ryuutama.vitals import set_points
from rules.words import Refused, Text


def cast(
    table: Table,
    who: str,
    spell: Text,
    cost: int,
    dice: Dice,
    *,
    ritual: bool = False,
    resisting_health: int | None = None,
    effort: Effort = NO_EFFORT,
) -> tuple[Result[Table], bool]:
    """Pay, concentrate, roll, and say whether it works. Only a fumble fails, unless an unwilling NPC resists."""
    caster = table.traveller(who)
    require_able(caster)
    if Archetype.MAGIC not in caster.archetypes:
        raise Refused("refused.not_a_caster", who=caster.name)
    if ritual and table.fighting:
        raise Refused("refused.ritual_in_combat")
    if cost > caster.mp:
        raise Refused("refused.no_mp", who=caster.name)
    target = None if resisting_health is None else resisting_health + table.house.spells_must_exceed
    paid = set_points(table, who, mp=caster.mp - cost)
    result, roll = resolve(
        paid.state, who, Check(spell, (Stat.INT, Stat.SPI), target, secret_target=True), dice, effort
    )
    return paid.becoming(result.state, *result.notes), roll.outcome not in (Outcome.FAILURE, Outcome.FUMBLE)
