"""Random legal actions in the Dodecaedro."""

import random

from rules.dodecaedro import fight, meters
from rules.fights import GM_ENDINGS

# A template would take some of these names for a dict's own methods.
SKILLS = ("Attack", "Parry", "Climb", "items", "Percepción")
METERS = ("Wounds", "Fatigue", "values", "Maná", "Gold")
DAMAGE = ("", "3", "1d6", "2d4kh1-2", "1d4!")


class RandomPlayer:
    """Each method lists commands that the rules allow now, as a name and its arguments."""

    def __init__(self, cast, seed):
        self.random = random.Random(seed)
        self.pick = self.random.choice

    def next_command(self, table):
        kinds = [self.turn] * 4 + [self.board] * 3 if table.fighting else [self.encounter]
        options = []
        while not options:
            options = list(self.pick([*kinds, self.sheet, self.checks, self.meters])(table))
        return self.pick(options)

    def some(self, options, least=0, most=3):
        return self.random.sample(options, self.random.randint(least, min(most, len(options))))

    def skills(self):
        return ", ".join(f"{name} {self.random.randint(0, 12)}" for name in self.some(SKILLS))

    def group(self, table):
        count = self.pick([1, 2, 7])
        ranks = {"ranks": self.random.randint(1, count), "rank_names": self.pick(["", "Shields"])}
        ranks |= {"rank_skills": self.pick(["", "1: Parry 9"]), "rank_turns": self.pick(["", str(ranks["ranks"])])}
        named = [meter.name for meter in self.some(table.meters.in_use)]
        skills = self.skills() or "Attack 5"
        skill = skills.split(", ")[0].rpartition(" ")[0]
        arms = {
            "maxima": ", ".join(f"{name} {self.random.randint(1, 9)}" for name in named),
            "weapons": ", ".join([f"Teeth: {skill}, {self.pick(DAMAGE[1:])}", *(f"1 {name}" for name in named[:1])]),
        }
        return {"name": "Rats", "count": count, "skills": skills, "secret": self.pick([True, False])} | ranks | arms

    def roller(self, table, who):
        return f"{who}:{self.pick([*table.owner(who).skills, 'Juggle'])}"

    def striker(self, table, one):
        """A skill, or more often a weapon that can be paid for."""
        bearers = fight.members_left(table, one) if table.group(one.id) else [one.id]

        def affordable(weapon):
            meter = table.meters.get(weapon.meter)
            return not meter or any(meters.gauge(table, who, meter).left >= weapon.cost for who in bearers)

        usable = [f"{one.id}#{weapon.name}" for weapon in one.weapons if affordable(weapon)]
        return self.pick([self.roller(table, one.id), *usable, *usable])

    def meters(self, table):
        in_use, who = table.meters.in_use, self.pick(table.characters).id
        free = [name for name in METERS if all(name != meter.name for meter in in_use)]
        kind = self.pick(["track", "pool", "figure"])
        in_fight = {tick: kind != "figure" and self.pick([True, False]) for tick in ("takes_damage", "puts_out")}
        for name in self.some(free, most=1):
            key = self.pick(["", "", *(meter.key for meter in in_use)])
            yield "meter.save", {"meter": key, "name": name, "kind": kind, "maximum": self.pick(["", 5, 20])} | in_fight
        for meter in self.some(in_use, most=1):
            yield "meter.change", {"who": who, self.pick(["add", "take"]): meter.key, "amount": self.pick(["", 4])}
            yield "sheet.maximum", {"character": who, "meter": meter.key, "maximum": self.pick(["", 3, 12])}
            yield "meter.remove", {"meter": meter.key}
        for meter in table.meters.every:
            if meter.removed and meter.name in free:
                yield "meter.restore", {"meter": meter.key}

    def sheet(self, table):
        who = self.pick(table.characters)
        yield "sheet.skills", {"character": who.id, "skills": self.skills()}
        name, paying = self.pick(["Axe", "Spark"]), self.some(table.meters.in_use, most=1)
        known = any(weapon.name == name for weapon in who.weapons)
        weapon = {"name": name, "skill": self.pick(SKILLS), "damage": self.pick(DAMAGE), "weapon": name * known}
        cost = {"cost": 1, "meter": paying[0].key} if paying else {}
        yield "sheet.save_weapon", {"character": who.id} | weapon | cost
        if known and self.pick([True, False]):
            yield "sheet.remove_weapon", {"character": who.id, "weapon": name}
        if who.away or len(table.party) > 1:
            yield "character.aside", {"character": who.id, "away": not who.away}

    def checks(self, table):
        who, *others = self.random.sample(table.party, len(table.party))
        roll = {"roller": self.striker(table, who), "modifier_0": self.pick(["", -2, 2])}
        yield "check", roll | {"against": self.pick(["", "15", "other"]), "number": 6}
        for other in others[:1]:
            yield "check", roll | {"against": self.roller(table, other.id)}
        yield "check.group", {"who": [one.id for one in table.party], "skill": self.pick(SKILLS), "difficulty": 12}

    def encounter(self, table):
        yield "fight.begin", {"counters": ", ".join(self.some(METERS, most=1)), **self.group(table)}

    def turn(self, table):
        if actor := fight.actor(table):
            yield "fight.end_turn", {}
            for other in self.some(fight.opponents(table, actor), most=1):
                target = self.pick(fight.single_targets(table, other) or [other.id])
                guards = [self.roller(table, other.id)]
                one = self.pick(fight.attackers(table, actor))
                yield "fight.attack", {"roller": self.striker(table, one), "target": target, "guards": guards}

    def board(self, table):
        battle = table.battle
        everyone = [*(one.id for one in table.party), *(who for group in battle.groups for who in group.members)]
        for status in ("out", "back"):
            yield "fight.mark", {"who": self.some(everyone, least=1), "status": status}
        for meter in self.some(table.meters.in_use, most=2):
            yield "fight.mark", {"who": self.some(everyone, least=1), self.pick(["add", "add", "take"]): meter.key}
        yield "fight.move", {"who": self.pick(battle.order), "place": self.random.randint(1, len(battle.order))}
        yield self.pick(
            [
                ("fight.reinforce", self.group(table)),
                ("fight.end", {"ending": self.pick(list(GM_ENDINGS))}),
            ]
        )
