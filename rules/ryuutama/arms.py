"""The weapon in someone's hand: its bonuses, and whom it reaches (R50)."""

from dataclasses import dataclass

from rules.dice import Modifier, modifiers
from rules.ryuutama.combatants import friends_at_risk, standing_on
from rules.ryuutama.fight_state import Combatant, Zone
from rules.ryuutama.goods import Category, Item
from rules.ryuutama.state import Table
from rules.ryuutama.tables import DEFAULT_RULES, WEAPONS, Archetype, HouseRules, Skill, Weapon
from rules.ryuutama.traveller import Traveller
from rules.words import Text, term


@dataclass(frozen=True)
class Arm:
    weapon: Weapon
    item: Item | None = None

    @property
    def label(self) -> Text:
        return self.item.label if self.item else term(self.weapon)


def held(traveller: Traveller) -> Arm:
    item = traveller.equipped(Category.WEAPON)
    return Arm(item.weapon, item) if item and item.weapon else Arm(Weapon.UNARMED)


def hit_bonuses(traveller: Traveller, arm: Arm, house: HouseRules = DEFAULT_RULES) -> tuple[Modifier, ...]:
    drilled = arm.weapon is traveller.trained and arm.weapon in traveller.mastered
    own = WEAPONS[arm.weapon].hit_bonus + (arm.item.hit_bonus if arm.item else 0)
    return modifiers((own, arm.label), (drilled * house.training_bonus, term(Skill.WEAPON_TRAINING)))


def damage_bonuses(traveller: Traveller, arm: Arm) -> tuple[Modifier, ...]:
    attack = traveller.archetypes.count(Archetype.ATTACK)
    return modifiers((WEAPONS[arm.weapon].damage_bonus, arm.label), (attack, term(Archetype.ATTACK)))


def arm_of(table: Table, attacker: Combatant, *, unarmed: bool) -> Arm:
    return Arm(Weapon.UNARMED) if unarmed else held(table.traveller(attacker.id))


def targets(table: Table, attacker: Combatant, *, unarmed: bool = False) -> tuple[Combatant, ...]:
    """Melee goes from front to front, or stays within a separate zone. A bow shoots from the rear, at any zone (R50).

    A separate zone is as good as a rear for shooting, until an enemy comes into it.
    """
    if friends := friends_at_risk(table, attacker):
        return friends
    enemies = standing_on(table, attacker.side.other)
    close = tuple(c for c in enemies if attacker.zone is c.zone is Zone.FRONT and c.ground == attacker.ground)
    clear = not close if attacker.ground else attacker.zone is Zone.REAR
    if attacker.monster:  # pushed to the front, a monster that shoots fights hand to hand
        return enemies if attacker.monster.ranged and clear else close
    if arm_of(table, attacker, unarmed=unarmed).weapon is Weapon.BOW:
        return enemies if clear else ()
    return close


def in_reach(table: Table, attacker: Combatant) -> tuple[tuple[Combatant, ...], bool]:
    """The targets of the attacker's weapon and False or, if it reaches nobody, those of bare hands and True."""
    armed = targets(table, attacker)
    return (armed, False) if armed else (targets(table, attacker, unarmed=True), True)
