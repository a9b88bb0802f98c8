"""Playing a fight through to its end, with a simple tactic for each side."""

from dataclasses import dataclass

from rules.dice import Dice
from rules.forecasts import Bout, any_of, given_up
from rules.frozen import replace
from rules.notes import Result
from rules.ryuutama import actions, attacks, battlefield, fight, magic, play, turns
from rules.ryuutama.actions import Action
from rules.ryuutama.aims import Aim
from rules.ryuutama.attacks import Blow
from rules.ryuutama.state import Combatant, Side, Table


@dataclass(frozen=True)
class Clash:
    """A table with a fight under way, if only just."""

    table: Table

    def play(self, dice: Dice) -> Bout:
        table, taken = play.settle(self.table).state, 0
        fell: set[str] = set()
        while table.fighting and not given_up(self.table.battle.round, table.battle.round, taken):
            before, table, taken = table.awake, play.settle(_move(table, dice).state).state, taken + 1
            fell.update(traveller.id for traveller in before if not table.traveller(traveller.id).standing)
        assert table.fight is not None
        died = tuple(traveller.id for traveller in self.table.party if table.traveller(traveller.id).dead)
        work = taken * (len(table.fight.combatants) + 4) // 8
        return Bout(table.fight.ending, table.fight.round, tuple(sorted(fell)), died, work)


def _move(table: Table, dice: Dice) -> Result[Table]:
    if turns.unrolled(table):
        return fight.roll_all_initiatives(table, dice)
    if table.battle.declared:
        return actions.rule_on(table, "")
    actor = actions.actor(table)
    reached, unarmed = attacks.in_reach(table, actor)
    if (aims := _harmful_aims(table, actor)) and (not reached or any_of((True, False), dice)):
        at = any_of(aims, dice).key
        return actions.as_action(table, actor.id, lambda now: magic.use_ability(now, actor.id, at, dice))
    if reached:
        target = min(reached, key=lambda c: c.hp) if actor.side is Side.PARTY else any_of(reached, dice)
        return actions.act(table, Action.ATTACK, dice, blow=Blow(target.id, unarmed=unarmed))
    for spot in battlefield.spots(table, actor):
        if attacks.in_reach(table, replace(actor, zone=spot.zone, ground=spot.ground))[0]:
            return actions.act(table, Action.MOVE, dice, spot=spot)
    return actions.act(table, Action.DEFEND, dice)


def _harmful_aims(table: Table, actor: Combatant) -> list[Aim]:
    """Where a monster's ability would harm more of the other side than of its own."""
    if actor.monster is None or not any(effect.harms for effect in actor.monster.effects):
        return []
    worth = {c.id: -1 if c.side is actor.side else 1 for c in table.battle.combatants} | {actor.id: 0}
    return [aim for aim in magic.ability_aims(table, actor) if sum(worth[who] for who in aim.who) > 0]
