"""One way to read a traveller or a monster on the battlefield, and what the players may know of each (R59)."""

from dataclasses import dataclass

from rules.fights import Wounds, wounds
from rules.notes import Audience, Note
from rules.ryuutama.effect_kinds import HELPLESS, EffectKind
from rules.ryuutama.effects_in_force import Lasting, bonuses_of, in_effect, surged, vigour
from rules.ryuutama.fight_state import Combatant, Knowledge, Side, Zone
from rules.ryuutama.figures import defence, dodge
from rules.ryuutama.monsters import Ability, Monster, PictureShown
from rules.ryuutama.state import Table
from rules.ryuutama.tables import MONSTER_DICE, STEPS, Stat
from rules.ryuutama.traveller import Traveller
from rules.words import Text, say


def standing(table: Table, combatant: Combatant) -> bool:
    return combatant.hp > 0 if combatant.monster else table.traveller(combatant.id).standing


def standing_on(table: Table, side: Side, zone: Zone | None = None) -> tuple[Combatant, ...]:
    """A side's combatants who are standing. With a `zone`, only those in that zone of the main field."""
    there = [c for c in table.battle.combatants if c.side is side and standing(table, c)]
    return tuple(there if zone is None else [c for c in there if c.zone is zone and not c.ground])


def monster_of(table: Table, who: str) -> Combatant | None:
    """The monster that has this id in the fight under way."""
    for combatant in table.battle.combatants if table.fighting else ():
        if combatant.id == who and combatant.monster:
            return combatant
    return None


def bearer_of(table: Table, who: str) -> Combatant | Traveller:
    """What holds the HP, conditions and effects of this id: a monster in the fight, or else a traveller's sheet."""
    return monster_of(table, who) or table.traveller(who)


def monster_die(combatant: Combatant, stat: Stat, sides: int | None = None) -> int:
    """A monster's stat, or a die that depends on it, after conditions and effects.

    It never grows past d12 or drops below d2.
    """
    monster = combatant.monster
    assert monster is not None
    sides = sides or monster.stats[stat]
    steps = sum(bonus.value for bonus in bonuses_of(combatant.standing_effects, EffectKind.STAT, stat))
    highest = MONSTER_DICE.index(max(sides, STEPS[-1]))
    stepped = MONSTER_DICE[min(max(MONSTER_DICE.index(sides) + steps, 0), highest)]
    return surged(combatant.standing_effects, stat, stepped) if stepped == STEPS[-1] else stepped


def health_of(table: Table, combatant: Combatant) -> int:
    health = combatant.monster.health if combatant.monster else table.traveller(combatant.id).health
    return health + vigour(had) if (had := effects_on(table, combatant)) else health


def effects_on(table: Table, combatant: Combatant) -> tuple[Lasting, ...]:
    return (combatant if combatant.monster else table.traveller(combatant.id)).standing_effects


def helpless(table: Table, combatant: Combatant) -> list[Lasting]:
    """What keeps them from taking their turn."""
    had = effects_on(table, combatant)
    return in_effect(had, *HELPLESS) if had else []


def friends_at_risk(table: Table, combatant: Combatant) -> tuple[Combatant, ...]:
    """The friends in their own area, one of whom someone who is confused must attack."""
    had = effects_on(table, combatant)
    if not had or not in_effect(had, EffectKind.CONFUSE):
        return ()
    friends = (c for c in standing_on(table, combatant.side) if c.id != combatant.id)
    return tuple(c for c in friends if (c.zone, c.ground) == (combatant.zone, combatant.ground))


def can_pay(user: Combatant, index: int) -> bool:
    """Whether a monster has the MP for one of its abilities, and a use of it left."""
    assert user.monster is not None
    ability = user.monster.all_abilities[index]
    return ability.cost <= user.mp and not 0 < ability.uses <= user.abilities_used.count(index)


def ability_source(table: Table, user: Combatant, ability: Ability) -> Text:
    """What everyone calls an ability. Its name is one of the monster's figures."""
    named = ability.name and figures_open(table, user)
    return ability.name if named else say("ability.of", who=public_name(table, user))


def level_of(table: Table, combatant: Combatant) -> int:
    return combatant.monster.level if combatant.monster else table.traveller(combatant.id).level


def defence_of(table: Table, combatant: Combatant) -> int:
    if combatant.monster is None:
        return defence(table.traveller(combatant.id))
    gained = sum(bonus.value for bonus in bonuses_of(combatant.standing_effects, EffectKind.DEFENCE))
    return max(combatant.monster.defence + gained, 0)


def initiative_of(table: Table, combatant: Combatant) -> int:
    effects = effects_on(table, combatant)
    moved = sum([one.effect.value for one in effects if one.effect.changes_initiative]) if effects else 0
    return (combatant.initiative or 0) - combatant.feints + moved


def hit_target(table: Table, combatant: Combatant) -> int:
    """The higher of initiative and the best dodge value, a shield's or an effect's (R54)."""
    initiative = initiative_of(table, combatant)
    if combatant.monster:
        return max([initiative, *[one.effect.value for one in in_effect(combatant.standing_effects, EffectKind.DODGE)]])
    shield = dodge(table.traveller(combatant.id))
    return initiative if shield is None else max(initiative, shield)


def known(table: Table, combatant: Combatant) -> Knowledge:
    return Knowledge.FIGURES if table.house.open_figures or not combatant.monster else combatant.knowledge


def true_name(table: Table, combatant: Combatant) -> Text:
    if combatant.monster:
        return say("foe.named", name=combatant.monster.name, letter=combatant.id)
    return table.traveller(combatant.id).name


def public_name(table: Table, combatant: Combatant) -> Text:
    if known(table, combatant) is Knowledge.NOTHING:
        return say("foe.unknown", letter=combatant.id)
    return true_name(table, combatant)


def public_picture(table: Table, combatant: Combatant) -> str:
    """The code of a monster's picture, if the players may see it."""
    monster = combatant.monster
    if monster is None or not monster.picture or monster.picture_shown is PictureShown.NEVER:
        return ""
    seen = monster.picture_shown is PictureShown.AT_ONCE or known(table, combatant) is not Knowledge.NOTHING
    return monster.picture if seen else ""


def name_of(table: Table, who: str) -> Text:
    """What everyone calls a traveller or a monster."""
    return public_name(table, monster) if (monster := monster_of(table, who)) else table.traveller(who).name


def figures_open(table: Table, *combatants: Combatant) -> bool:
    return all(known(table, combatant) is Knowledge.FIGURES for combatant in combatants)


def hide_figures(table: Table, detail: Note, *about: Combatant) -> Note:
    """Make a note GM-only unless the players already know the figures of every combatant that it is about."""
    return detail if figures_open(table, *about) else detail.only_for(Audience.GMS)


@dataclass(frozen=True)
class RoughPicture:
    name: Text
    level: int
    description: Text
    wounds: Wounds


@dataclass(frozen=True)
class Figures:
    monster: Monster
    hp: int
    mp: int
    initiative: int


def glimpse(table: Table, combatant: Combatant, knowledge: Knowledge) -> tuple[RoughPicture | None, Figures | None]:
    """All that this much knowledge shows of a monster. What is not listed here is never shown."""
    monster = combatant.monster
    if monster is None or knowledge is Knowledge.NOTHING:
        return None, None
    rough = RoughPicture(monster.name, monster.level, monster.description, wounds(combatant.hp, monster.max_hp))
    if knowledge is Knowledge.ROUGH:
        return rough, None
    return rough, Figures(monster, combatant.hp, combatant.mp, initiative_of(table, combatant))
