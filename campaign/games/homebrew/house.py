"""A game of one's own has no house rules apart from itself, so that page sets out its rules for everyone to read."""

from typing import Any

from campaign.catalogues.house import HouseForm
from campaign.characters.homebrew import display
from campaign.characters.homebrew.fields import definition_of
from campaign.core.wording import word
from rules.homebrew import formulas, rolling, vocabulary
from rules.homebrew.definition import Check, Definition, Formula
from rules.homebrew.sheets import Sheet
from rules.homebrew.state import HouseRules

SIGNS = {">=": "≥", "<=": "≤", "!=": "≠"}


def _explained(definition: Definition, check: Check) -> dict[str, Any]:
    names = vocabulary.for_check(definition, check, thrown=True)

    def plainly(formula: Formula) -> str:
        return formulas.NAME.sub(lambda found: word(names.get(found[1], "0")), formula)

    outcomes = [
        {
            "label": one.label,
            "tone": one.tone.value,
            "text": one.text,
            "when": [
                f"{word(names.get(t.name))} {SIGNS.get(t.sign, t.sign.value)} {plainly(t.value)}" for t in one.when
            ],
            "effects": [],
        }
        for one in check.outcomes
    ]
    thrown = {"dice": plainly(check.dice), "against": plainly(check.against)}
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
