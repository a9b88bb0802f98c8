"""Coming onto the battlefield: where travellers and monsters start, and what each monster is called (R59, R60)."""

from collections.abc import Iterable, Sequence

from rules.effects import When
from rules.fights import counted, letter
from rules.notes import Result, note
from rules.ryuutama import happenings
from rules.ryuutama.combatants import known
from rules.ryuutama.fight_state import Combatant, Fight, Knowledge, Side, Zone
from rules.ryuutama.goods import Category
from rules.ryuutama.monsters import Monster
from rules.ryuutama.state import Table
from rules.ryuutama.tables import Weapon
from rules.ryuutama.traveller import Traveller
from rules.words import Refused, Text

MAX_MONSTERS = 100
SURPRISE_BONUS = 1


def head_count(table: Table, combatants: Iterable[Combatant]) -> tuple[Text, ...]:
    """Monsters as the players would list them."""
    names = [c.monster.name if known(table, c) is not Knowledge.NOTHING else None for c in combatants if c.monster]
    return counted(names)


def surprise(fight: Fight) -> Side | None:
    """The side that has surprise, until the first round begins. Those who join later get no benefit from it."""
    return None if fight.round else fight.surprising


def _starting_zone(fight: Fight, side: Side, *, shoots: bool) -> Zone:
    return Zone.REAR if shoots and surprise(fight) is not side.other else Zone.FRONT


def seat(table: Table, traveller: Traveller) -> Table:
    weapon = traveller.equipped(Category.WEAPON)
    zone = _starting_zone(table.battle, Side.PARTY, shoots=weapon is not None and weapon.weapon is Weapon.BOW)
    return table.with_fight(combatants=(*table.battle.combatants, Combatant(traveller.id, Side.PARTY, zone)))


def require_room(fight: Fight, monsters: Sequence[Monster]) -> None:
    if not monsters:
        raise Refused("refused.no_monsters", about="typed")
    if sum(bool(c.monster) for c in fight.combatants) + len(fight.lurking) + len(monsters) > MAX_MONSTERS:
        raise Refused("refused.crowded", about="typed", most=MAX_MONSTERS)


def add_monsters(table: Table, monsters: Sequence[Monster], side: Side) -> Result[Table]:
    """Add monsters to one side. Allies start recognised, and so do more of a kind that the party has recognised."""
    fight = table.battle
    require_room(fight, monsters)

    def kin(monster: Monster) -> list[Combatant]:
        return [c for c in fight.combatants if c.monster and c.monster.name == monster.name]

    def knowledge(monster: Monster) -> Knowledge:
        recognised = side is Side.PARTY or any(c.knowledge is not Knowledge.NOTHING for c in kin(monster))
        return Knowledge.ROUGH if recognised else Knowledge.NOTHING

    joining = tuple(
        Combatant(
            id=letter(fight.letters_used + index),
            side=side,
            zone=_starting_zone(fight, side, shoots=monster.ranged),
            initiative=monster.initiative + SURPRISE_BONUS * (surprise(fight) is side),
            monster=monster,
            hp=monster.max_hp,
            mp=monster.max_mp,
            knowledge=knowledge(monster),
            tracked_by=next((c.tracked_by for c in kin(monster)), ()),
        )
        for index, monster in enumerate(monsters)
    )
    strangers = any(combatant.knowledge is Knowledge.NOTHING for combatant in joining)
    table = table.with_fight(
        combatants=fight.combatants + joining,
        letters_used=fight.letters_used + len(joining),
        studied=() if strangers else fight.studied,
    )
    if fight.round:  # for them, the fight begins now
        table = happenings.expect_in_fight(table, When.FIGHT_START, since=len(fight.combatants))
    code = "fight.allies_joined" if side is Side.PARTY else "fight.enemies_joined"
    return Result.of(table, note(code, foes=head_count(table, joining)))


def reveal_lurking(table: Table) -> Result[Table]:
    """Everything that lay in wait appears."""
    lurking = table.battle.lurking
    if not lurking:
        raise Refused("refused.gone")
    return add_monsters(table.with_fight(lurking=()), lurking, Side.ENEMIES)
