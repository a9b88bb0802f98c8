"""Ryuutama's first evening: A bell for Saltmere."""

from collections.abc import Iterator
from functools import partial
from uuid import UUID

from django.utils.translation import gettext_lazy as _

from campaign.core.models import Campaign
from campaign.games.ryuutama.ready_made import adventure, party, pictures, world
from campaign.table.portraits import person
from campaign.table.ready_made.contents import ReadyMade
from rules.frozen import replace


def _prepare(campaign: Campaign) -> Iterator[UUID]:
    yield world.draw_map(campaign).uuid
    yield adventure.prepare_fight(campaign)


READY_MADE = ReadyMade(
    blurb=_("A first journey, ready to play: a map, five scenes with their pictures, and four travellers."),
    adventure=adventure.NOTES,
    scenes=adventure.SCENES,
    first_check={"tap": "negotiate", "target": 8, "purpose": _("Ask the smith for an advance")},
    characters=party.TRAVELLERS,
    create=party.create,
    removal="traveller.remove",
    pictures={
        "setting_out": pictures.setting_out,
        "wood": pictures.wood,
        "geese": pictures.geese,
        "bridge": pictures.bridge,
        "harbour": pictures.harbour,
        "smith": partial(person, "#e8b98a", "#5a4326", "#c98f6b", "#8c8780", "bun"),
        "ferryman": partial(person, "#9db8c4", "#2f4a63", "#d9a47c", "#cfcac0", "cap", "beard"),
    },
    pages=world.PAGES,
    prepare=_prepare,
    leave_map=lambda table: replace(table, journey=None, day=None),
    more_texts=(world.OTHER_PINS, adventure.NAMES),
)
