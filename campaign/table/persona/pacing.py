"""Persona by post: what declared turns do, and whom the table waits for."""

from collections.abc import Iterator
from dataclasses import replace

from django.utils.translation import gettext_lazy as _

from campaign.characters.persona import offers
from campaign.characters.targets import Target
from campaign.combats.persona.board import waiting_for
from campaign.core.visibility import Viewer
from campaign.pace.moves import PASS, Move, take_turn
from campaign.pace.orders import FIGHT, TURN, Act, Pacing, Plans, Scope
from campaign.pace.waits import Due
from rules.persona import actions, turns
from rules.persona.fighters import Foe, Hero
from rules.persona.state import Table
from rules.persona.tables import Ailment, Stance
from rules.words import say

NO_ALL_OUT = "no_all_out"
TICKS = ((NO_ALL_OUT, _("Do not call an all-out attack for me if the chance comes")),)


def scope(table: Table) -> Scope | None:
    return Scope(FIGHT, table.battle.id, f"{table.battle.id}:{table.battle.round}") if table.fighting else None


def actors(table: Table) -> list[Target]:
    return [Target(fighter.id, fighter.name) for fighter in (*table.heroes, *table.foes) if fighter.hp]


def as_if(table: Table, who: str) -> Table:
    return table.with_fighter(replace(table.fighter(who), stance=Stance.UP)).with_fight(queue=(who,), begun=True)


def moves(viewer: Viewer, table: Table, who: str) -> list[Move]:
    table = as_if(table, who)
    user, mine = table.fighter(who), {"character": who}
    listed = (
        offers.weapon_offer(viewer, table, user),
        *offers.skill_offers(viewer, table, user),
        *offers.item_offers(viewer, table, user),
    )
    found = [
        Move(
            f"{o.command}:{o.what}",
            o.title,
            o.command,
            mine | {"what": o.what},
            o.targets,
            o.facts,
            o.icon,
            blocked=o.blocked,
        )
        for o in listed
    ]
    fallen = [offers.target(viewer, table, ally) for ally in actions.fallen_allies(table, user)]
    if fallen and Ailment.RAGE not in user.ailments:
        found.append(Move("help", say("order.help_up"), "fight.help", mine, fallen, icon="hand-helping"))
    if not actions.must_attack(table, user):
        asks = _("What you do, for the GM to resolve")
        found.append(Move(PASS, say("action.pass"), "fight.pass", mine, icon="pass"))
        found.append(Move("other", say("action.other"), "fight.pass", mine, icon="other", asks=asks))
    return found if isinstance(user, Foe) else [replace(move, ticks=TICKS) for move in found]


def acts(table: Table, given: Plans) -> Iterator[Act]:
    """An order also speaks for the all-out attack, all through its round, so that the chance needs no second visit."""
    current, declarers = turns.actor(table), [hero.id for hero in turns.declarers(table)]
    keen = [who for who in declarers if who in given and NO_ALL_OUT not in given[who].data.get("ticks", ())]
    if current is None and keen:
        yield Act(keen[0], "all_out", [("fight.all_out", {"character": keen[0]})])
    elif current is None and declarers and all(who in given for who in declarers):
        yield Act(declarers[0], "waiver", [("fight.waive", {})])
    elif current and (plan := given.get(current.id)) and not plan.spent:
        all_out = Act(current.id, TURN, [("fight.all_out", {"character": current.id})])
        yield all_out if current.id in keen else take_turn(moves, table, current.id, plan)


def dues(table: Table, given: Plans) -> list[Due]:
    if not table.fighting:
        return []
    at, choosing = offers.moment(table), turns.actor(table) is None
    what = say("wait.all_out") if choosing else say("wait.turn", number=table.battle.round)
    return [
        Due(at, what, one.id, str(one.name)) if isinstance(one, Hero) else Due(at, say("wait.enemies"))
        for one in waiting_for(table)
        if not (choosing and one.id in given)
    ]


PACING = Pacing(scope, acts, dues, actors, moves, as_if=as_if)
