"""The games' routes as one list. Each calls the view of its campaign's game, or answers 404."""

from collections import defaultdict
from collections.abc import Callable
from typing import Any
from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse
from django.urls import URLPattern, path

from campaign.core.games import installed_games
from campaign.core.models import Campaign
from campaign.core.visibility import viewer_of

View = Callable[..., HttpResponse]


def _by_game(views: dict[str, View]) -> View:
    def view(request: HttpRequest, campaign_id: UUID, **parts: Any) -> HttpResponse:
        game = viewer_of(request, campaign_id).campaign.game_name
        if game not in views:
            raise Http404
        return views[game](request, campaign_id, **parts)

    for own in views.values():  # middleware reads marks such as `keeps_post` from the view
        vars(view).update(vars(own))
    vars(view)["by_game"] = views
    return view


def view_for(view: View, campaign: Campaign) -> View | None:
    """The view that answers for this campaign: its game's own, if the route depends on the game."""
    views: dict[str, View] | None = getattr(view, "by_game", None)
    return views.get(campaign.game_name) if views else view


def of_every_game() -> list[URLPattern]:
    """Games that share an address must give it the same name."""
    found: dict[tuple[str, str | None], dict[str, View]] = defaultdict(dict)
    for game in installed_games().values():
        for route in game.routes:
            found[str(route.pattern), route.name][game.name] = route.callback
    return [path(address, _by_game(views), name=name or "") for (address, name), views in found.items()]
