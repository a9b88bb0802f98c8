"""Persona by post: what declared turns do, and whom the table waits for."""

from collections.abc import Iterator

from django.utils.translation import gettext_lazy as _

from campaign.characters.persona import offers
from campaign.characters.targets import Target
from campaign.core.visibility import Viewer
from campaign.play_by_post.orders.moves import PASS, Move, take_turn
from campaign.play_by_post.orders.running import TURN, Act, Pacing, Plans, fight_scope
from campaign.play_by_post.orders.waits import Due
from rules.frozen import replace
from rules.persona import actions, turns
from rules.persona.fighters import Foe, Hero
from rules.persona.state import Table
from rules.words import say

NO_ALL_OUT = "no_all_out"
TICKS = ((NO_ALL_OUT, _("Do not call an all-out attack for me if the chance comes")),)


def actors(table: Table) -> list[Target]:
    return [Target(fighter.id, fighter.name) for fighter in (*table.heroes, *table.foes) if fighter.hp]


def _move(offer: offers.Offer) -> Move:
    key, args = f"{offer.command}:{offer.what}", {"character": offer.who, "what": offer.what}
    return Move(key, offer.title, offer.command, args, offer.targets, offer.facts, offer.icon, blocked=offer.blocked)


def moves(viewer: Viewer, table: Table, who: str) -> list[Move]:
    table = turns.as_if(table, who)
    user, mine = table.fighter(who), {"character": who}
    listed = (
        offers.weapon_offer(viewer, table, user),
        *offers.skill_offers(viewer, table, user),
        *offers.item_offers(viewer, table, user),
    )
    found = [_move(offer) for offer in listed]
    if fallen := offers.fallen(viewer, table, user):
        found.append(Move("help", say("order.help_up"), "fight.help", mine, fallen, icon="hand-helping"))
    if not actions.must_attack(table, user):
        asks = _("What you do, for the GM to resolve")
        found.append(Move(PASS, say("action.pass"), "fight.pass", mine, icon="pass"))
        found.append(Move("other", say("action.other"), "fight.pass", mine, icon="other", asks=asks))
    return found if isinstance(user, Foe) else [replace(move, ticks=TICKS) for move in found]


def acts(table: Table, given: Plans) -> Iterator[Act]:
    """The next declared act. An order also answers the offer of an all-out attack, to save its player a visit."""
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
        for one in turns.waiting_for(table)
        if not (choosing and one.id in given)
    ]


PACING = Pacing(fight_scope, acts, dues, actors, moves, as_if=turns.as_if)
