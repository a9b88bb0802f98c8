"""What Persona's own templates need on the pages that every game shares."""

from typing import Any

from campaign.characters.persona import offers
from campaign.characters.persona.views import rolls_of
from campaign.characters.roster import Card
from campaign.core.visibility import Viewer
from rules.persona import sheet
from rules.persona.state import Table
from rules.persona.tables import Element, Stat


def thread_checks(viewer: Viewer, table: Table, own: list[Card[Any]]) -> dict[str, Any]:
    return {"rollers": [(card.sheet, rolls_of(table, card.sheet)) for card in own if card.sheet.hp]}


def printed_sheet(viewer: Viewer, table: Table, who: str) -> dict[str, Any]:
    hero = table.character(who)
    return {
        "hero": hero,
        "next_xp": sheet.next_xp(table.house, hero),
        "stats": [(stat, hero.stat(stat), hero.stats[stat]) for stat in Stat],
        "affinities": [(element, hero.affinity(element)) for element in Element],
        "attributes": rolls_of(table, hero),
        "weapon_facts": offers.weapon_facts(hero.weapon),
        "skills": offers.skill_offers(viewer, table, hero),
        "items": offers.item_offers(viewer, table, hero),
    }
