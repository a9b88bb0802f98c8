"""Cells of a Ryuutama spreadsheet that fill several fields, or that the books write in their own way."""

from collections.abc import Iterator

from django.utils.translation import gettext_lazy as _

from campaign.catalogues.forms import EntryForm
from campaign.core.wording import word
from campaign.exchange.imports.tables import Record
from campaign.exchange.imports.values import NOTHING
from rules.ryuutama.foundry.mechanics import dice_in
from rules.ryuutama.goods import ItemKind
from rules.ryuutama.notation import NAMES
from rules.ryuutama.tables import Stat
from rules.texts import excerpt, key
from rules.words import say

ROLLS = {"hit_roll": ("first_hit_die", "second_hit_die", "hit_bonus"), "damage_roll": ("damage_die", "damage_bonus")}
CHECKS = {"check": ("first_stat", "second_stat", "bonus"), "target": ("target", "against_topography")}
EXAMPLE_CHECK = say("check.pair", first=Stat.DEX, second=Stat.INT)


def read_monster(record: Record) -> None:
    """Fill in the fields that a spreadsheet gives in one cell: its rolls, and a habitat of "All"."""
    if habitat := record.given.get("habitat"):
        record.given.setdefault("everywhere", False)
        if habitat == "*":
            record.given |= {"habitat": "", "everywhere": True}
    for roll in ROLLS:
        if roll in record.given and not record.problems:
            record.given.update(_roll(record, roll))


def _roll(record: Record, roll: str) -> Iterator[tuple[str, str]]:
    """A stat stands for the die that the same row gives it, and a bare number for the damage die."""
    *dice_fields, bonus = ROLLS[roll]
    text = record.given.pop(roll)
    stats = {stat: int(record.given.get(stat) or 0) for stat in Stat}
    dice = dice_in(f"d{text}" if text.isdecimal() else text, stats, len(dice_fields))
    if dice is None:
        cause = _("“%(value)s” is no roll such as %(example)s.")
        example = "+".join(("d8", "d6")[: len(dice_fields)]) + "+1"
        record.fault(record.columns[roll], cause % {"value": excerpt(text), "example": example})
    elif dice.modifier and record.given.get(bonus):
        record.fault(record.columns[roll], _("Its bonus is also in another column. Keep one."))
    else:
        yield from zip(dice_fields, map(str, dice.sides), strict=True)
        yield bonus, record.given.get(bonus) or str(dice.modifier)


def read_skill(record: Record) -> None:
    """The books give a check in one cell, as `DEX+INT`, and a target that may be "Topography"."""
    given = record.given
    if (target := given.get("target")) is not None:
        by_topography = key(target) in ("topography", "topografia")
        given["target"] = "" if by_topography or target.lower() in NOTHING else target
        if by_topography:
            given["against_topography"] = True
        elif given["target"]:  # or a skill that it replaces would go on rolling against the topography
            given.setdefault("against_topography", False)
    if (check := given.pop("check", None)) is None:
        return
    stats = [NAMES.get(key(part)) for part in check.split("+") if check.lower() not in NOTHING]
    if len(stats) in (0, 2) and all(stats):
        given.update(zip(("first_stat", "second_stat"), stats or ("", ""), strict=True))
    else:
        cause = _("“%(value)s” is no roll such as %(example)s.")
        record.fault(record.columns["check"], cause % {"value": excerpt(check), "example": word(EXAMPLE_CHECK)})


def read_good(record: Record) -> None:
    """The books write a penalty with its minus sign."""
    if penalty := record.given.get("hindrance"):
        record.given["hindrance"] = penalty.removeprefix("-")


def unguessable(form: EntryForm) -> dict[str, str]:
    """A good of a known kind takes that kind's price and size by default. Any other must give both."""
    if form.cleaned_data.get("kind") is not ItemKind.OTHER:
        return {}
    return {name: str(_("It is missing.")) for name in ("price", "size") if form.cleaned_data[name] is None}
