from rules.frozen import replace
from rules.ryuutama import (
    actions,
    adventures,
    checks,
    contests,
    creation,
    day,
    day_start,
    fight,
    figures,
    growth,
    health,
    magic,
    outlook,
    provisions,
    route,
    turns,
)
from rules.ryuutama.actions import Action
from rules.ryuutama.aims import ELSEWHERE
from rules.ryuutama.attacks import Blow
from rules.ryuutama.checks import BareDice, Effort
from rules.ryuutama.contests import Winner
from rules.ryuutama.day_state import DayKind
from rules.ryuutama.fight_state import Fight, Prop, Side, Zone
from rules.ryuutama.goods import GOODS, ItemKind, custom_item
from rules.ryuutama.spells import Spell, Tier
from rules.ryuutama.story import Tale
from rules.ryuutama.tables import DEFAULT_RULES, Archetype, Condition, Season, Stat, TravellerClass, Weapon, Weather
from tests.builders import codes, fighter, foe, monster, on_day, party, rolls, traveller


def weightless(kind, **changes):
    return replace(GOODS[ItemKind(kind)], size=0, **changes)


def sheet_of(given, name="ana", extra=()):
    given = dict(given)
    items = [custom_item("carried", size) for size in given.pop("carried", ())]
    items += [replace(custom_item("worn", size), worn=True) for size in given.pop("worn", ())]
    items += [
        weightless(f"{grade}_{slot}", worn=True) for slot in ("armour", "shield") if (grade := given.pop(slot, None))
    ]
    items += [GOODS[ItemKind.PET]] * given.pop("animals", 0)
    boost, level = given.pop("boost", None), given.pop("level", 1)
    return traveller(
        name,
        stats=[given.pop(stat, 6) for stat in Stat],
        classes=(TravellerClass(given.pop("class", "artisan")),),
        archetypes=(Archetype(given.pop("archetype", "magic")),),
        conditions={Condition(condition): severity for condition, severity in given.pop("conditions", {}).items()},
        mastered=tuple(map(Weapon, given.pop("mastered", ["blade"]))),
        boost=Stat(boost) if boost else None,
        xp=given.pop("xp", growth.xp_for(level)),
        items=tuple(replace(item, id=number) for number, item in enumerate((*items, *extra), 1)),
        last_item_id=len(items) + len(extra),
        **given,
    )


def helpers_of(given):
    return [sheet_of(given["helper"], "helper")] if "helper" in given else []


def effort_of(given):
    concentrate = given.get("concentrate", ())
    return Effort("mind" in concentrate, "fumble_point" in concentrate, "helper" if "helper" in given else "")


def after(result, roll=None):
    """The traveller's sheet and their roll, under the names that cases use."""
    sheet = result.state.traveller("ana")
    read = {name: getattr(sheet, name) for name in ("hp", "mp", "health", "fumble_points", "conditions", "choice")}
    read |= {"conscious": sheet.standing, "state": sheet.status}
    return read | ({"total": roll.total, "outcome": roll.outcome} if roll else {})


def step_roll(step, given, dice, *others, **today):
    sheet = sheet_of(given["traveller"])
    table = on_day(
        step, sheet, *helpers_of(given), *others, terrain=given["terrain"], weather=given["weather"], **today
    )
    result = day.roll(table, "ana", dice, effort_of(given))
    return result, rolls(result)[-1]


def roll(given, dice):
    thrown = checks.roll_bare(
        "npc", BareDice(tuple(given["sides"]), given.get("modifier", 0), given.get("target")), dice
    )
    return {"total": thrown.total, "outcome": thrown.outcome}


def create(given, dice):
    asked = sheet_of(given["traveller"])
    picks = creation.Picks("ana", *asked.classes, *asked.archetypes, asked.stats, Weapon.BLADE, Weapon.AXE, Weapon.BOW)
    made = creation.create("ana", picks)
    return {"max_hp": made.max_hp, "max_mp": made.max_mp, "capacity": figures.capacity(made)}


def sheet(given, dice):
    ana = sheet_of(given["traveller"])
    return {
        "dice": [figures.die(ana, stat) for stat in Stat],
        "capacity": figures.capacity(ana),
        "load": figures.load(ana),
        "penalty": sum(modifier.value for modifier in figures.penalties(ana)),
    }


def free_check(ana, given):
    stats = tuple(map(Stat, given["stats"]))
    return checks.free_check(ana, stats, target=given.get("target"), modifier=given.get("modifier", 0))


def check(given, dice):
    ana = sheet_of(given["traveller"])
    return after(
        *checks.roll_check(party(ana, *helpers_of(given)), "ana", free_check(ana, given), dice, effort_of(given))
    )


def opposed(given, dice):
    ana = sheet_of(given["traveller"])
    npc = BareDice(tuple(given["npc_sides"]))
    _, winner = contests.opposed(
        party(ana, *helpers_of(given)), "ana", free_check(ana, given), npc, dice, effort_of(given)
    )
    return {"winner": {Winner.ACTOR: "traveller", Winner.OPPONENT: "npc"}[winner]}


def afflict(given, dice):
    return after(
        health.afflict(party(sheet_of(given["traveller"])), "ana", Condition(given["condition"]), given["severity"])
    )


def dawn(given, dice):
    night = {"rest_modifier": given.get("modifier", 0), "sleepless": not given.get("slept", True)}
    result = day.settle(on_day("health", sheet_of(given["traveller"] | night)))
    if night["sleepless"]:
        return after(result)
    result = result.then(day.roll, "ana", dice, effort_of(given))
    return after(result, rolls(result)[-1])


def march(given, dice):
    return after(*step_roll("march", given, dice))


def direction(given, dice):
    result, thrown = step_roll("direction", given, dice, foraged=given.get("foraged", False))
    return after(result, thrown) | {"km": route.km_today(result.state)}


def camp(given, dice):
    tents = [weightless("large_tent")] if given.get("sheltered", True) else []
    result, thrown = step_roll("camp", given, dice, sheet_of(given.get("sleeper", {}), "sleeper", tents))
    woken = (
        result.then(day.settle).then(day_start.begin, "next", DayKind.TRAVEL, Weather.CLEAR).state.traveller("sleeper")
    )
    return after(result, thrown) | {"hp": woken.hp, "mp": woken.mp, "health_modifier": woken.rest_modifier}


def forage(given, dice):
    result, thrown = step_roll("forage", given, dice)
    return after(result, thrown) | {
        "rations": provisions.stock(result.state, ItemKind.RATION),
        "km": route.km_today(result.state),
    }


def rations(given, dice):
    members = [sheet_of(member, f"member {number}") for number, member in enumerate(given["party"])]
    table = on_day("forage", *members, terrain=given["terrain"])
    return {
        "food": outlook.of(table, ItemKind.RATION).daily,
        "water": outlook.of(table, ItemKind.WATER).daily,
    }


def initiative(given, dice):
    surprising = Side.PARTY if given.get("surprising") else None
    begun = fight.begin(party(sheet_of(given["traveller"])), "fight", [monster()], surprising=surprising)
    return {"initiative": begun.then(fight.roll_initiative, "ana", dice).state.battle.combatant("ana").initiative}


def order(given, dice):
    travellers, combatants = [], []
    for one in given["combatants"]:
        if one["side"] == "party":
            travellers.append(traveller(one["name"], health=one["health"], hp=one.get("hp", 12)))
            combatants.append(fighter(one["name"], one["initiative"]))
        else:
            combatants.append(foe(one["name"], hp=one.get("hp"), health=one["health"], initiative=one["initiative"]))
    table = replace(party(*travellers), fight=Fight("fight", 8, tuple(combatants)))
    return {"order": [c.id for c in turns.order(table)], "party_may_retreat": turns.may_retreat(table, Side.PARTY)}


def strike(given, dice, ana, attacker, target):
    bystanders = [foe(f"{c.side} bystander", side=c.side) for c in (attacker, target) if c.zone is Zone.REAR]
    battle = Fight("fight", 8, (attacker, target, *bystanders), props=(Prop("log"),), round=1, queue=(attacker.id,))
    prop = 0 if given.get("object") else None
    blow = Blow(target.id, prop=prop, non_lethal=given.get("non_lethal", False), effort=effort_of(given))
    result = actions.act(replace(party(ana), fight=battle), Action.ATTACK, dice, blow=blow)
    return after(result, rolls(result)[0]) | {"monster_hp": result.state.battle.combatant("A").hp}


def foe_of(given):
    names = {"hp": "max_hp", "hit_sides": "hit_dice", "damage_sides": "damage_die"}
    figures = {names.get(name, name): value for name, value in given["monster"].items()}
    return foe(zone=Zone(figures.pop("zone", "front")), **figures)


def attack(given, dice):
    weapons = [] if given["weapon"] == "unarmed" else [weightless(given["weapon"], worn=True)]
    ana = sheet_of(given["traveller"], extra=weapons)
    return strike(given, dice, ana, fighter(zone=Zone(given.get("zone", "front"))), foe_of(given))


def monster_attack(given, dice):
    target = fighter(initiative=given["initiative"], defending=given.get("defending", False))
    return strike(given, dice, sheet_of(given["traveller"]), foe_of(given), target)


def cast(given, dice):
    table = party(replace(sheet_of(given["traveller"]), seasons=(Season.SPRING,)))
    if given.get("in_combat"):
        table = fight.begin(table, "fight", [monster()]).state
    spells = {"spell": Spell("spell", Tier.LOW, given["cost"], Season.SPRING, given.get("ritual", False))}
    options = {"at": ELSEWHERE, "npc_health": given.get("npc_health"), "effort": effort_of(given)}
    result = magic.cast(table, "ana", spells, "spell", dice, **options)
    return after(result, rolls(result)[-1]) | {"works": "spell.works" in codes(result)}


def experience(given, dice):
    lines = growth.awards(DEFAULT_RULES, given["topographies"], given["blessings"], given["monster_levels"])
    awards = [adventures.Award("line", xp) for xp in lines]
    ana = adventures.close(party(traveller(xp=given["xp"])), Tale("tale", "A tale"), awards, ["ana"]).state.traveller(
        "ana"
    )
    return {"xp": ana.xp, "level": ana.level}


ADAPTERS = (
    *(roll, create, sheet, check, opposed, afflict, dawn),
    *(march, direction, camp, forage, rations),
    *(initiative, order, attack, monster_attack, cast, experience),
)
