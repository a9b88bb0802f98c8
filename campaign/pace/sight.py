"""Whom the table waits for, and who has declared, as one viewer may see them."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any

from campaign.characters import roster
from campaign.characters.targets import Target
from campaign.core import codec
from campaign.core.games import GAMES
from campaign.core.visibility import Viewer
from campaign.pace import orders, waits
from campaign.pace.models import Order, Repeat, Wait
from campaign.pace.orders import Pacing, Scope
from rules.words import Phrase, Text


@dataclass(frozen=True)
class Waited:
    """With no `name`, it is the GM."""

    key: str
    name: str
    player: str
    what: Phrase
    since: datetime
    deadline: datetime | None
    secret: bool


@dataclass(frozen=True)
class Declared:
    """Everyone knows that a character has `given` orders. What they are is for their player and the GMs."""

    actor: Target
    mine: bool
    playable: bool
    enemy: bool
    given: bool = False
    paused: bool = False
    repeat: str = ""
    summary: tuple[Text, ...] = ()
    blocked: Phrase | None = None


def _waited(viewer: Viewer) -> list[Waited]:
    own = set(Wait.objects.on(viewer.member).values_list("pk", flat=True)) if viewer.plays else set()
    return [
        Waited(
            wait.key,
            wait.name,
            wait.character.player.user.username if wait.character and wait.character.player else "",
            waits.what(wait),
            wait.since,
            wait.deadline,
            not wait.public,
        )
        for wait in viewer.campaign.waits.select_related("character__player__user")
        if wait.public or viewer.is_gm or wait.pk in own
    ]


def _declared(actor: Target, card: Any, order: Order | None, scope: Scope) -> Declared:
    about = (actor, bool(card and card.mine), not card or card.playable, not card)
    if order is None or not orders.given_for(order, scope) or orders.spent(order):
        return Declared(*about)
    if card and not card.playable:
        return Declared(*about, given=order.repeat != Repeat.IF_LATE, paused=order.paused)
    summary = codec.parse(tuple[Text, ...], order.summary)
    return Declared(*about, True, order.paused, order.repeat, summary, orders.why_blocked(order))


def panel(viewer: Viewer, state: Any, pacing: Pacing) -> dict[str, Any]:
    scope, declared = pacing.scope(state), []
    if scope:
        cards = roster.cards(viewer, GAMES[viewer.campaign.game].characters(state))
        given = {order.who: order for order in viewer.campaign.orders.filter(kind=scope.kind)}
        actors = (actor for actor in pacing.actors(state) if actor.key in cards or viewer.is_gm)
        declared = [_declared(actor, cards.get(actor.key), given.get(actor.key), scope) for actor in actors]
    return {
        "scope": scope,
        "waited": _waited(viewer),
        "own_orders": [one for one in declared if one.mine and not viewer.is_gm],
        "other_orders": [one for one in declared if viewer.is_gm or (one.given and not one.mine)],
        "paused": any(one.paused and one.playable and one.repeat != Repeat.IF_LATE for one in declared),
    }
