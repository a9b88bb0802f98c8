"""What stands beside the designer's forms: a sample sheet, or a roll's chances."""

from collections import Counter
from fractions import Fraction
from typing import Any

from django.utils.translation import gettext as _

from campaign.characters.homebrew import display
from campaign.core.percentages import percent
from campaign.core.wording import label
from campaign.forecasts import plots
from campaign.forecasts.figures import Share
from rules.frozen import replace
from rules.homebrew import samples
from rules.homebrew.belongings import enemy_sheet, with_gear
from rules.homebrew.definition import Check, Definition, Holder
from rules.homebrew.figures import Figures
from rules.homebrew.redesign import Address
from rules.homebrew.sheets import Sheet

SHADES = 3  # of each tone's colour


def sheet(game: Definition, where: Address | None = None) -> dict[str, Any]:
    """A new character. It has the condition or the item that is being edited, and an enemy is shown as itself."""
    own, name = samples.character(game), _("A new character")
    kind, key = (where.kind, where.key) if where else ("", "")
    if enemy := next((one for one in game.enemies if kind == "enemy" and one.key == key), None):
        own, name = enemy_sheet(game, enemy), enemy.label
    elif kind == "field" and key in game.field and game.field[key].holder is Holder.ENEMIES:
        own, name = Sheet(enemy=True), _("An enemy")
    elif kind == "condition":
        own = replace(own, conditions=(key,))
    elif kind == "gear":
        own = with_gear(replace(own, items=()), *(gear for gear in game.gear if gear.key == key))
    figures = Figures(game, own, Sheet())
    return {
        "name": name,
        "conditions": figures.conditions,
        "sections": display.sections(game, own),
        "items": [display.item(figures, item) for item in own.items],
        "loads": display.loads(figures),
        "shared": [] if own.enemy else display.gauges(figures, game.fields_of(Holder.PARTY)),
    }


def _colours(check: Check) -> list[str]:
    seen, found = Counter[str](), []
    for outcome in check.outcomes:
        found.append(f"tone-{outcome.tone} shade-{seen[outcome.tone] % SHADES}")
        seen[outcome.tone] += 1
    return [*found, "tone-none"]


def _spread(totals: list[tuple[int, Fraction]]) -> plots.Finding:
    bars = [(label(total), Share(share.numerator, share.denominator), "") for total, share in totals]
    ends = {"low": bars[0][0], "high": bars[-1][0]}
    return plots.Finding(
        _("For the sample character, it gives from %(low)s to %(high)s.") % ends,
        plots.columns(bars, plots.ceiling([share for _total, share, _css in bars]), _("Total")),
        [_("Total"), _("Chance")],
        [(total, share) for total, share, _css in bars],
    )


def _outcomes(check: Check, survey: samples.Survey) -> plots.Finding:
    names = [*(outcome.label for outcome in check.outcomes), _("No outcome")]
    shown = len(names) - (not any(shares[-1] for _value, shares in survey.columns))
    keys, axis = list(zip(_colours(check), names, strict=True))[:shown], label(survey.axes.get(survey.axis, ""))
    value, middle = survey.columns[(len(survey.columns) - 1) // 2]
    said = ", ".join(f"{name} {percent(share)}" for name, share in zip(names[:shown], middle, strict=False))
    return plots.Finding(
        _("With %(stat)s at %(value)s: %(chances)s.") % {"stat": axis, "value": value, "chances": said}
        if axis
        else said,
        plots.stacks(survey.columns, keys, axis),
        [axis or _("Chance"), *names[:shown]],
        [[value, *map(percent, shares[:shown])] for value, shares in survey.columns],
    )


def chances(game: Definition, check: Check, axis: str = "") -> dict[str, Any]:
    survey = samples.survey(game, check, axis)
    finding = _outcomes(check, survey) if survey.columns else _spread(list(survey.totals)) if survey.totals else None
    return {"survey": survey, "finding": finding}
