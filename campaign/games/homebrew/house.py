"""A game of one's own has no house rules apart from itself, so that page sets out its rules for everyone to read."""

from typing import Any

from campaign.catalogues.house import HouseForm
from campaign.characters.homebrew import display, rolls
from campaign.characters.homebrew.fields import definition_of
from rules.homebrew import rolling
from rules.homebrew.definition import Check, Definition
from rules.homebrew.sheets import Sheet
from rules.homebrew.state import HouseRules


def _explained(definition: Definition, check: Check) -> dict[str, Any]:
    outcomes = [
        {"label": o.label, "tone": o.tone.value, "text": o.text, "when": [], "effects": []} for o in check.outcomes
    ]
    thrown = {"dice": rolls.throw(definition, check), "against": ""}
    return {"label": check.label, "text": check.text, "outcomes": outcomes, "effects": []} | thrown


class HouseRulesForm(HouseForm):
    RULES = HouseRules
    SECTIONS = ()
    PAGE = "games/homebrew/rules.html"

    def summary(self) -> dict[str, Any]:
        """What characters can do and suffer. Enemies, and the checks that only they make, are left out."""
        definition = definition_of(self.campaign)
        return {
            "name": definition.name,
            "text": definition.text,
            "checks": [_explained(definition, check) for check in rolling.open_to(definition, Sheet())],
            "conditions": [display.condition(definition, one) for one in definition.conditions],
        }
