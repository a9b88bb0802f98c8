from collections.abc import Mapping
from itertools import islice
from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_GET

from campaign.characters import roster
from campaign.characters.dodecaedro.views import checking
from campaign.characters.roster import Card
from campaign.combats.dodecaedro import attacks
from campaign.combats.dodecaedro.commands import Begin, Reinforce, moment
from campaign.core.pages import page
from campaign.core.visibility import Viewer, gm_of, viewer_of
from rules.dodecaedro import fight as rules
from rules.dodecaedro.state import Adventurer, Fight, Group, Table
from rules.fights import GM_ENDINGS


def _group(battle: Fight, group: Group) -> dict[str, Any]:
    members = iter(
        {
            "id": who,
            "number": number,
            "out": who in battle.out,
            "counts": [group.counters[who].get(name, 0) for name in battle.counters] if group.counters.get(who) else [],
        }
        for number, who in enumerate(group.members, 1)
    )
    return {
        "group": group,
        "size": len(group.members),
        "left": sum(who not in battle.out for who in group.members),
        "ranks": [(rank.name, list(islice(members, rank.size))) for rank in group.ranks],
    }


def board(viewer: Viewer, table: Table, cards: Mapping[str, Card[Adventurer]]) -> dict[str, Any] | None:
    """A player's templates get each group only as it is known."""
    if (battle := table.fight) is None:
        return None
    groups = battle.groups if viewer.is_gm else map(rules.as_known, battle.groups)
    drawn: dict[str, Any] = {
        "ending": battle.ending,
        "round": battle.round,
        "counters": battle.counters,
        "groups": [_group(battle, group) for group in groups],
        "heroes": [(cards[sheet.id], sheet.id in battle.out) for sheet in table.party],
    }
    if not table.fighting:
        return drawn
    current = rules.actor(table)
    card = cards.get(current or "")
    playable = current and (card.playable if card else viewer.is_gm)
    return drawn | {
        "at": moment(table),
        "current": {"id": current, "name": rules.name_of(table, current)} if current else None,
        "mine": card and card.mine,
        "playable": playable,
        "for_a_player": card and not card.mine,
        "attack": attacks.offer(viewer.campaign, table, current) if current and playable else None,
        "contested": rules.contested(table),
        "may_mark": viewer.is_gm or any(cards[sheet.id].playable for sheet in table.party),
        "order": [
            {"id": who, "name": rules.name_of(table, who), "foe": who not in cards}
            | {"acted": who in battle.acted or rules.is_out(table, who)}
            for who in battle.order
        ],
        "endings": GM_ENDINGS,
        "reinforce": Reinforce(campaign=viewer.campaign) if viewer.is_gm else None,
    }


@require_GET
def fight(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    viewer = viewer_of(request, campaign_id)
    table: Table = viewer.state
    cards = roster.cards(viewer, table.characters)
    context = {"board": board(viewer, table, cards), "fighting": table.fighting}
    return page(request, viewer, "combats/fight.html", context | checking(viewer, table, cards.values()))


@require_GET
def begin(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    viewer = gm_of(request, campaign_id)
    table: Table = viewer.state
    form = Begin(campaign=viewer.campaign, initial={"counters": table.fight.counters if table.fight else _("Wounds")})
    return page(request, viewer, "combats/begin.html", {"form": form, "fighting": table.fighting})
