from collections.abc import Iterable
from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_GET

from campaign.characters import roster
from campaign.characters.dodecaedro.commands import MODIFIER_ROWS, PROSE, Create, Skills
from campaign.characters.roster import Card
from campaign.characters.views import sheet_page
from campaign.core.commands import digest
from campaign.core.pages import page
from campaign.core.visibility import Viewer, player_of, viewer_of
from rules.dodecaedro import fight
from rules.dodecaedro.sheet import Part
from rules.dodecaedro.state import DIFFICULTIES, Adventurer, Group, Table

RECENT_EVENTS = 60


def _last_check(viewer: Viewer) -> dict[str, Any]:
    """A player's next check in a fight is most often the same one. A GM's goes by whose turn it is."""
    recent = viewer.campaign.events.values_list("actor", "command", "args")[:RECENT_EVENTS]
    own = (args for actor, command, args in recent if (actor, command) == (viewer.member.pk, "check"))
    return next(own, {}) if viewer.plays and not viewer.is_gm else {}


def checking(viewer: Viewer, table: Table, cards: Iterable[Card[Adventurer]]) -> dict[str, Any]:
    """What the form of a check offers. In a fight, whoever's turn it is comes first."""
    groups = table.battle.groups if table.fighting else ()
    groups = groups if viewer.is_gm else tuple(map(fight.as_known, groups))
    rollers: list[Adventurer | Group] = [card.sheet for card in cards if card.playable and not card.sheet.away]
    rollers += groups if viewer.is_gm else ()
    return {
        "last_check": _last_check(viewer) if table.fighting else {},
        "rollers": sorted(rollers, key=lambda one: one.id != fight.actor(table)),
        "opponents": [*groups, *table.party],
        "ladder": list(zip(DIFFICULTIES, table.house.ladder, strict=True)),
        "modifier_rows": range(MODIFIER_ROWS),
        "party": table.party,
        "skill_names": sorted({name for sheet in table.party for name in sheet.skills}),
    }


@require_GET
def create(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    viewer = player_of(request, campaign_id)
    return page(request, viewer, "characters/dodecaedro/create.html", {"form": Create(campaign=viewer.campaign)})


def _describe(viewer: Viewer, table: Table, who: str) -> dict[str, Any]:
    sheet = table.character(who)
    card = roster.cards(viewer, [sheet])[who]

    def parts(*wanted: Part) -> list[tuple[Part, str, str]]:
        return [(part, getattr(sheet, part), digest(getattr(sheet, part))) for part in wanted]

    return checking(viewer, table, [card]) | {
        "card": card,
        "sheet": sheet,
        "skills_text": Skills().prepare_value(sheet.skills),
        "skills_were": digest(sheet.skills),
        "lines": parts(Part.NAME, Part.ABOUT),
        "prose": parts(*PROSE),
    }


@require_GET
def sheet(request: HttpRequest, campaign_id: UUID, character_id: UUID) -> HttpResponse:
    return sheet_page(request, viewer_of(request, campaign_id), character_id, _describe)
