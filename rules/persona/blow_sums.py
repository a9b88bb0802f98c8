"""The table's formulas for one blow: their figures, their odds, and the notes that show their sums."""

from fractions import Fraction

from rules.dice import Dice, Modifier, Roll
from rules.expressions.tree import Number, Value
from rules.frozen import record
from rules.notes import Note, note
from rules.persona import formulas
from rules.persona.fighters import Fighter, Skill, Weapon
from rules.persona.formula_words import NAMES, whole_sum
from rules.persona.formulas import OF_TARGET, Parsed, Worked, key_of
from rules.persona.knowledge import hide_figures
from rules.persona.tables import Formula, HouseRules, Stat
from rules.words import Text, say, term

STATS = {stat.value: stat for stat in Stat}


@record
class Blow:
    house: HouseRules
    attacker: Fighter
    target: Fighter
    means: Weapon | Skill

    def formula(self, which: Formula) -> Parsed:
        return formulas.parsed(which, self.house.formulas.get(which, ""))

    def owner(self, key: str) -> Fighter:
        return self.target if key.startswith(OF_TARGET) else self.attacker

    def figure(self, key: str) -> Value:
        name = key.removeprefix(OF_TARGET)
        if name in STATS:
            return self.owner(key).stat(STATS[name])
        if name == "level":
            return self.owner(key).level
        return Fraction(self.means.multiplier) if name == "multiplier" else int(getattr(self.means, name))

    def work(self, which: Formula) -> Worked:
        return formulas.work(self.formula(which), self.figure)

    def roll(self, which: Formula, dice: Dice, roller: Fighter, check: Text) -> Worked:
        return formulas.work(self.formula(which), self.figure, dice, say("check.rolled", who=roller.name, check=check))

    def chance(self, rolled: Formula, needed: Formula) -> Fraction | None:
        return formulas.chance_to_reach(*(formulas.filled_in(self.formula(f), self.figure) for f in (rolled, needed)))

    def hidden(self, line: Note) -> Note:
        return hide_figures(line, self.attacker, self.target)

    def rolled(self, worked: Worked, roller: Fighter, check: Text) -> Note:
        """A plain sum is a roll like any other. Players see it unless it has an enemy's dice or figures."""
        if worked.formula.terms is not None and worked.rolls:
            line = note("check.rolled", self._plain_roll(worked, roller), who=roller.name, check=check)
        else:
            line = note("formula.rolled", by_hand(worked), who=roller.name, check=check, sum=whole_sum(worked))
        if worked.formula.is_usual:
            return hide_figures(line, roller)
        return hide_figures(line, roller, *map(self.owner, worked.formula.keys))

    def _plain_roll(self, worked: Worked, roller: Fighter) -> Roll:
        bonuses = []
        for sign, leaf, value in zip(worked.formula.terms or (), worked.formula.leaves, worked.parts, strict=True):
            if value and isinstance(leaf, Number):
                bonuses.append(Modifier(sign * int(value), self._reason(key_of(leaf), roller)))
        return Roll(worked.dice, tuple(bonuses))

    def _reason(self, key: str, roller: Fighter) -> Text:
        if not key:
            return say("formula.constant")
        name, owner = NAMES[key.removeprefix(OF_TARGET)], self.owner(key)
        return name if owner is roller else say("value.owned", item=name, who=owner.name)

    def explained(self, which: Formula, worked: Worked) -> list[Note]:
        """A note with the sum of a formula whose default is a plain number, if the GM has put a name in it."""
        if not worked.formula.keys:
            return []
        return [self.hidden(note("formula.sum", what=term(which), sum=whole_sum(worked)))]


def by_hand(worked: Worked) -> Roll | None:
    """The dice that someone threw themselves, which the log marks."""
    thrown = tuple([die for die in worked.dice if die.by_hand])
    return Roll(thrown) if thrown else None
