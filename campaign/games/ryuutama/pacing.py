"""Ryuutama by post: what declared days and turns do, and whom the table waits for."""

from collections.abc import Iterator, Mapping
from dataclasses import asdict
from itertools import chain
from typing import Any

from django.utils.translation import gettext_lazy as _

from campaign.characters.ryuutama import offers
from campaign.characters.ryuutama.offers import Offer
from campaign.characters.ryuutama.uses import turn_moment
from campaign.characters.targets import Target
from campaign.combats.ryuutama.board import moves_to, waiting_for
from campaign.core import codec
from campaign.core.visibility import Viewer
from campaign.journeys.days import moment
from campaign.journeys.plans import PlanForm
from campaign.play_by_post.orders.moves import Move, take_turn
from campaign.play_by_post.orders.running import DAY, FIGHT, Act, Pacing, Plan, Plans, Scope
from campaign.play_by_post.orders.waits import Due
from rules.frozen import replace
from rules.ryuutama import abilities, actions, arms, battlefield, feats, plans, turns
from rules.ryuutama.actions import Action
from rules.ryuutama.combatants import helpless, public_name, standing
from rules.ryuutama.day_state import DayKind, Step
from rules.ryuutama.effect_kinds import EffectKind
from rules.ryuutama.held_rolls import paid_up
from rules.ryuutama.plans import DayPlan, Task
from rules.ryuutama.state import Table
from rules.ryuutama.tables import Skill
from rules.words import Phrase, say, term

EFFORTS = (("mind", _("Concentrate: halve MP")), ("fumble_point", _("Spend a fumble point")))
ASKS = {Action.SEARCH: _("The object that you find"), Action.OTHER: _("What you do, for the GM to resolve")}
# A skill is declared "if there is any call for it", so these are no reason to hold the table up.
NO_CALL = ("nobody_hurt", "no_ailment", "nothing_grows", "no_song", "not_in_town", "done_today", "mornings_only")
# Nor is this: it comes of the day's own dice and meals, and by the evening its player could do nothing about it.
NO_MEANS = ("no_herb", "no_water", "skill_cost")


def scope(table: Table) -> Scope:
    if table.fighting:
        return Scope(FIGHT, table.battle.id, f"{table.battle.id}:{max(table.battle.round, 1)}")
    return Scope(DAY, str(plans.day_ahead(table)), str(plans.day_ahead(table)))


def actors(table: Table) -> list[Target]:
    if not table.fighting:
        return [Target(traveller.id, traveller.name) for traveller in table.party if table.journey or table.day]
    able = (c for c in table.battle.combatants if standing(table, c))
    return [Target(c.id, public_name(table, c)) for c in able]


def as_if(table: Table, who: str) -> Table:
    seated = tuple(replace(c, initiative=c.initiative or 0) for c in table.battle.combatants)
    return table.with_fight(
        combatants=seated, queue=(who,), declared="", used_freely=(), round=max(table.battle.round, 1)
    )


def moves(viewer: Viewer, table: Table, who: str) -> list[Move]:
    table = as_if(table, who)
    me, found = actions.actor(table), []
    reached, unarmed = arms.in_reach(table, me)
    aims = [Target(c.id, public_name(table, c)) for c in reached]
    for action in actions.legal(table):
        move = Move(action, term(action), "fight.act", {"action": action}, icon=action, asks=ASKS.get(action, ""))
        if action in (Action.ATTACK, Action.FEINT):
            args: dict[str, Any] = {"action": action, "unarmed": unarmed}
            found.append(replace(move, args=args, targets=aims, ticks=() if me.monster else EFFORTS))
        elif action is Action.MOVE:
            for step in moves_to(table, battlefield.spots(table, me)):
                args = {"action": action, "zone": step.spot.zone, "ground": step.spot.ground}
                found.append(replace(move, key=f"move:{step.spot.zone}:{step.spot.ground}", title=step.name, args=args))
        else:
            found.append(move)
    if me.monster:
        for index, ability, aimed in abilities.usable(table, me):
            key, args = (f"ability:{index}", {"ability": index}) if index else ("ability", {})
            title, targets = ability.name or say("check.ability"), offers.targets_of(table, aimed)
            found.append(Move(key, title, "fight.ability", args, targets, ability.facts, icon="sparkles"))
        return found
    powers = chain(*offers.turn_offers(viewer, table, table.traveller(who)).values())
    blows = sum(move.key in (Action.ATTACK, Action.FEINT) for move in found)
    return [*found[:blows], *(_power(offer) for offer in powers if not offer.asks), *found[blows:]]


def _power(offer: Offer) -> Move:
    args = {"character": offer.who.id, "what": offer.what, "herb": offer.herbs[0].key if offer.herbs else None}
    move = Move(f"{offer.command}:{offer.what}", offer.title, offer.command, args, offer.targets, offer.facts)
    return replace(move, icon=offer.command, ticks=EFFORTS if offer.efforts else (), blocked=offer.blocked)


def _skill(table: Table, task: Task, plan: Plan) -> Act | None:
    assert task.skill is not None
    found = offers.skill_offers(plan.viewer, table, table.traveller(task.who), lambda skill: skill.key is task.skill)
    if task.skill in plan.done or not found:
        return None
    if blocked := found[0].blocked:
        skipped = blocked.code.partition(".")[2] in (*NO_CALL, *NO_MEANS)
        return None if skipped else Act(task.who, task.skill, refusal=blocked)
    keys = [target.key for target in found[0].targets]
    skill, party = table.lists.skills[task.skill], [one.id for one in table.party if one.id in keys]
    if skill.works_as is Skill.HEAL or any(effect.kind is EffectKind.HEAL for effect in skill.effects):
        keys = feats.worst_hurt_first(table, party) or keys
    elif task.who in keys and not any(effect.harms for effect in skill.effects):
        keys = [task.who]
    target = plan.data["herb"] if plan.data.get("herb") in keys else next(iter(keys), "")
    return Act(task.who, task.skill, [("skill.use", {**_power(found[0]).args, "target": target})])


def _act(table: Table, task: Task, plan: Plan) -> Act | None:
    who = {"character": task.who}
    if task.skill:
        return _skill(table, task, plan)
    if task.option:
        return Act(task.who, "choice", [("day.choose", who | {"option": task.option})])
    if task.supper:
        return Act(task.who, "supper", [("day.supper", {})])
    if task.without is not None:
        return Act(task.who, "meal", [("day.eat", {f"no_{kind}": list(ids) for kind, ids in task.without.items()})])
    return Act(task.who, table.today.step, [("day.roll", who | asdict(task.effort) | {"supply": task.supply})])


def _within_means(table: Table, who: str, plan: Plan) -> Plan:
    """A turn declared with a fumble point is played without it if there is none left, as a day's roll is."""
    ticks = plan.data.get("ticks", ())
    if "fumble_point" not in ticks or paid_up(table.traveller(who), table.held_rolls).fumble_points:
        return plan
    return replace(plan, data={**plan.data, "ticks": [name for name in ticks if name != "fumble_point"]})


def warnings(table: Table, who: str, plan: Mapping[str, Any]) -> list[Phrase]:
    wanted = len(plan.get("fumble_point", ())) + ("fumble_point" in plan.get("ticks", ()))
    if not wanted or wanted <= (me := paid_up(table.traveller(who), table.held_rolls)).fumble_points:
        return []
    return [say("plan.short_of_points", who=me.name, held=me.fumble_points, wanted=wanted)]


def acts(table: Table, given: Plans) -> Iterator[Act]:
    """The declared commands that are due. Declaring a turn also rolls that traveller's initiative."""
    if not table.fighting:
        days = {who: codec.parse(DayPlan, plan.data) for who, plan in given.items()}
        yield from filter(None, (_act(table, task, given[task.who]) for task in plans.tasks(table, days)))
        return
    for combatant in turns.unrolled(table):
        if combatant.id in given:
            yield Act(combatant.id, "initiative", [("fight.initiative", {"who": combatant.id})])
    if actions.turn_is_open(table) and (plan := given.get(who := actions.actor(table).id)) and not plan.spent:
        yield take_turn(moves, table, who, _within_means(table, who, plan))


def dues(table: Table, given: Plans) -> list[Due]:
    if table.fighting:
        at, names = turn_moment(table), {traveller.id: traveller.name for traveller in table.travellers}
        if table.battle.declared:
            return [Due(f"{at}:ruling", say("wait.ruling"))]
        is_open = actions.turn_is_open(table)
        if is_open and helpless(table, actions.actor(table)):  # then everyone is
            return [Due(f"{at}:helpless", say("wait.helpless"))]
        what = say("wait.turn", number=table.battle.round) if is_open else say("check.initiative")
        return [
            Due(f"{at}:{what.code}", what, who, names[who]) if who in names else Due(at, say("wait.enemies"))
            for who in waiting_for(table)
        ]
    if table.day is None or table.day.step is Step.NIGHT:
        dawn = Due(moment(table), say("wait.dawn", number=plans.day_ahead(table)))
        return [dawn] if table.on_the_road and table.party else []
    in_town = table.day.kind is DayKind.TOWN and table.day.step is Step.FORAGE
    what = say("wait.step", number=table.day.number, step=say("wait.free_hours") if in_town else table.day.step)
    found = [Due(moment(table), what, t.id, t.name) for t in plans.waited_for(table, given)]
    return found or [Due(moment(table), say("wait.narration") if table.day.held else what)]


PACING = Pacing(scope, acts, dues, actors, moves, PlanForm, as_if=as_if, warnings=warnings)
