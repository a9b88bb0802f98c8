"""What can be imported, into which games, and by whom."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

from django.utils.translation import gettext_lazy as _

from campaign.catalogues.games import SHELVES
from campaign.core.models import Campaign
from campaign.imports import catalogues, diary, foundry
from campaign.imports.plans import Plan


@dataclass(frozen=True)
class Kind:
    """`plan` writes nothing, and without a campaign reads no database. `shown_at` is a route, and its arguments."""

    name: str
    title: Any
    plan: Callable[[bytes, Campaign | None], Plan]
    games: tuple[str, ...]
    shown_at: tuple[str, ...]
    for_players: bool = False


KINDS = {
    kind.name: kind
    for kind in (
        *(
            Kind(name, shelf.title, partial(catalogues.plan, shelf), (game,), ("catalogue", name))
            for game, shelves in SHELVES.items()
            for name, shelf in shelves.items()
        ),
        Kind("travellers", _("Travellers"), foundry.travellers, ("ryuutama",), ("party",), for_players=True),
        Kind("diary", _("Diary"), diary.plan, tuple(SHELVES), ("diary",)),
    )
}
