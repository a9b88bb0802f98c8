from collections.abc import Iterable
from typing import Any
from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_GET

from campaign.characters import roster, texts
from campaign.characters.dodecaedro.commands import (
    LINES,
    MODIFIER_ROWS,
    PROSE,
    SKILLS,
    Create,
    document_of,
)
from campaign.characters.roster import Card
from campaign.characters.skills import Skills
from campaign.characters.views import sheet_page
from campaign.core.pages import Page, live_page, page
from campaign.core.visibility import Viewer, player_of, viewer_of
from campaign.core.wording import label
from rules.dodecaedro import fight
from rules.dodecaedro.sheet import Part
from rules.dodecaedro.state import Adventurer, Group, Table


def checking(viewer: Viewer, table: Table, cards: Iterable[Card[Adventurer]]) -> dict[str, Any]:
    """What the form of a check offers. In a fight, whoever's turn it is comes first."""
    groups = table.battle.groups if table.fighting else ()
    groups = groups if viewer.is_gm else tuple(map(fight.as_known, groups))
    rollers: list[Adventurer | Group] = [card.sheet for card in cards if card.playable and not card.sheet.away]
    rollers += groups if viewer.is_gm else ()
    return {
        "rollers": sorted(rollers, key=lambda one: one.id != fight.actor(table)),
        "opponents": [*groups, *table.party],
        "ladder": table.house.difficulties,
        "modifier_rows": range(MODIFIER_ROWS),
        "party": table.party,
        "skill_names": table.skill_names,
    }


@require_GET
def create(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    viewer = player_of(request, campaign_id)
    context = {"form": Create(campaign=viewer.campaign), "cards": roster.cards(viewer, viewer.state.party).values()}
    return page(request, viewer, "characters/dodecaedro/create.html", context)


def _describe(viewer: Viewer, table: Table, who: str) -> dict[str, Any]:
    sheet = table.character(who)
    card = roster.cards(viewer, [sheet])[who]

    def parts(*wanted: Part) -> list[tuple[str, Part, str, str]]:
        return [(part.value, part, *texts.for_editing(viewer, document_of(sheet, part))) for part in wanted]

    return checking(viewer, table, [card]) | {
        "card": card,
        "sheet": sheet,
        "skills_text": Skills().prepare_value(sheet.skills),
        "skills_were": document_of(sheet, SKILLS).fingerprint(with_secrets=viewer.is_gm),
        "lines": parts(*LINES),
        "prose": parts(*PROSE),
    }


@live_page
def sheet(request: HttpRequest, viewer: Viewer, character_id: UUID) -> Page:
    return sheet_page(viewer, character_id, _describe)


@require_GET
def history(request: HttpRequest, campaign_id: UUID, character_id: UUID, part: str) -> HttpResponse:
    """The versions of one part of a sheet, or of its skills."""
    viewer = viewer_of(request, campaign_id)
    found = texts.sheet_or_404(viewer, character_id)
    if part not in (*Part, SKILLS):
        raise Http404
    command, title = ("sheet.skills", Skills().label) if part == SKILLS else ("sheet.write", label(Part(part)))
    return texts.versions_page(request, viewer, found, part, document_of(found, part), title, command)
