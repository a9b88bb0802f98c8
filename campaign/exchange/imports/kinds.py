"""What can be imported, into which games, and by whom."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

from django.utils.translation import gettext_lazy as _

from campaign.catalogues.shelves import stored_state
from campaign.core.games import installed_games
from campaign.core.models import Campaign
from campaign.exchange.imports import catalogues, diary
from campaign.exchange.imports.plans import Plan
from campaign.games.ryuutama import foundry_import


@dataclass(frozen=True)
class Kind:
    """`plan` writes nothing, and without a campaign reads no database. `shown_at` is a route, and its arguments.

    `basis` quickly reads what a plan depends on, to tell whether the campaign has changed since the plan was made.
    """

    name: str
    title: Any
    plan: Callable[[bytes, Campaign | None], Plan]
    basis: Callable[[Campaign], object]
    games: tuple[str, ...]
    shown_at: tuple[str, ...]
    for_players: bool = False


KINDS = {
    kind.name: kind
    for kind in (
        *(
            Kind(name, shelf.title, partial(catalogues.plan, shelf), stored_state, (game.name,), ("catalogue", name))
            for game in installed_games().values()
            for name, shelf in game.catalogues.items()
        ),
        Kind(
            "travellers",
            _("Travellers"),
            foundry_import.travellers,
            foundry_import.party_names,
            ("ryuutama",),
            ("party",),
            for_players=True,
        ),
        Kind("diary", _("Diary"), diary.plan, diary.stored_state, tuple(installed_games()), ("diary",)),
    )
}
