"""Playing a fight through to its end, with a simple tactic for each side."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from rules.dice import Dice
from rules.effects import Whom
from rules.forecasts import Bout, any_of, given_up
from rules.frozen import replace
from rules.notes import Result
from rules.ryuutama import (
    abilities,
    actions,
    arms,
    battlefield,
    fight,
    forecast_skills,
    lasting,
    play,
    powers,
    skill_effects,
    turns,
)
from rules.ryuutama.actions import Action
from rules.ryuutama.aims import Aim
from rules.ryuutama.attacks import Blow
from rules.ryuutama.classes import Moment, SkillEntry
from rules.ryuutama.combatants import helpless
from rules.ryuutama.effect_kinds import LASTING, EffectKind
from rules.ryuutama.effects import Effect
from rules.ryuutama.fight_state import Combatant, Side
from rules.ryuutama.state import Table
from rules.words import Refused


@dataclass(frozen=True)
class Clash:
    """A table with a fight under way, if only just."""

    table: Table

    @cached_property
    def skills(self) -> dict[str, list[SkillEntry]]:
        """What each traveller may use in place of an attack."""
        usable = {t.id: forecast_skills.with_effects(t) for t in self.table.party}
        return {who: [one for one in skills if Moment.FIGHT in one.moments] for who, skills in usable.items()}

    def play(self, dice: Dice) -> Bout:
        table, taken = play.settle(self.table, dice).state, 0
        fell: set[str] = set()
        while table.fighting and not given_up(self.table.battle.round, table.battle.round, taken):
            before, table, taken = (
                table.conscious,
                play.settle(_move(table, self.skills, dice).state, dice).state,
                taken + 1,
            )
            fell.update(traveller.id for traveller in before if not table.traveller(traveller.id).standing)
        assert table.fight is not None
        died = tuple(traveller.id for traveller in self.table.party if table.traveller(traveller.id).dead)
        work = taken * (len(table.fight.combatants) + 4) // 8
        return Bout(table.fight.ending, table.fight.round, tuple(sorted(fell)), died, work)


def _move(table: Table, skills: Mapping[str, Sequence[SkillEntry]], dice: Dice) -> Result[Table]:
    if turns.unrolled(table):
        return fight.roll_all_initiatives(table, dice)
    if table.battle.declared:
        return actions.rule_on(table, "")
    actor = actions.actor(table)
    if helpless(table, actor):
        return actions.act(table, Action.PASS, dice)
    reached, unarmed = arms.in_reach(table, actor)
    if skills.get(actor.id) and (used := _skill(table, actor, skills[actor.id], dice, idle=not reached)):
        return used
    gifted = actor.monster and actor.monster.all_abilities and actions.may_act(table, actor.id)
    if actor.monster and gifted and (worthwhile := _worthwhile(table, actor)):
        free = [one for one in worthwhile if actor.monster.all_abilities[one[0]].free]
        if free or not reached or any_of((True, False), dice):
            index, aim = any_of(free or worthwhile, dice)
            return abilities.take(table, index, aim.key, dice)
    if reached:
        target = min(reached, key=lambda c: c.hp) if actor.side is Side.PARTY else any_of(reached, dice)
        return actions.act(table, Action.ATTACK, dice, blow=Blow(target.id, unarmed=unarmed))
    for spot in battlefield.spots(table, actor):
        if arms.in_reach(table, replace(actor, zone=spot.zone, ground=spot.ground))[0]:
            return actions.act(table, Action.MOVE, dice, spot=spot)
    return actions.act(table, Action.DEFEND, dice)


def _skill(
    table: Table, actor: Combatant, skills: Sequence[SkillEntry], dice: Dice, *, idle: bool
) -> Result[Table] | None:
    """A skill that is worth the turn, half the time, or always for someone who is `idle`."""
    who = actor.id
    worthwhile = [
        (skill, aim)
        for skill in skills
        if forecast_skills.affordable(table, table.traveller(who), skill)
        for aim in skill_effects.skill_aims(table, who, skill)
        if _is_worth_it(table, actor, skill.effects, aim)
    ]
    if not worthwhile or not (idle or any_of((True, False), dice)):
        return None
    skill, aim = any_of(worthwhile, dice)
    try:
        return actions.as_action(table, who, lambda now: skill_effects.use(now, who, skill.id, aim.key, None, dice))
    except Refused:
        return None


def _worthwhile(table: Table, actor: Combatant) -> list[tuple[int, Aim]]:
    usable = abilities.usable(table, actor)
    return [(index, aim) for index, one, aims in usable for aim in aims if _is_worth_it(table, actor, one.used, aim)]


def _is_worth_it(table: Table, actor: Combatant, effects: Sequence[Effect], aim: Aim) -> bool:
    """Whether they would harm more of the other side than of their own, heal a badly hurt ally, summon, or give
    allies a lasting benefit that one of them lacks.
    """
    friends = {c.id: c for c in table.battle.combatants if c.side is actor.side}
    if any(effect.harms and effect.whom is not Whom.USER for effect in effects):
        touched = powers.touched(table, actor.id, effects, aim.who)
        spared = actor.id if actor.monster else ""  # an ability never harms its own user
        return sum([-1 if who in friends else 1 for who in touched if who != spared]) > 0
    kinds = {effect.kind for effect in effects}
    if EffectKind.SUMMON in kinds:
        return True
    helped = [friends[who] for who in aim.who if who in friends]
    if EffectKind.HEAL in kinds:
        return any(_badly_hurt(table, friend) for friend in helped)
    if actor.monster or aim.unintended or not kinds & LASTING:
        return False
    given = {effect.identity for effect in effects}
    return any(not given & {one.effect.identity for one in lasting.on(table, friend.id)} for friend in helped)


def _badly_hurt(table: Table, combatant: Combatant) -> bool:
    if combatant.monster:
        return 2 * combatant.hp <= combatant.monster.max_hp
    return 2 * table.traveller(combatant.id).hp <= table.traveller(combatant.id).max_hp
