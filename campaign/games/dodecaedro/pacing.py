"""The Dodecaedro by post: what declared turns do, and whom the table waits for."""

from collections.abc import Iterator
from functools import partial

from campaign.characters.dodecaedro.choices import GUARDS, STRIKES, armed, likeliest
from campaign.characters.targets import Target
from campaign.combats.dodecaedro.commands import moment
from campaign.core.visibility import Viewer
from campaign.play_by_post.orders.moves import PASS, Move, take_turn
from campaign.play_by_post.orders.running import Act, Pacing, Plans, fight_scope
from campaign.play_by_post.orders.waits import Due
from rules.dodecaedro import fight
from rules.dodecaedro.state import Adventurer, Table, Unit
from rules.words import Text, fold, say

MOST_SKILLS_LISTED = 20


def actors(table: Table) -> list[Target]:
    return [Target(who, fight.name_of(table, who)) for who in table.battle.order if not fight.is_out(table, who)]


def _aims(table: Table, other: Adventurer | Unit, *, guards_only: bool) -> Iterator[Target]:
    """A target for each of an opponent's skills, and then one for each member, with its likeliest defence."""
    skills = likeliest(other.skills, GUARDS) or [""]
    if guards_only:
        skills = [skill for skill in skills if fold(skill).startswith(GUARDS)] or skills[:1]
    pairs = [
        *((other.id, skill) for skill in skills),
        *((who, skills[0]) for who in fight.single_targets(table, other)),
    ]
    for who, skill in pairs:
        named = say("check.rolled", who=fight.name_of(table, who), check=skill or say("check.untrained"))
        yield Target(f"{who}:{skill}", named)


def _checks(table: Table, who: str, one: Adventurer | Unit, aims: list[Target]) -> Iterator[Move]:
    """A move for each weapon and each skill. A rank that shares the turn of `who` is named in its moves."""
    rolled = [
        *((f"weapon:{weapon.name}", weapon.key, weapon.name, weapon.facts, "sword") for weapon in armed(table, one)),
        *((f"check:{skill}", f"{one.id}:{skill}", skill, (), "dices") for skill in likeliest(one.skills, STRIKES)),
    ]
    for key, roller, name, facts, icon in rolled:
        own = one.id == who
        title: Text = name if own else say("check.rolled", who=one.name, check=name)
        args = {"roller": roller}
        yield Move(
            key if own else f"{one.id}/{key}", title, "check", args, aims, facts, icon, "against", then="fight.end_turn"
        )


def moves(viewer: Viewer, table: Table, who: str, *, every_skill: bool = False) -> list[Move]:
    """What someone can declare: to pass, or a check against an opponent or a difficulty that ends the turn.

    If the opponents have many skills between them, each is offered only with those named like a parry or a dodge.
    """
    others = fight.opponents(table, who)
    guards_only = not every_skill and sum(len(other.skills) for other in others) > MOST_SKILLS_LISTED
    aims = [aim for other in others for aim in _aims(table, other, guards_only=guards_only)]
    aims += [
        Target(str(number), say("check.rolled", who=name, check=number)) for number, name in table.house.difficulties
    ]
    checks = [move for one in fight.attackers(table, who) for move in _checks(table, who, one, aims)]
    return [*checks, Move(PASS, say("action.pass"), "fight.end_turn", icon="pass")]


def acts(table: Table, given: Plans) -> Iterator[Act]:
    """Nothing runs once every enemy is out, or standing orders would repeat for ever."""
    who = fight.actor(table)
    if who and fight.contested(table) and (plan := given.get(who)) and not plan.spent:
        yield take_turn(partial(moves, every_skill=True), table, who, plan)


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
