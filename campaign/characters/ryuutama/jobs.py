"""What an artisan is offered to make or to mend."""

from collections.abc import Mapping
from typing import Any

from campaign.catalogues.ryuutama import catalogues
from campaign.catalogues.ryuutama.finding import page_of_wares
from campaign.characters.targets import Target
from campaign.core.visibility import Viewer
from rules.ryuutama import crafts
from rules.ryuutama.classes import SkillEntry
from rules.ryuutama.goods import Item
from rules.ryuutama.state import Table
from rules.ryuutama.tables import Skill
from rules.ryuutama.traveller import Traveller
from rules.words import Refused, Text, say

CRAFTS_A_PAGE = 36


def _job(skill: SkillEntry, key: str, name: Text, item: Item) -> Target:
    details = [
        say("value.gold", amount=crafts.cost_of(skill, item)),
        say("time.days", count=crafts.days_for(item)),
        say("value.target", target=crafts.target_for(item)),
    ]
    return Target(key, name, details, secret=item.unlisted and skill.works_as is Skill.CRAFT)


def things_to_make(viewer: Viewer, artisan: Traveller, skill: SkillEntry, query: Mapping[str, Any]) -> dict[str, Any]:
    """The `targets` and the `listing` of the offer, for the page that `query` asks for."""
    wares = catalogues.wares(viewer.campaign, unlisted=viewer.is_gm)
    if not (own := {key: item for key, item in wares.items() if crafts.can_make(artisan, item)}):
        raise Refused("refused.no_work")
    listing = page_of_wares(own, query, CRAFTS_A_PAGE)
    return {"targets": [_job(skill, key, own[key].label, own[key]) for key in listing.keys], "listing": listing}


def things_to_mend(table: Table, skill: SkillEntry) -> list[Target]:
    return [
        _job(skill, f"{owner.id}:{item.id}", say("value.owned", item=item.label, who=owner.name), item)
        for owner, item in crafts.damaged(table)
    ]
