"""The one check: a d12 and a skill, against a difficulty or against another's roll (D1–D7)."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from rules.dice import Dice, Die, Modifier, Outcome, Roll, modifiers
from rules.dodecaedro import fight
from rules.dodecaedro.state import Adventurer, Table, Unit, Weapon
from rules.frozen import replace
from rules.notes import Audience, Note, Result, note
from rules.odds import Odds, chance, chances, foresee, odds_of
from rules.words import NameIndex, Refused, Text, say, term

SIDES = 12
FAILS_UP_TO = 4
MASTERY = 10


@dataclass(frozen=True)
class Attempt:
    """Someone about to roll a skill. `who` is empty if they have no sheet, and only GMs see `secret` figures."""

    name: Text
    skill: Text
    value: int
    modifiers: tuple[Modifier, ...] = ()
    secret: bool = False
    who: str = ""
    weapon: Weapon | None = None

    @property
    def title(self) -> Text:
        return say("opposed.using", who=self.weapon.name, skill=self.skill) if self.weapon else self.skill


def _spelling(typed: str, names: Iterable[str]) -> str:
    return NameIndex((name, name) for name in names).find(typed) or ""


def _own_name(owner: Adventurer | Unit, skill: str) -> str:
    return skill if skill in owner.skills else _spelling(skill, owner.skills)


def skill_value(owner: Adventurer | Unit, skill: str) -> int:
    return owner.skills.get(_own_name(owner, skill), 0)


def attempt(table: Table, who: str, skill: str, bonuses: Sequence[Modifier] = ()) -> Attempt:
    """The attempt of a character, a unit or one of its members. A skill that is not on the sheet is worth 0."""
    owner, group = table.owner(who), table.group(who)
    if isinstance(owner, Adventurer) and owner.away:
        raise Refused("refused.aside", who=owner.name)
    own = _own_name(owner, skill)
    lacking = say("check.lacking", skill=_spelling(skill, table.skill_names) or skill) if skill and not own else None
    return Attempt(
        name=fight.name_of(table, who),
        skill=own or lacking or say("check.untrained"),
        value=owner.skills.get(own, 0),
        modifiers=tuple(bonuses),
        secret=bool(group and group.secret),
        who=owner.id if group and len(group.members) == 1 else who,
    )


def stranger(value: int) -> Attempt:
    """An opponent who has no sheet."""
    return Attempt(say("check.stranger"), say("check.their_skill"), value)


def _judge(one: Attempt, thrown: tuple[Die, ...], difficulty: int | None = None) -> Roll:
    """Judge a thrown die. Its face alone may decide (D2, D3); if not, and with no difficulty, there is no outcome."""
    roll, face = Roll(thrown, (*modifiers((one.value, one.skill)), *one.modifiers)), thrown[0].face
    if face == 1:
        return replace(roll, outcome=Outcome.FUMBLE)
    if face <= FAILS_UP_TO - (one.value >= MASTERY):
        return replace(roll, outcome=Outcome.FAILURE, verdict=say("check.at_once"))
    if face == SIDES:
        return replace(roll, target=difficulty, outcome=Outcome.EXCEPTIONAL)
    if difficulty is None:
        return roll
    return replace(roll, target=difficulty, outcome=Outcome.SUCCESS if roll.total >= difficulty else Outcome.FAILURE)


def _throw(one: Attempt, dice: Dice, difficulty: int | None = None) -> Roll:
    return _judge(one, dice.roll([SIDES], say("check.rolled", who=one.name, check=one.title)), difficulty)


def odds(one: Attempt, difficulty: int | None) -> Odds:
    found = odds_of(chances([SIDES], lambda thrown: _judge(one, thrown, difficulty).outcome))
    return replace(found, names=(term(Outcome.EXCEPTIONAL), term(Outcome.FUMBLE)), secret=one.secret)


def _rolled(one: Attempt, roll: Roll) -> Note:
    rolled = note("check.rolled", roll, who=one.name, check=one.title)
    return rolled.only_for(Audience.GMS) if one.secret else rolled


def check(table: Table, one: Attempt, difficulty: int | None, dice: Dice) -> tuple[Result[Table], Roll]:
    foresee(dice, lambda: odds(one, difficulty))
    roll = _throw(one, dice, difficulty)
    return Result.of(table, _rolled(one, roll)), roll


def _wins(ours: Roll, theirs: Roll) -> bool:
    """Whether the actor wins an opposed check (D6).

    An automatic failure loses, the actor's first. Then a 12 beats any other face. Then totals decide, and the actor
    wins a tie.
    """
    failed = [roll.outcome in (Outcome.FAILURE, Outcome.FUMBLE) for roll in (ours, theirs)]
    twelves = [roll.outcome is Outcome.EXCEPTIONAL for roll in (ours, theirs)]
    return not failed[0] and (failed[1] or (twelves[0], ours.total) >= (twelves[1], theirs.total))


def _opposed_odds(actor: Attempt, opponent: Attempt) -> Odds:
    wins = chance([SIDES, SIDES], lambda thrown: _wins(_judge(actor, thrown[:1]), _judge(opponent, thrown[1:])))
    found = replace(odds(actor, None), success=wins)
    return found.with_secret_target() if opponent.secret and not actor.secret else found


def _with_skill(one: Attempt) -> Text:
    """The roller's name for the verdict. It includes the skill if the roll is secret, since players never see that."""
    return say("opposed.using", who=one.name, skill=one.skill) if one.secret else one.name


def opposed(table: Table, actor: Attempt, opponent: Attempt, dice: Dice) -> tuple[Result[Table], bool]:
    if opponent.who and opponent.who == actor.who:
        raise Refused("refused.oneself", who=actor.name)
    foresee(dice, lambda: _opposed_odds(actor, opponent))
    ours, theirs = _throw(actor, dice), _throw(opponent, dice)
    wins = _wins(ours, theirs)
    who, whom = _with_skill(actor), _with_skill(opponent)
    verdict = note("opposed.reached" if wins else "opposed.held", who=who, opponent=whom)
    return Result.of(table, _rolled(actor, ours), _rolled(opponent, theirs), verdict), wins


def group_check(table: Table, attempts: Sequence[Attempt], difficulty: int, dice: Dice) -> Result[Table]:
    """One check for several characters, with the count of successes (D7)."""
    checks = [check(table, one, difficulty, dice) for one in attempts]
    successes = sum(roll.succeeded for _, roll in checks)
    counted = note("check.counted", difficulty=difficulty, count=successes, of=len(checks))
    return Result.of(table, *(said for result, _ in checks for said in result.notes), counted)
