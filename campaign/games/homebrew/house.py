"""A game of one's own has no house rules apart from itself, so that page sets out its rules for everyone to read."""

from typing import Any

from campaign.catalogues.house import HouseForm
from campaign.characters.homebrew import display
from campaign.characters.homebrew.fields import definition_of
from campaign.core import sums
from campaign.core.wording import word
from campaign.games.homebrew.design.effects import CheckEffects
from rules.frozen import replace
from rules.homebrew import formulas, readable
from rules.homebrew.definition import Check, CheckOutcome, Comparison, Definition, Formula, Sign
from rules.homebrew.sheets import Sheet
from rules.homebrew.state import HouseRules

SIGNS = {Sign.AT_LEAST: "≥", Sign.AT_MOST: "≤", Sign.OTHER: "≠"}


def _explained(definition: Definition, check: Check) -> dict[str, Any]:
    effects = CheckEffects(definition, check)

    def plainly(formula: Formula) -> str:
        return word(readable.formula(definition, formula, check.asks))

    def compared(one: Comparison) -> str:
        return plainly(f"{formulas.reference(one.name)} {SIGNS.get(one.sign, one.sign.value)} {one.value}")

    def described(part: Check | CheckOutcome) -> dict[str, Any]:
        worded = [effects.text_of([replace(one, amount=sums.readable(one.amount))]) for one in part.effects]
        return {"label": part.label, "text": part.text, "effects": worded}

    outcomes = [described(one) | {"tone": one.tone.value, "when": [*map(compared, one.when)]} for one in check.outcomes]
    return described(check) | {"outcomes": outcomes, "dice": plainly(check.dice), "against": plainly(check.against)}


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
            "checks": [_explained(definition, check) for check in definition.checks_for(Sheet())],
            "conditions": [display.condition(definition, one) for one in definition.conditions],
        }
