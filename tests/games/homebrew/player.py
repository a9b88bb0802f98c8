"""Random actions in any game of one's own, which it reads from the definition."""

import random

from campaign.characters.homebrew import rolls
from rules.fights import GM_ENDINGS
from rules.homebrew import attacks, attempts, turns
from rules.homebrew.definition import FieldKind, SheetChange
from rules.homebrew.state import PARTY

SKILLS = ("Diving", "items", "Percepción")  # a template would take one of these for a dict's own method


class RandomPlayer:
    """Each method lists commands that the rules allow now, as a name and its arguments."""

    def __init__(self, cast, seed):
        self.random = random.Random(seed)
        self.pick = self.random.choice

    def next_command(self, table):
        kinds = [self.turn] * 6 + [self.board] if table.fighting else [self.encounter]
        options = []
        while not options:
            options = list(self.pick([*kinds, self.sheet, self.items, self.checks])(table))
        return self.pick(options)

    def affordable(self, table, who, check):
        costs = (effect.what for effect in check.every_effect if effect.change is SheetChange.SPEND)
        return all(table.figures(who).gauge(key).left for key in costs)

    def tap(self, table, who, check):
        asked = attempts.questions(table.definition, check, table.sheet_of(who))
        answers = {one.key: self.pick(one.options)[0] if one.options else self.random.randint(-2, 2) for one in asked}
        return {"character": who, "tap": check.key} | {rolls.field_name(check.key, k): v for k, v in answers.items()}

    def sheet(self, table):
        who = self.pick([PARTY, *(one.id for one in (*table.characters, *table.foes))])
        figures = table.figures(who)
        for field in figures.fields:
            edit = {"character": who, "figure": field.key}
            if field.is_meter:
                yield "meter.change", {"who": who, self.pick(["add", "take"]): field.key, "amount": self.pick([1, 4])}
            elif field.kind is FieldKind.SKILLS:
                yield "sheet.skill", edit | {"skill": self.pick(SKILLS), "value": self.pick(["", field.bounded(2)])}
            elif field.is_changeable or field.kind is FieldKind.CHOICE:
                listed = field.sizes or [option.key for option in field.options] or [field.bounded(n) for n in (0, 1)]
                yield "sheet.set", edit | {"value": self.pick(listed)}
        for condition in table.definition.conditions if who != PARTY else ():
            yield "sheet.condition", {"character": who, self.pick(["give", "lift"]): condition.key}

    def items(self, table):
        who, other = self.random.sample(table.characters, 2)
        name = self.pick([*(gear.label for gear in table.definition.gear), "Pebble"])
        yield "item.add", {"character": who.id, "name": name, "quantity": self.pick([1, 3])}
        for item in who.sheet.items:
            change = self.pick(["more", "drop", "drop", "give", "equip", "put_away"])
            yield "item.change", {"character": who.id, "item": item.key, "change": change, "to": other.id}

    def checks(self, table):
        who = self.pick(table.party).id
        for check in table.definition.checks_for(table.sheet_of(who)):
            if not attempts.needs_target(check) and self.affordable(table, who, check):
                secret = len(table.held_rolls) < 3 and self.pick([True, False])
                yield "check", self.tap(table, who, check) | {"private": secret}
        for held in table.held_rolls:
            yield self.pick(["roll.release", "roll.dismiss"]), {"roll": held.id}

    def enemies(self, table):
        counted = {f"count_{self.pick(table.definition.enemies).key}": self.pick([1, 2])}
        return counted | {"made_up": self.pick(["", "Rat"]), "known": self.pick([True, False])}

    def encounter(self, table):
        yield "fight.begin", self.enemies(table)

    def turn(self, table):
        for who in turns.able(table):
            if who in turns.due(table):
                yield "fight.end_turn", {"character": who}
            for check, targets in attacks.available(table, who):
                if self.affordable(table, who, check):
                    yield "fight.attack", self.tap(table, who, check) | {"target": self.pick(targets)}
        if not turns.contested(table):
            yield "fight.end", {"ending": self.pick(GM_ENDINGS)}

    def board(self, table):
        battle = table.battle
        who = self.pick(battle.order)
        yield "fight.mark", {"who": who, "out": who not in battle.marked or table.figures(who).is_out}
        yield "fight.move", {"who": who, "place": self.random.randint(1, len(battle.order))}
        for foe in table.foes[:1]:
            yield self.pick(["fight.reveal", "fight.leave"]), {"who": foe.id}
        for who in turns.able(table)[-1:]:
            yield "fight.step_forward", {"who": who}
        yield ("fight.reinforce", self.enemies(table)) if len(table.foes) < 5 else ("fight.end", {"ending": "parley"})
