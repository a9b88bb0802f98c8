from collections.abc import Iterable, Iterator
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_GET

from campaign.characters import roster
from campaign.combats.persona import spoils
from campaign.combats.persona.board import board
from campaign.combats.persona.posts import post_page
from campaign.core.pages import Page, live_page
from campaign.core.visibility import Viewer, viewer_of
from rules.persona import knowledge
from rules.persona.state import Table
from rules.persona.tables import Ailment, Stance
from rules.words import Text, say


@live_page
def fight(request: HttpRequest, viewer: Viewer) -> Page:
    table: Table = viewer.state
    cards = roster.cards(viewer, table.characters)
    context = {"board": board(viewer, table, cards), "fighting": table.fighting}
    context["spoils"] = spoils.shown(viewer, table, cards)
    return "combats/persona/fight.html", context


@require_GET
def post(request: HttpRequest, campaign_id: UUID, begun_id: UUID | None = None) -> HttpResponse:
    viewer = viewer_of(request, campaign_id)
    table: Table = viewer.state
    return post_page(request, viewer, begun_id, list(_status(table)) if table.fighting else ())


def _status(table: Table) -> Iterator[Text]:
    """How everyone stands, as the players see it."""

    def with_state(line: Text, stance: Stance, ailments: Iterable[Ailment]) -> Text:
        state = (*([] if stance is Stance.UP else [stance]), *ailments)
        return say("foe.in_state", line=line, state=state) if state else line

    for h in table.heroes:
        pools = say("pool.both", who=h.name, hp=h.hp, max_hp=h.max_hp, sp=h.sp, max_sp=h.max_sp)
        yield with_state(pools, h.stance, h.ailments)
    for seen in (knowledge.glimpse(table, foe) for foe in table.foes):
        yield with_state(say("foe.stands", who=seen.name, wounds=seen.wounds), seen.stance, seen.ailments)
