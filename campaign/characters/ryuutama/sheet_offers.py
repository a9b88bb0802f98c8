"""The offers of a sheet, without what an edit of a figure would change in all of them at once.

The sheet says those things once instead: that its traveller has fainted, that it is not their turn, that they have no
fumble point, and the dice of their spells. Its styles then hide the forms and the ticks that cannot be used.
"""

from typing import Any

from campaign.characters.ryuutama import offers
from campaign.characters.ryuutama.offers import Offer
from campaign.characters.targets import without_own_details
from campaign.core.visibility import Viewer
from rules.frozen import replace
from rules.ryuutama import actions
from rules.ryuutama.state import Table
from rules.ryuutama.traveller import Traveller


def steady_offers(viewer: Viewer, table: Table, traveller: Traveller) -> dict[str, Any]:
    if not traveller.standing:
        traveller = replace(traveller, hp=max(traveller.hp, 1), mp=max(traveller.mp, 1), dead=False)
        table = table.with_traveller(traveller)
    who, may_act = traveller.id, actions.may_act(table, traveller.id)

    def steady(offer: Offer) -> Offer:
        efforts = offer.efforts and replace(offer.efforts, mp=1, fumble_points=1)
        targets, blocked = without_own_details(offer.targets, who), offer.blocked if may_act else None
        return replace(offer, efforts=efforts, targets=targets, blocked=blocked, keeps_form=may_act)

    spells = offers.spell_offers(viewer, table, traveller)
    return {
        "off_turn": not may_act,
        "skills": [steady(offer) for offer in offers.skill_offers(viewer, table, traveller)],
        "spells": [steady(replace(offer, throw=None)) for offer in spells],
        "spell_throw": spells[0].throw if spells else None,
        "remedies": [steady(offer) for offer in offers.item_offers(table, traveller)],
    }
