"""A game of one's own by post: what declared turns do, and whom the table waits for."""

from collections.abc import Iterator

from campaign.characters.homebrew import rolls
from campaign.characters.targets import Target
from campaign.combats.homebrew.commands import moment
from campaign.core.visibility import Viewer
from campaign.play_by_post.orders.moves import PASS, Move, Question, take_turn
from campaign.play_by_post.orders.running import Act, Pacing, Plans, fight_scope
from campaign.play_by_post.orders.waits import Due
from rules.frozen import replace
from rules.homebrew import attacks, attempts, turns
from rules.homebrew.definition import Check
from rules.homebrew.state import Table
from rules.words import Text, say


def actors(table: Table) -> list[Target]:
    return [Target(who, table.name_of(who)) for who in table.battle.order if who not in table.battle.out]


def _ways(table: Table, who: str, check: Check, command: str, targets: list[Target]) -> Iterator[Move]:
    """One move for each stat or item that the check can be made with."""
    offer = rolls.offer(table, who, check)
    taps: list[tuple[str, Text]] = [
        (tap, say("check.rolled", who=check.label, check=name)) for tap, name, _ in offer["taps"]
    ]
    questions = [Question(**one) for one in offer["questions"]]
    for tap, title in taps or [(check.key, check.label)]:
        icon = "attack" if check.attack else "dices"
        args = {"character": who, "tap": tap}
        yield Move(f"check:{tap}", title, command, args, targets, icon=icon, questions=questions)


def moves(viewer: Viewer, table: Table, who: str) -> list[Move]:
    found: list[Move] = []
    for check, targets in attacks.available(table, who):
        found += _ways(table, who, check, "fight.attack", [Target(one, table.name_of(one)) for one in targets])
    for check in table.definition.checks_for(table.sheet_of(who)):
        if not attempts.needs_target(check):
            found += _ways(table, who, check, "fight.act", [])
    return [*found, Move(PASS, say("action.pass"), "fight.end_turn", {"character": who}, icon="pass")]


def as_if(table: Table, who: str) -> Table:
    return replace(table, fight=replace(table.battle, order=(who, *table.battle.order), acted=()))


def acts(table: Table, given: Plans) -> Iterator[Act]:
    """Nothing runs once a side is out, or standing orders would repeat for ever."""
    for who in turns.due(table) if table.fighting and turns.contested(table) else ():
        if (plan := given.get(who)) and not plan.spent:
            yield take_turn(moves, table, who, plan)


def dues(table: Table, given: Plans) -> list[Due]:
    if not table.fighting:
        return []
    if not turns.contested(table):
        return [Due(table.battle.id, say("wait.ending"))]
    at, due, what = moment(table), turns.due(table), say("wait.turn", number=table.battle.round)
    enemies = [Due(f"{at}:{who}", say("wait.enemies")) for who in due if table.foe(who)]
    return [*(Due(at, what, one.id, one.name) for one in table.party if one.id in due), *enemies[-1:]]


PACING = Pacing(fight_scope, acts, dues, actors, moves, as_if=as_if)
