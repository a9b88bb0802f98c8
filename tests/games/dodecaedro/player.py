"""Random legal actions in the Dodecaedro."""

import random

from rules.dodecaedro import fight
from rules.fights import GM_ENDINGS

# A template would take some of these names for a dict's own methods.
SKILLS = ("Attack", "Parry", "Climb", "items", "Percepción")
COUNTERS = ("Wounds", "Fatigue", "values")


class RandomPlayer:
    """Each method lists commands that the rules allow now, as a name and its arguments."""

    def __init__(self, cast, seed):
        self.random = random.Random(seed)
        self.pick = self.random.choice

    def next_command(self, table):
        kinds = [self.turn] * 4 + [self.board] * 3 if table.fighting else [self.encounter]
        options = []
        while not options:
            options = list(self.pick([*kinds, self.sheet, self.checks])(table))
        return self.pick(options)

    def some(self, options, least=0, most=3):
        return self.random.sample(options, self.random.randint(least, min(most, len(options))))

    def skills(self):
        return ", ".join(f"{name} {self.random.randint(0, 12)}" for name in self.some(SKILLS))

    def group(self):
        count = self.pick([1, 2, 7])
        ranks = {"ranks": self.random.randint(1, count), "rank_names": self.pick(["", "Shields"])}
        return {"name": "Rats", "count": count, "skills": self.skills(), "secret": self.pick([True, False]), **ranks}

    def roller(self, table, who):
        return f"{who}:{self.pick([*table.owner(who).skills, 'Juggle'])}"

    def sheet(self, table):
        who = self.pick(table.characters)
        yield "sheet.skills", {"character": who.id, "skills": self.skills()}
        if who.away or len(table.party) > 1:
            yield "character.aside", {"character": who.id, "away": not who.away}

    def checks(self, table):
        who, *others = self.random.sample(table.party, len(table.party))
        roll = {"roller": self.roller(table, who.id), "modifier_0": self.pick(["", -2, 2])}
        yield "check", roll | {"against": self.pick(["", "15", "other"]), "number": 6}
        for other in others[:1]:
            yield "check", roll | {"against": self.roller(table, other.id)}
        yield "check.group", {"who": [one.id for one in table.party], "skill": self.pick(SKILLS), "difficulty": 12}

    def encounter(self, table):
        yield "fight.begin", {"counters": ", ".join(self.some(COUNTERS)), **self.group()}

    def turn(self, table):
        if actor := fight.actor(table):
            yield "fight.end_turn", {}
            for other in self.some(fight.opponents(table, actor), most=1):
                target = self.pick(fight.standing(table, other) or [other.id])
                guards = [self.roller(table, other.id)]
                yield "fight.attack", {"roller": self.roller(table, actor), "target": target, "guards": guards}

    def board(self, table):
        battle = table.battle
        everyone = [*(one.id for one in table.party), *(who for group in battle.groups for who in group.members)]
        for status in ("out", "back"):
            yield "fight.mark", {"who": self.some(everyone, least=1), "status": status}
        for counter in battle.counters:
            yield "fight.mark", {"who": self.some(everyone, least=1), self.pick(["add", "add", "take"]): counter}
        yield "fight.move", {"who": self.pick(battle.order), "place": self.random.randint(1, len(battle.order))}
        yield self.pick(
            [
                ("fight.reinforce", self.group()),
                ("fight.name_counters", {"counters": ", ".join(self.some(COUNTERS))}),
                ("fight.end", {"ending": self.pick(list(GM_ENDINGS))}),
            ]
        )
