"""The odds of a command, for whoever might send it: it is run as it would be, up to its roll, and nothing is saved."""

import json
from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache
from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse, JsonResponse, QueryDict
from django.template.loader import render_to_string
from django.utils.html import escape
from django.utils.translation import get_language
from django.views.decorators.http import require_POST

from campaign.characters.roster import plays_any
from campaign.core.commands import Play
from campaign.core.decorators import unlocked
from campaign.core.percentages import percent
from campaign.core.visibility import Viewer, player_of
from campaign.core.wording import word
from campaign.table import spreads
from rules.frozen import replace
from rules.odds import Odds, first_roll
from rules.words import Refused

MAX_QUESTIONS = 120
MAX_SPREADS = 3  # the odds of free dice can each take a tenth of a second
NO_ID = str(UUID(int=0))


def _without_others_secret_rolls(viewer: Viewer, state: Any) -> Any:
    """A helper's or an opponent's odds would otherwise show that they had spent a bonus in secret."""
    game = viewer.campaign.game
    if viewer.is_gm or not game.held_rolls(state):
        return state
    own = {sheet.name for sheet in game.characters(state) if plays_any(viewer, [sheet.id])}
    return replace(state, held_rolls=tuple(held for held in game.held_rolls(state) if held.roller in own))


def odds_of(viewer: Viewer, state: Any, name: str, args: Mapping[str, Any]) -> Odds:
    """Whatever is refused, has no roll or is not for this viewer to know gets the same empty answer."""
    form_class = viewer.campaign.game.commands.get(name)
    if (
        not viewer.campaign.shows_odds
        or not viewer.plays
        or not form_class
        or (form_class.gm_only and not viewer.is_gm)
    ):
        return Odds()
    form, state = form_class(args, campaign=viewer.campaign), _without_others_secret_rolls(viewer, state)
    try:
        found = first_roll(lambda dice: form.apply(Play(state, viewer, dice, NO_ID))) if form.is_valid() else Odds()
    except Refused:
        return Odds()
    return found if viewer.is_gm or not found.secret else found.known or Odds()


def as_html(odds: Odds) -> str:
    if odds.ways or odds.remark:
        return spreads.as_html(odds) if odds.ways else escape(word(odds.remark))
    rare = tuple((word(name), one) for name, one in zip(odds.names, (odds.critical, odds.fumble), strict=True) if one)
    return _drawn(odds.success, rare, odds.secret, get_language()) if odds.success is not None or rare else ""


@lru_cache(maxsize=1_024)
def _drawn(success: Fraction | None, rare: tuple[tuple[str, Fraction], ...], secret: bool, language: str) -> str:
    context = {
        "odds": {"success": success, "secret": secret},
        "success": None if success is None else percent(success),
        "rare": [(name, percent(one), one) for name, one in rare],
    }
    return render_to_string("core/_odds.html", context).strip()


def _gain(with_it: Odds, without: Odds) -> str:
    if with_it.success is None or without.success is None:
        return ""
    gain = with_it.success - without.success
    return f"{'−' if gain < 0 else '+'}{percent(abs(gain))}"


@unlocked
@require_POST
def ask(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    """`questions` is a JSON list of a command's name and its form's fields, as a query string.

    The reply has HTML for each. With a second query string it has text instead: what the first gains on that one.
    """
    viewer = player_of(request, campaign_id)
    try:
        asked = json.loads(request.POST.get("questions", "")[:200_000])
        questions = [(str(name), [QueryDict(str(one)) for one in forms[:2]]) for name, *forms in asked[:MAX_QUESTIONS]]
    except (ValueError, TypeError, KeyError, RecursionError):
        return JsonResponse({"answers": []}, status=400)
    found: list[list[Odds]] = []
    state, spread = viewer.state, 0
    for name, forms in questions:
        found.append([odds_of(viewer, state, name, args) for args in forms if spread < MAX_SPREADS] or [Odds()])
        spread += sum(bool(odds.ways or odds.remark) for odds in found[-1])
    return JsonResponse({"answers": [_gain(*odds) if len(odds) == 2 else as_html(odds[0]) for odds in found]})
