"""The Dodecaedro by post: what declared turns do, and whom the table waits for."""

from collections.abc import Iterator

from campaign.characters.targets import Target
from campaign.combats.dodecaedro.attacks import GUARDS, STRIKES, likeliest
from campaign.combats.dodecaedro.commands import moment
from campaign.core.visibility import Viewer
from campaign.play_by_post.orders.moves import PASS, Move, take_turn
from campaign.play_by_post.orders.running import Act, Pacing, Plans, fight_scope
from campaign.play_by_post.orders.waits import Due
from rules.dodecaedro import fight
from rules.dodecaedro.state import Adventurer, Group, Table
from rules.words import say


def actors(table: Table) -> list[Target]:
    return [Target(who, fight.name_of(table, who)) for who in table.battle.order if not fight.is_out(table, who)]


def _aims(table: Table, other: Adventurer | Group) -> Iterator[Target]:
    """An opponent as targets: each of its skills, and then each member, who resists with the likeliest."""
    skills = likeliest(other.skills, GUARDS) or [""]
    pairs = [*((other.id, skill) for skill in skills), *((who, skills[0]) for who in fight.standing(table, other))]
    for who, skill in pairs:
        named = say("check.rolled", who=fight.name_of(table, who), check=skill or say("check.untrained"))
        yield Target(f"{who}:{skill}", named)


def moves(viewer: Viewer, table: Table, who: str) -> list[Move]:
    """What a character can declare: to pass, or a check against an opponent or a difficulty that ends the turn."""
    aims = [aim for other in fight.opponents(table, who) for aim in _aims(table, other)]
    aims += [
        Target(str(number), say("check.rolled", who=name, check=number)) for number, name in table.house.difficulties
    ]
    checks = [
        Move(f"check:{skill}", skill, "check", {"roller": f"{who}:{skill}"}, aims, aim="against", then="fight.end_turn")
        for skill in likeliest(table.owner(who).skills, STRIKES)
    ]
    return [*checks, Move(PASS, say("action.pass"), "fight.end_turn", icon="pass")]


def acts(table: Table, given: Plans) -> Iterator[Act]:
    """Nothing runs once every enemy is out, or standing orders would repeat for ever."""
    who = fight.actor(table)
    if who and fight.contested(table) and (plan := given.get(who)) and not plan.spent:
        yield take_turn(moves, table, who, plan)


def dues(table: Table, given: Plans) -> list[Due]:
    if not table.fighting:
        return []
    who = fight.actor(table)
    if who is None or not fight.contested(table):
        return [Due(table.battle.id, say("wait.ending"))]
    if table.group(who):
        return [Due(moment(table), say("wait.enemies"))]
    return [Due(moment(table), say("wait.turn", number=table.battle.round), who, table.character(who).name)]


PACING = Pacing(fight_scope, acts, dues, actors, moves)
