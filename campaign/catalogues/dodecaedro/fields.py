"""The parts of an enemy that are typed as short lists, so that each fits one cell of a spreadsheet."""

import re
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.core.forms import LongText, Names, lazy_label
from campaign.core.skills import Skills
from rules.dodecaedro.state import Weapon
from rules.dodecaedro.weapons import MAX_WEAPONS
from rules.expressions import is_meant_as_dice
from rules.words import name_key, say

NAME_LENGTH = 40
MAXIMUM = re.compile(r"(.{1,40}?)[\s:=]+([0-9]{1,6})")
COST = re.compile(r"([0-9]{1,6}) (?:de |of )?([^\W\d].{0,39})")
COMMA_OUTSIDE_BRACKETS = re.compile(r",(?![^(){}]{0,200}[)}])")


def _require_new(name: str, taken: Any) -> None:
    if name_key(name) in map(name_key, taken):
        raise forms.ValidationError(gettext("“%(name)s” is there twice.") % {"name": name})


class RankNames(Names):
    """Names with commas between them. A blank keeps its place, so that `, , Pikes` names the third rank."""

    def clean(self, value: Any) -> tuple[str, ...]:
        if not super().clean(value):
            return ()
        return tuple(part.strip() for part in re.split("[,;]", re.sub(r"[,;\s]+$", "", value)))


class Maxima(Names):
    """`Life 12, Mana 4`, cleaned to a dict."""

    def __init__(self) -> None:
        super().__init__(
            _("Meters' maximums"), max_length=600, help_text=_("For each of them, as in “Life 8, Mana 4”.")
        )

    def prepare_value(self, value: Any) -> Any:
        return ", ".join(f"{name} {most}" for name, most in value.items()) if isinstance(value, dict) else value

    def clean(self, value: Any) -> Any:
        maxima: dict[str, int] = {}
        for part in super().clean(value):
            if (found := MAXIMUM.fullmatch(part)) is None:
                problem = gettext("“%(part)s” needs a meter's name and its maximum, as in “Life 8”.")
                raise forms.ValidationError(problem % {"part": part})
            _require_new(found[1], maxima)
            maxima[found[1]] = int(found[2])
        return maxima


class PlainLines(forms.Textarea):
    """A text area that is not for prose, and so gets no editor."""


class NamedLines(LongText):
    """Lines like `name: details`. A semicolon also ends one."""

    def __init__(self, label: Any, help_text: Any) -> None:
        widget = PlainLines(attrs={"rows": 2, "class": "growing"})
        super().__init__(label=label, help_text=help_text, max_length=4_000, required=False, widget=widget)

    def lines(self, value: Any) -> dict[str, str]:
        found: dict[str, str] = {}
        for line in filter(None, (" ".join(part.split()) for part in re.split("[\n;]", super().clean(value)))):
            name, colon, details = (part.strip() for part in line.partition(":"))
            if not colon or not 0 < len(name) <= NAME_LENGTH:
                problem = gettext("“%(part)s” must begin with a short name and a colon.")
                raise forms.ValidationError(problem % {"part": line[:60]})
            _require_new(name, found)
            found[name] = details
        if len(found) > MAX_WEAPONS:
            raise forms.ValidationError(lazy_label(say("refused.too_many", most=MAX_WEAPONS)))
        return found


class RankSkills(NamedLines):
    def __init__(self) -> None:
        help_text = _("One rank a line, by its name or its number: “Pikes: Attack 8, Parry 2”.")
        super().__init__(_("Ranks with skills of their own"), help_text)

    def prepare_value(self, value: Any) -> Any:
        if not isinstance(value, dict):
            return value
        return "\n".join(f"{rank}: {Skills(separator=', ').prepare_value(own)}" for rank, own in value.items())

    def clean(self, value: Any) -> dict[str, dict[str, int]]:
        return {rank: Skills().clean(typed) for rank, typed in self.lines(value).items()}


class Weapons(NamedLines):
    """`Spear: Attack, 1d6+1, 2 Mana`. Any of the skill, the damage and the cost may be left out."""

    def __init__(self) -> None:
        help_text = _("One a line, with its skill, its damage and any cost: “Spark: Sorcery, 2d6, 3 Mana”.")
        super().__init__(_("Weapons and spells"), help_text)

    def prepare_value(self, value: Any) -> Any:
        return "\n".join(map(self._written, value)) if isinstance(value, tuple) else value

    @staticmethod
    def _written(weapon: Weapon) -> str:
        cost = f"{weapon.cost} {weapon.meter}" if weapon.cost else ""
        return f"{weapon.name}: " + ", ".join((weapon.skill, *filter(None, (weapon.damage, cost))))

    def clean(self, value: Any) -> tuple[Weapon, ...]:
        return tuple(self._read(name, details) for name, details in self.lines(value).items())

    @staticmethod
    def _read(name: str, details: str) -> Weapon:
        parts = [part.strip() for part in COMMA_OUTSIDE_BRACKETS.split(details)]
        cost = COST.fullmatch(parts[-1]) if not is_meant_as_dice(parts[-1]) else None
        if cost:
            parts.pop()
        if not parts or is_meant_as_dice(parts[0]) or parts[0].isdecimal():
            parts.insert(0, "")
        skill, *damage = parts
        if len(damage) > 1 or len(skill) > NAME_LENGTH:
            problem = gettext("Give “%(name)s” a skill, its damage and its cost, in that order and with commas.")
            raise forms.ValidationError(problem % {"name": name})
        return Weapon(name, skill, "".join(damage), *((int(cost[1]), cost[2]) if cost and int(cost[1]) else (0, "")))
