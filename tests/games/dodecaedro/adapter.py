from rules.dice import Modifier
from rules.dodecaedro import checks
from rules.dodecaedro.state import Adventurer, Table


def attempts(given):
    skills = {"ana": given["skill"], "ben": given.get("opponent_skill", 0)}
    table = Table(tuple(Adventurer(name, name, skills={"it": value}) for name, value in skills.items()))
    own, theirs = ([Modifier(given.get(name, 0), "why")] for name in ("modifier", "opponent_modifier"))
    return table, checks.attempt(table, "ana", "it", own), checks.attempt(table, "ben", "it", theirs)


def check(given, dice):
    table, ana, _ben = attempts(given)
    _result, roll = checks.check(table, ana, given["difficulty"], dice)
    return {"outcome": roll.outcome, "total": roll.total}


def opposed(given, dice):
    return {"actor_wins": checks.opposed(*attempts(given), dice)[1]}


ADAPTERS = (check, opposed)
