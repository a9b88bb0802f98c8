"""Playing a fight through to its end, with a simple tactic for each side."""

from dataclasses import dataclass

from rules.dice import Dice
from rules.effects import Whom
from rules.forecasts import Bout, any_of, given_up
from rules.frozen import replace
from rules.notes import Result
from rules.ryuutama import abilities, actions, attacks, battlefield, fight, play, powers, turns
from rules.ryuutama.actions import Action
from rules.ryuutama.aims import Aim
from rules.ryuutama.attacks import Blow
from rules.ryuutama.combatants import helpless
from rules.ryuutama.effect_kinds import EffectKind
from rules.ryuutama.state import Combatant, Side, Table


@dataclass(frozen=True)
class Clash:
    """A table with a fight under way, if only just."""

    table: Table

    def play(self, dice: Dice) -> Bout:
        table, taken = play.settle(self.table, dice).state, 0
        fell: set[str] = set()
        while table.fighting and not given_up(self.table.battle.round, table.battle.round, taken):
            before, table, taken = table.awake, play.settle(_move(table, dice).state, dice).state, taken + 1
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
    if helpless(table, actor):
        return actions.act(table, Action.PASS, dice)
    reached, unarmed = attacks.in_reach(table, actor)
    if actor.monster and actor.monster.all_abilities and (worthwhile := _worthwhile(table, actor)):
        free = [one for one in worthwhile if actor.monster.all_abilities[one[0]].free]
        if free or not reached or any_of((True, False), dice):
            index, aim = any_of(free or worthwhile, dice)
            return abilities.take(table, index, aim.key, dice)
    if reached:
        target = min(reached, key=lambda c: c.hp) if actor.side is Side.PARTY else any_of(reached, dice)
        return actions.act(table, Action.ATTACK, dice, blow=Blow(target.id, unarmed=unarmed))
    for spot in battlefield.spots(table, actor):
        if attacks.in_reach(table, replace(actor, zone=spot.zone, ground=spot.ground))[0]:
            return actions.act(table, Action.MOVE, dice, spot=spot)
    return actions.act(table, Action.DEFEND, dice)


def _worthwhile(table: Table, actor: Combatant) -> list[tuple[int, Aim]]:
    """Where an ability would harm more of the other side than of its own, heal a badly hurt ally, or summon."""
    worth = {c.id: -1 if c.side is actor.side else 1 for c in table.battle.combatants} | {actor.id: 0}
    hurt = {
        c.id for c in table.battle.combatants if c.monster and c.side is actor.side and 2 * c.hp <= c.monster.max_hp
    }
    found = []
    for index, ability, aims in abilities.usable(table, actor):
        kinds = {effect.kind for effect in ability.used}
        for aim in aims:
            if any(effect.harms and effect.whom is not Whom.USER for effect in ability.used):
                good = sum(worth[who] for who in powers.touched(table, actor.id, ability.used, aim.who)) > 0
            else:
                good = EffectKind.SUMMON in kinds or (EffectKind.HEAL in kinds and bool(hurt & set(aim.who)))
            found += [(index, aim)] * good
    return found
