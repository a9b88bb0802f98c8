"""The places of a campaign, which are its tabs, and the GM's page that leads to all that they prepare."""

from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_GET

from campaign.core.games import Game
from campaign.core.pages import page
from campaign.core.visibility import gm_of

# The tab of a page, by the prefix of its path. A game adds the prefixes of its own routes. The longest prefix wins.
PLACES = {
    "fight/": "table",
    "party/": "party",
    "map/": "map",
    "places/": "world",
    "calendar/": "world",
    **{f"diary/{part}/": "world" for part in ("people", "hooks", "notes", "pages", "lines", "relations", "handouts")},
    "diary/": "diary",
    "scenes/": "diary",
    "import/diary/": "diary",
    "adventures/": "adventures",  # in Prepare for a GM, and in the diary for those who have played them
    **dict.fromkeys(("prepare/", "fight/prepare/", "catalogues/", "tables/", "house-rules/", "import/"), "prepare"),
}


def place_of(game: Game, address: str) -> str:
    """`address` is what follows the campaign's own. A page from the menu, such as the log, is in no place."""
    places = PLACES | dict(game.places)
    beginning = max((one for one in places if address.startswith(one)), key=len, default="")
    return places.get(beginning, "") if address else "table"


@require_GET
def prepare(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    return page(request, gm_of(request, campaign_id), "table/prepare.html", {})
