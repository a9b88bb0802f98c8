"""Playing a fight through to its end, with a simple tactic for each side."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from rules.dice import Dice
from rules.fights import Ending
from rules.forecasts import Bout, any_of, given_up
from rules.notes import Result
from rules.persona import actions, fight, knowledge, turns
from rules.persona.fighters import Fighter, Foe, Skill, Use, Weapon
from rules.persona.state import Table
from rules.persona.tables import STOPPING, Affinity
from rules.words import Refused


@dataclass(frozen=True)
class Clash:
    """A table with a fight under way, if only just, and the campaign's skills by their ids."""

    table: Table
    skills: Mapping[str, Skill]

    def play(self, dice: Dice) -> Bout:
        table, taken = self.table, 0
        fell: set[str] = set()
        while table.fighting and not given_up(self.table.battle.round, table.battle.round, taken):
            before, moved = table.heroes, self._move(table, dice).state if taken else table
            table, taken = turns.settle(moved, dice).state, taken + 1
            fell.update(hero.id for hero in before if hero.hp and not table.character(hero.id).hp)
        assert table.fight is not None
        work = taken * (len(table.fight.heroes) + len(table.fight.foes) + 8) // 16
        return Bout(table.fight.ending, table.fight.round, tuple(sorted(fell)), (), work)

    def _move(self, table: Table, dice: Dice) -> Result[Table]:
        actor = turns.actor(table)
        if declarers := turns.declarers(table):
            return actions.all_out(table, (actor if actor and actor in declarers else declarers[0]).id, dice)
        assert actor is not None
        skills = [skill for key in actor.skills if (skill := self.skills.get(key)) and _usable(table, actor, skill)]
        for skill in (skill for skill in skills if skill.use is Use.HEAL):
            hurt = (f for f in actions.targets(table, actor, skill) if type(f) is type(actor) and f.hp * 3 < f.max_hp)
            if patient := min(hurt, key=lambda f: f.hp, default=None):
                return actions.use_skill(table, actor.id, skill, patient.id, dice)
        if not (targets := actions.targets(table, actor)):
            return actions.pass_turn(table, actor.id)
        means, target = _attack(table, actor, [actor.weapon, *(s for s in skills if s.harms)], targets, dice)
        if isinstance(means, Weapon):
            return actions.attack(table, actor.id, target.id, dice)
        return actions.use_skill(table, actor.id, means, target.id, dice)


def at_peace(table: Table) -> Table:
    """So that the next fight can be forecast in the middle of this one."""
    return fight.end(table, Ending.CALLED_OFF).state if table.fighting else table


def _usable(table: Table, user: Fighter, skill: Skill) -> bool:
    """Nobody pays in HP to below half of their maximum."""
    try:
        actions.require_usable(table, user, skill)
    except Refused:
        return False
    return not skill.hp_cost or (user.hp - skill.hp_cost) * 2 >= user.max_hp


def _attack(
    table: Table, actor: Fighter, arsenal: Sequence[Weapon | Skill], targets: Sequence[Fighter], dice: Dice
) -> tuple[Weapon | Skill, Fighter]:
    """Enemies and the confused strike at random. Heroes go by what the players know, which grows as they fight."""
    foes = sorted((target for target in targets if isinstance(target, Foe)), key=lambda foe: foe.hp)
    if isinstance(actor, Foe) or not foes:
        return any_of(arsenal, dice), any_of(targets, dice)
    known = {foe.kind: knowledge.glimpse(table, foe).affinities for foe in {f.kind: f for f in foes}.values()}
    blows = [(m, foe, known[foe.kind].get(m.element) if m.element else None) for foe in foes for m in arsenal]
    if weak := [(means, foe) for means, foe, affinity in blows if affinity is Affinity.WEAK]:
        return next((blow for blow in weak if blow[1].able), weak[0])
    useful = [(means, foe) for means, foe, affinity in blows if affinity not in STOPPING] or [(actor.weapon, foes[0])]
    return any_of([blow for blow in useful if blow[1] is useful[0][1]], dice)
