from collections.abc import Iterable
from typing import Any
from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_GET

from campaign.characters import roster, texts
from campaign.characters.homebrew import display, rolls
from campaign.characters.homebrew.commands import document_of
from campaign.characters.homebrew.creation import Create
from campaign.characters.roster import Card
from campaign.characters.views import sheet_page
from campaign.core.pages import Page, live_page, page
from campaign.core.visibility import Viewer, player_of, viewer_of
from campaign.core.wording import label
from rules.homebrew import writing
from rules.homebrew.definition import Field, FieldKind
from rules.homebrew.state import Character, Table
from rules.words import Refused


def rollers(viewer: Viewer, table: Table, cards: Iterable[Card[Character]]) -> dict[str, Any]:
    """The rolls of each of these characters whom the viewer may roll for."""
    own = [card.sheet for card in cards if card.playable and not card.sheet.away and table.definition.checks]
    return {"rollers": [rolls.offered(table, one.id) for one in own]}


@require_GET
def create(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    viewer = player_of(request, campaign_id)
    context = {"form": Create(campaign=viewer.campaign), "cards": roster.cards(viewer, viewer.state.party).values()}
    return page(request, viewer, "characters/homebrew/create.html", context)


def _part(viewer: Viewer, table: Table, who: str, part: str) -> dict[str, Any]:
    text, was = texts.for_editing(viewer, document_of(table, who, part))
    return {"part": part, "title": writing.read(table, who, part)[0], "text": text, "was": was}


def _belongings(viewer: Viewer, table: Table, who: str) -> dict[str, Any]:
    definition, figures = table.definition, table.figures(who)
    items = [
        display.item(figures, item) | {"prose": _part(viewer, table, who, writing.ITEM + item.key)}
        for item in table.sheet_of(who).items
    ]
    return {
        "items": items,
        "loads": display.loads(figures),
        "gear": [one.label for one in definition.gear if not definition.is_secret(one)],
        "companions": [(one.id, one.name) for one in table.party if one.id != who],
    }


def _section(viewer: Viewer, table: Table, who: str, fields: list[Field]) -> dict[str, Any]:
    """A character's texts are prose, which the viewer gets without its secrets."""
    prose = [_part(viewer, table, who, writing.FIELD + one.key) for one in fields if one.kind is FieldKind.TEXT]
    others = [one for one in fields if one.kind is not FieldKind.TEXT]
    return {"values": display.values(table.figures(who), others), "prose": prose}


def _describe(viewer: Viewer, table: Table, who: str) -> dict[str, Any]:
    """The rolls come after the last section that has meters."""
    sheet, figures = table.character(who), table.figures(who)
    card = roster.cards(viewer, [sheet])[who]
    holder = {"who": who, "playable": card.playable, "card": roster.brief(card), "member": viewer.member.uuid}
    sections: list[dict[str, Any]] = [
        holder | {"key": heading.key, "label": heading.label} | _section(viewer, table, who, fields)
        for heading, fields in display.grouped(figures)
    ]
    return rollers(viewer, table, [card]) | {
        "card": card,
        "sheet": sheet,
        "head": {"card": display.without_values(card), "conditions": [one.label for one in figures.conditions]},
        "sections": sections,
        "rolls_after": next(
            (number for number, one in reversed(list(enumerate(sections, 1))) if one["values"]["gauges"]), 1
        ),
        "conditions": holder | display.conditions(table.definition, sheet.sheet),
        "belongings": holder | _belongings(viewer, table, who),
        "lines": [tuple(_part(viewer, table, who, part).values()) for part in texts.LINES],
    }


@live_page
def sheet(request: HttpRequest, viewer: Viewer, character_id: UUID) -> Page:
    return sheet_page(viewer, character_id, _describe)


@require_GET
def history(request: HttpRequest, campaign_id: UUID, character_id: UUID, part: str) -> HttpResponse:
    viewer = viewer_of(request, campaign_id)
    found = texts.sheet_or_404(viewer, character_id)
    try:
        title, text = writing.read(viewer.state, found.id, part)
    except Refused:
        raise Http404 from None
    document = texts.text_document(found.id, part, text)
    return texts.versions_page(request, viewer, found, part, document, label(title), "sheet.write")
