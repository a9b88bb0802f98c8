"""Whom the table waits for, and who has declared, as one viewer may see them."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any
from uuid import UUID

from django.db.models import F, QuerySet

from campaign.characters import roster
from campaign.characters.targets import Target
from campaign.core import codec
from campaign.core.prepared import prepared
from campaign.core.visibility import Viewer
from campaign.play_by_post.orders import running, waits
from campaign.play_by_post.orders.models import Order, Repeat, Wait
from campaign.play_by_post.orders.running import Pacing, Scope
from rules.words import Phrase, Text


@dataclass(frozen=True)
class Waited:
    """Everyone who is awaited for the same thing, such as one called check. With no `names`, the GM is awaited.

    It is `mine` if the viewer is one of them, and then `since` and `deadline` are the viewer's own.
    """

    key: str
    who: tuple[str, ...]
    names: tuple[str, ...]
    what: Phrase
    since: datetime
    deadline: datetime | None
    secret: bool
    mine: bool


@dataclass(frozen=True)
class Declared:
    """One actor's orders. Anyone may see that they were `given`, but only the player and the GMs get the details."""

    actor: Target
    mine: bool
    playable: bool
    enemy: bool
    on_turn: bool
    given: bool = False
    paused: bool = False
    repeat: str = ""
    summary: tuple[Text, ...] = ()
    blocked: Phrase | None = None


@prepared
def _waits(campaign: UUID) -> QuerySet[Wait, Any]:
    columns = ("key", "name", "what", "public", "since", "deadline", "player")
    return (
        Wait.objects.filter(campaign=campaign).annotate(player=F("character__player")).values_list(*columns, named=True)
    )


@prepared
def _orders(campaign: UUID, kind: str) -> QuerySet[Order]:
    return Order.objects.filter(campaign=campaign, kind=kind)


def waited(viewer: Viewer) -> list[Waited]:
    moments: dict[str, list[Wait]] = {}
    for wait in _waits(viewer.campaign.pk):
        if wait.public or viewer.is_gm or _is_own(viewer, wait):
            moments.setdefault(wait.key.rpartition("/")[0], []).append(wait)
    return [_together(viewer, moment, rows) for moment, rows in moments.items()]


def _is_own(viewer: Viewer, wait: Any) -> bool:
    return viewer.plays and wait.player == viewer.member.pk


def _together(viewer: Viewer, moment: str, rows: list[Wait]) -> Waited:
    own = [wait for wait in rows if _is_own(viewer, wait)]
    return Waited(
        moment,
        tuple(wait.key.rpartition("/")[2] for wait in rows),
        tuple(wait.name for wait in rows if wait.name),
        waits.what(rows[0]),
        (own or rows)[0].since,
        min((wait.deadline for wait in own or rows if wait.deadline), default=None),
        secret=not rows[0].public,
        mine=bool(own),
    )


def _urgency(wait: Waited) -> tuple[bool, bool, datetime]:
    return not wait.mine, not wait.deadline, wait.deadline or wait.since


def _declared(actor: Target, card: Any, order: Order | None, scope: Scope, *, on_turn: bool) -> Declared:
    about = (actor, bool(card and card.mine), not card or card.playable, not card, on_turn)
    if order is None or not running.in_force(order, scope):
        return Declared(*about)
    if card and not card.playable:
        return Declared(*about, given=order.repeat != Repeat.IF_LATE, paused=order.paused)
    summary = codec.parse(tuple[Text, ...], order.summary)
    return Declared(*about, True, order.paused, order.repeat, summary, running.why_blocked(order))


def panel(viewer: Viewer, state: Any, pacing: Pacing) -> dict[str, Any]:
    scope, pending, declared = pacing.scope(state), waited(viewer), []
    if scope:
        cards = roster.cards(viewer, viewer.campaign.game.characters(state))
        given = {order.who: order for order in _orders(viewer.campaign.pk, scope.kind)}
        actors = (actor for actor in pacing.actors(state) if actor.key in cards or viewer.is_gm)
        acting = {who for wait in pending if wait.what.code == "wait.turn" for who in wait.who}
        declared = [_declared(a, cards.get(a.key), given.get(a.key), scope, on_turn=a.key in acting) for a in actors]
    return {
        "scope": scope,
        "waited": pending,
        "most_pressing": min(pending, key=_urgency, default=None),
        "own_orders": [one for one in declared if one.mine and not viewer.is_gm],
        "other_orders": [one for one in declared if viewer.is_gm or (one.given and not one.mine)],
        "declared": sum(one.given for one in declared),
        "paused": any(one.paused and one.playable and one.repeat != Repeat.IF_LATE for one in declared),
    }
