"""A campaign's monsters: reading them, finding them by name, and the form that edits one."""

import re
from copy import copy
from dataclasses import fields
from typing import Any

from django import forms
from django.conf import settings
from django.utils import translation
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.combats.models import BestiaryEntry
from campaign.core import codec
from campaign.core.commands import digest
from campaign.core.forms import LongText, Whole, die_of, hidden, lazy_label, one_of, some_of, tick
from campaign.core.models import Campaign
from campaign.core.wording import word
from rules.ryuutama.monsters import STARTERS, Monster, Season
from rules.ryuutama.tables import MONSTER_DICE, Condition, Stat, Terrain
from rules.words import Text, fold, say

TEXTS = ("name", "description", "ability", "category", "material")
GROUP = re.compile(r"(?:([0-9]{1,3})\s*(?:[x×*](?=\s)|[×*]|\s)\s*)?(.+?)(?:\s*(?:\sx|[×*])\s*([0-9]{1,3}))?")


def stock(campaign: Campaign) -> None:
    BestiaryEntry.objects.bulk_create(BestiaryEntry(campaign=campaign, data=codec.dump(m)) for m in STARTERS.values())


def monsters(campaign: Campaign, *, removed: bool = False) -> dict[str, Monster]:
    """By id, the weakest first."""
    found = {str(e.uuid): codec.parse(Monster, e.data) for e in campaign.bestiary.filter(removed=removed)}
    return dict(sorted(found.items(), key=lambda pair: (pair[1].level, fold(word(pair[1].name)))))


def _wordings(text: Text) -> set[str]:
    found = set()
    for language, _name in settings.LANGUAGES:
        with translation.override(language):
            found.add(word(text))
    return found


def read_groups(typed: str, known: dict[str, Monster]) -> list[tuple[str, int]]:
    """`3 × wolf, jabalí x2`, as ids and counts. Part of a name will do, in either language, if only one has it."""
    names = {uuid: {fold(name) for name in _wordings(monster.name)} for uuid, monster in known.items()}
    groups = []
    for part in map(str.strip, re.split(r"[,;+\n]", typed)):
        if not (match := GROUP.fullmatch(fold(part).strip())):
            continue
        wanted = match[2].strip()
        singulars = (wanted.removesuffix("s"), wanted.removesuffix("es"), re.sub("ves$", "f", wanted))
        exact = [uuid for uuid, own in names.items() if wanted in own]
        exact = exact or [uuid for uuid, own in names.items() if own.intersection(singulars)]
        close = exact or [uuid for uuid, own in names.items() if any(s and s in n for s in singulars for n in own)]
        if not close:
            raise forms.ValidationError(gettext("The bestiary has no “%(name)s”.") % {"name": part})
        if len(close) > 1:
            options = ", ".join(word(known[uuid].name) for uuid in close[:6])
            raise forms.ValidationError(
                gettext("“%(name)s” could be: %(options)s.") % {"name": part, "options": options}
            )
        groups.append((close[0], int(match[1] or match[3] or 1)))
    return groups


def _number(label: Any, low: int, high: int, initial: int) -> Whole:
    return Whole(label=label, min_value=low, max_value=high, initial=initial)


class MonsterForm(forms.Form):
    name = forms.CharField(label=_("Name"), max_length=60)
    description = LongText(
        label=_("Description"), max_length=2_000, required=False, help_text=_("Players read it once they recognise it.")
    )
    level = _number(_("Level"), 1, 99, 1)
    max_hp = _number(_("HP"), 1, 9_999, 10)
    max_mp = _number(_("MP"), 0, 9_999, 8)
    health = _number(_("Health"), 0, 99, 6)
    initiative = _number(_("Initiative"), 0, 99, 6)
    defence = _number(_("Defence"), 0, 99, 0)
    first_hit_die = die_of(MONSTER_DICE, label=_("To hit: first die"), initial=6)
    second_hit_die = die_of(MONSTER_DICE, label=_("To hit: second die"), initial=6)
    hit_bonus = _number(_("Bonus to hit"), -99, 99, 0)
    damage_die = die_of(MONSTER_DICE, label=_("Damage die"), initial=6)
    damage_bonus = _number(_("Bonus to damage"), -99, 99, 0)
    ranged = tick(_("Attacks from the rear, as a bow does"))
    ability = LongText(label=_("Special ability"), max_length=2_000, required=False)
    category = forms.CharField(label=_("Category"), max_length=60, required=False)
    habitat = one_of(Terrain, label=_("Habitat"), required=False)
    season = one_of(Season, label=_("Season"), required=False)
    material = forms.CharField(label=_("Material"), max_length=60, required=False)
    material_price = _number(_("Its price"), 0, 999_999, 0)
    immunities = some_of(Condition, label=_("Immune to"))

    was = hidden(required=False)

    def __init__(self, data: Any, monster: Monster | None) -> None:
        initial: dict[str, Any] = {}
        if monster:
            initial = {field.name: getattr(monster, field.name) for field in fields(monster)}
            initial |= {name: word(initial[name]) for name in TEXTS} | {s.value: d for s, d in monster.stats.items()}
            initial["first_hit_die"], initial["second_hit_die"] = monster.hit_dice
            initial["was"] = digest(codec.dump(monster))
        super().__init__(data, initial=initial)
        self.old = monster
        for stat in Stat:
            self.fields[stat.value] = die_of(MONSTER_DICE, label=lazy_label(stat), initial=6)

    def clean(self) -> None:
        if self.cleaned_data.get("was") not in ("", self.initial.get("was")):
            self.data = copy(self.data)
            self.data["was"] = self.initial.get("was", "")  # type: ignore[index]
            raise forms.ValidationError(word(say("stale.sheet")))

    def monster(self) -> Monster:
        """A starter's text that was left alone stays in both languages."""
        data = self.cleaned_data
        values = {field.name: data[field.name] for field in fields(Monster) if field.name in data}
        for name in TEXTS if self.old else ():
            if values[name] in _wordings(getattr(self.old, name)):
                values[name] = getattr(self.old, name)
        values["immunities"] = tuple(data["immunities"])
        hit_dice = (data["first_hit_die"], data["second_hit_die"])
        return Monster(**values, stats={stat: data[stat] for stat in Stat}, hit_dice=hit_dice)
