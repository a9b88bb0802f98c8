from collections.abc import Iterable
from typing import Any
from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_GET

from campaign.characters import roster, texts
from campaign.characters.dodecaedro.choices import GUARDS, STRIKES, armed, likeliest
from campaign.characters.dodecaedro.commands import (
    LINES,
    MODIFIER_ROWS,
    PROSE,
    SKILLS,
    Create,
    document_of,
)
from campaign.characters.roster import Card
from campaign.characters.views import sheet_page
from campaign.core import codec
from campaign.core.commands import digest
from campaign.core.pages import Page, live_page, page
from campaign.core.skills import Skills
from campaign.core.visibility import Viewer, player_of, viewer_of
from campaign.core.wording import label
from rules.dodecaedro import fight, meters
from rules.dodecaedro.sheet import Part
from rules.dodecaedro.state import Adventurer, Table, Unit, Weapon


def checking(viewer: Viewer, table: Table, cards: Iterable[Card[Adventurer]]) -> dict[str, Any]:
    """What the form of a check offers. In a fight, whoever's turn it is comes first."""
    groups = table.battle.groups if table.fighting else ()
    units = [unit for group in groups for unit in (group if viewer.is_gm else fight.as_known(group)).units]
    rollers: list[Adventurer | Unit] = [card.sheet for card in cards if card.playable and not card.sheet.away]
    rollers += units if viewer.is_gm else ()
    acting = fight.actor(table)
    rollers.sort(key=lambda one: (one.turn if isinstance(one, Unit) else one.id) != acting)
    opponents: list[Adventurer | Unit] = [*units, *table.party]
    return {
        "rollers": [(one, armed(table, one)) for one in rollers],
        "opponents": [(one.id, one.name, likeliest(one.skills, GUARDS)) for one in opponents],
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
    offers = armed(table, sheet)

    def parts(*wanted: Part) -> list[tuple[str, Part, str, str]]:
        return [(part.value, part, *texts.for_editing(viewer, document_of(sheet, part))) for part in wanted]

    return checking(viewer, table, [card]) | {
        "card": card,
        "sheet": sheet,
        "armed": offers,
        "meters": {
            "who": who,
            "playable": card.playable,
            "gauges": meters.read(table.meters.in_use, sheet.counters, sheet.maxima),
            "maxima": [(one, sheet.maxima.get(one.key)) for one in table.meters.in_use],
        },
        "weapons": {
            "who": who,
            "playable": card.playable,
            "rows": [
                (weapon, offer, digest(codec.dump(weapon))) for weapon, offer in zip(sheet.weapons, offers, strict=True)
            ],
            "blank": Weapon("", next(iter(likeliest(sheet.skills, STRIKES)), "")),
            "skills": list(sheet.skills),
            "meters": table.meters.every,
        },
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
