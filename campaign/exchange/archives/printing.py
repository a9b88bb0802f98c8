"""A sheet on paper, whole, and on one page if it fits. It holds nothing that a player could not read."""

from functools import cache
from pathlib import Path
from typing import Any
from uuid import UUID

from django.contrib.staticfiles import finders
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.template.loader import render_to_string
from django.utils.html import strip_tags
from django.utils.safestring import SafeString
from django.views.decorators.http import require_GET

from campaign.characters import roster
from campaign.characters.models import Character
from campaign.core.visibility import Viewer, viewer_of
from rules.texts import one_line

# The most `_weight` that fits a Letter page, which is shorter than A4, in each of print.css's sizes of type.
SIZES = ((3_300, "large"), (5_600, "medium"), (9_500, "small"), (15_000, "tiny"))
READABLE = ("large", "medium")  # long notes go on to another page, rather than make the type smaller than these
A_LINE_BREAK = 30


def _weight(html: str) -> int:
    """Its letters, and the room that is lost at the end of each row."""
    breaks = sum(html.count(tag) for tag in ("<li", "<br", "<p", "<h2", "<h3"))
    return len(one_line(strip_tags(html))) + A_LINE_BREAK * breaks


def _size(html: str) -> str | None:
    """The largest type in which it fits one page."""
    weight = _weight(html)
    return next((size for most, size in SIZES if weight <= most), None)


def _context(viewer: Viewer, character: Character, *, portrait: str | None = None) -> dict[str, Any]:
    campaign, who = viewer.campaign, str(character.piece.uuid)
    game = campaign.game
    card = roster.cards(viewer, [sheet for sheet in game.characters(viewer.state) if sheet.id == who]).get(who)
    if card is None:  # it was deleted a moment ago
        raise Http404
    shared = {"card": card, "campaign": campaign, "game": game.own_title(viewer.state) or game.title}
    shared["portrait"] = card.portrait if portrait is None else portrait
    own = campaign.game.printed_sheet(viewer, viewer.state, who) | shared
    template = f"games/{campaign.game_name}/printed_sheet.html"
    notes = render_to_string("archives/sheets/_notes.html", {"notes": character.notes}) if character.notes else ""
    paper = render_to_string(template, own | {"notes": ""})
    alone, together = _size(paper), _size(paper + notes)
    if together in READABLE or (together and together == alone):
        paper, notes, size = render_to_string(template, own | {"notes": notes}), "", together
    else:  # a sheet that takes several pages in any type gains nothing from a small one
        size = alone or READABLE[-1]
    return shared | {"paper": paper, "long_notes": notes, "size": size, "overflows": bool(notes) or not alone}


def _shown(viewer: Viewer, who: UUID | str) -> Character:
    return get_object_or_404(Character.objects.seen_by(viewer).select_related("piece"), piece__uuid=who)


@require_GET
def sheet(request: HttpRequest, campaign_id: UUID, character_id: UUID) -> HttpResponse:
    viewer = viewer_of(request, campaign_id)
    return render(request, "archives/print.html", _context(viewer, _shown(viewer, character_id)))


@cache
def _styles(game_name: str) -> SafeString:
    names = ("css/print.css", f"css/games/{game_name}-theme.css")
    return SafeString("".join(Path(str(finders.find(name))).read_text(encoding="utf-8") for name in names))


def as_file(viewer: Viewer, who: str, portrait: str) -> str:
    """A page that needs no server."""
    context = _context(viewer, _shown(viewer, who), portrait=portrait)
    return render_to_string("archives/print.html", context | {"styles": _styles(viewer.campaign.game_name)})
