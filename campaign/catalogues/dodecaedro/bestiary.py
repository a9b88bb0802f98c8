"""The Dodecaedro's bestiary. The same fields describe enemies who are made up on the spot."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import fields
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.catalogues.dodecaedro.fields import NAME_LENGTH, Maxima, RankNames, RankSkills, Weapons
from campaign.catalogues.forms import EntryForm
from campaign.catalogues.illustrations import PictureCode
from campaign.catalogues.layout import Group
from campaign.catalogues.shelves import Shelf
from campaign.catalogues.uses import Use, copies
from campaign.core import store
from campaign.core.forms import LongText, Names, PublicLine, Whole, closed_secrets, tick
from campaign.core.models import Campaign
from campaign.core.skills import Skills
from campaign.core.wording import word
from rules import expressions
from rules.dodecaedro import names
from rules.dodecaedro.bestiary import Creature
from rules.dodecaedro.fight import MAX_ENEMIES
from rules.dodecaedro.state import Table
from rules.words import NameIndex, Refused


class CreatureFields(forms.Form):
    name = PublicLine(label=_("Name"), max_length=NAME_LENGTH)
    skills = Skills(separator=", ", widget=forms.TextInput(attrs={"placeholder": _("Attack 6, Parry 5")}))
    maxima = Maxima()
    weapons = Weapons()
    ranks = Whole(label=_("In how many ranks"), min_value=1, max_value=MAX_ENEMIES, required=False)
    rank_names = RankNames(_("The ranks' names from the front, with commas"), each=NAME_LENGTH, max_length=400)
    rank_skills = RankSkills()
    rank_turns = Names(_("Ranks with a turn of their own"), each=NAME_LENGTH, max_length=400)
    rank_turns.help_text = _("Their names or numbers, with commas.")
    secret = tick(_("Players see neither their skills' values nor their meters"), initial=True)
    picture = PictureCode()
    picture_secret = tick(_("Only the GM sees the picture"))

    def clean(self) -> None:
        if self.has_error("ranks") or self.has_error("rank_names"):
            return
        labels = self.creature({"name": ""} | self.cleaned_data).rank_labels
        for field in ("rank_skills", "rank_turns"):
            if unknown := [rank for rank in self.cleaned_data.get(field, ()) if not labels.find(rank)]:
                self.add_error(field, gettext("They have no rank “%(name)s”.") % {"name": unknown[0]})

    @staticmethod
    def creature(values: Mapping[str, Any]) -> Creature:
        return Creature(**{field.name: values[field.name] for field in fields(Creature) if field.name in values})


class CreatureForm(CreatureFields, EntryForm):
    GROUPS = (
        Group("", "name | text"),
        Group(_("In a fight"), "skills | maxima | weapons | secret"),
        Group(_("Ranks"), "ranks | rank_names | rank_skills | rank_turns", folded=True),
        Group(_("Picture"), "picture | picture_secret", folded=True),
    )
    SUMMARY = "skills maxima"

    text = LongText(label=_("Description"), max_length=4_000, required=False, validators=[closed_secrets])

    def build(self, values: dict[str, Any]) -> Creature:
        return self.creature(values)


def problems(table: Table, creature: Creature) -> dict[str, str]:
    """By field: a meter that the campaign does not have, a misspelt skill, or damage that cannot be rolled."""
    found: dict[str, str] = {}
    paying = [weapon.meter for weapon in creature.weapons if weapon.cost]
    for field, wanted in (("maxima", list(creature.maxima)), ("weapons", paying)):
        if unknown := [name for name in wanted if not table.meters.named(name)]:
            problem = gettext("No meter is called “%(name)s”. Name it first, under Prepare → Meters.")
            found[field] = problem % {"name": unknown[0]}
    skills = NameIndex((name, name) for own in (creature.skills, *creature.rank_skills.values()) for name in own)
    if odd := next((weapon for weapon in creature.weapons if weapon.skill and not skills.find(weapon.skill)), None):
        problem = gettext("“%(skill)s”, of “%(name)s”, is not among their skills.")
        found.setdefault("weapons", problem % {"skill": odd.skill, "name": odd.name})
    known = names.for_dice(table, creature.skills)
    for weapon in (weapon for weapon in creature.weapons if weapon.damage):
        try:
            expressions.parse(weapon.damage, known)
        except Refused as refusal:
            found.setdefault("weapons", f"{weapon.name}: {word(refusal.reason)}")
    return found


def _checker(campaign: Campaign) -> Callable[[Creature], dict[str, str]]:
    table = store.load(campaign)
    return lambda creature: problems(table, creature)


def _users(campaign: Campaign, table: Table, entries: Mapping[str, Creature]) -> Iterable[Use]:
    return copies({key: entry.name for key, entry in entries.items()}, ((one.name, one.name) for one in table.groups))


def using(campaign: Campaign, table: Table, key: str) -> list[str]:
    """The creatures that have a maximum in this meter, or a weapon that it pays for."""
    return [
        one.name
        for one in CREATURES.read(campaign).values()
        if any(meter and meter.key == key for meter in map(table.meters.named, one.meter_names))
    ]


CREATURES = Shelf(
    "creatures",
    Creature,
    _("Bestiary"),
    name=lambda creature: creature.name,
    gms_only=True,
    form=CreatureForm,
    icon=lambda entry: "swords",
    checker=_checker,
    users=_users,
)
