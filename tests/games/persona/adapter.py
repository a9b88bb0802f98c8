from decimal import Decimal

from rules.frozen import replace
from rules.persona import actions, ailments, attributes
from rules.persona.fighters import Skill, Weapon
from rules.persona.state import Table
from rules.persona.tables import Element, HouseRules
from tests.builders import rolls
from tests.games.persona.builders import foe, hero, in_fight


def means(cls, given):
    figures = {"element" if name == "type" else name: value for name, value in given.items()}
    exact = {"element": Element(figures["element"]), "multiplier": Decimal(str(figures.get("multiplier", 0)))}
    return cls("it", **figures | exact)


def duel(given, **own):
    house = HouseRules(kills_as_printed=given.get("as_printed", False))
    return in_fight(hero(**given["attacker"], **own), foe(**given["target"]), house=house)


def after(result):
    both = {"attacker": result.state.fighter("ana"), "target": result.state.fighter("A")}
    return {f"{role}_{name}": getattr(one, name) for role, one in both.items() for name in ("hp", "sp", "stance")}


def pools(given, dice):
    fighter = hero(**given["fighter"])
    return {"max_hp": fighter.max_hp, "max_sp": fighter.max_sp}


def attribute(given, dice):
    ana = replace(hero(), attributes={"wits": given["points"]}, pending={"wits": given.get("pending", 0)})
    table = Table((ana,), house=HouseRules(attributes=("wits",)))
    result = attributes.roll(table, "ana", "wits", dice, given.get("modifier", 0))
    [roll], pending = rolls(result), result.state.character("ana").pending.get("wits", 0)
    return {"total": roll.total, "band": roll.verdict.code.removeprefix("band."), "pending": pending}


def skill(given, dice):
    return after(actions.use_skill(duel(given), "ana", means(Skill, given["skill"]), "A", dice))


def instant_kill(given, dice):
    return skill(given, dice)


def weapon(given, dice):
    return after(actions.attack(duel(given, weapon=means(Weapon, given["weapon"])), "ana", "A", dice))


def duration(given, dice):
    return {"turns": ailments.duration(hero(**given["attacker"]), foe(**given["target"]))}


def turn_start(given, dice):
    result, turn = ailments.start_turn(in_fight(hero(**given["fighter"]), foe()), "ana", dice)
    return {"hp": result.state.fighter("ana").hp, "sp": result.state.fighter("ana").sp, "turn": turn}


ADAPTERS = (pools, attribute, skill, weapon, instant_kill, duration, turn_start)
